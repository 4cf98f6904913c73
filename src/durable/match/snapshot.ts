import type { MatchView } from "../../api/matches.ts";
import { type Card, placeholderCard } from "../../api/players.ts";
import { readsIn } from "../../rules/bots/take-turn.ts";
import { iso } from "../../rules/game/schemas.ts";
import { type AnySeat, mapSeats, type Viewer } from "../../rules/game/seats.ts";
import { type Match, seatOf, todoOf } from "../../rules/referee/match.ts";
import { viewOf } from "../../rules/referee/view.ts";
import { challengerJoin } from "./challenges.ts";
import type { EvenDelay } from "./even-delay.ts";
import type { SpectatorDelay } from "./spectator-delay.ts";
import type { MatchContext } from "./storage.ts";

/** A match at one moment, with the names to show in it. */
export interface MatchSnapshot {
  match: Match;
  fixture: MatchContext;
  cards: Card[];
  voidedAt?: number;
  spectatorDelay?: SpectatorDelay;
  evenDelay?: EvenDelay;
}

/** The `ladder` field of a match's views and events. */
export function ladderPlaceOf({ ladder, bracket }: MatchContext): Pick<MatchView, "ladder"> {
  return ladder && bracket ? { ladder: { id: ladder.id, bracket, season: ladder.season } } : {};
}

/** The delay that applies to this viewer now, if any. */
export function delayFor(
  { match, spectatorDelay }: MatchSnapshot,
  viewer: Viewer<AnySeat>,
): SpectatorDelay | undefined {
  return viewer === null && !match.ending ? spectatorDelay : undefined;
}

/** Whatever a viewer is told, and when they are told it, must follow from this and not from `snapshot.match`. */
export function matchSeenBy(snapshot: MatchSnapshot, viewer: Viewer<AnySeat>): Match {
  return delayFor(snapshot, viewer)?.matchAt(snapshot.match, Date.now()) ?? snapshot.match;
}

export function matchViewOf(snapshot: MatchSnapshot, viewer: Viewer<AnySeat>): MatchView {
  const { fixture, cards, voidedAt, evenDelay } = snapshot;
  const { bot } = fixture;
  const match = matchSeenBy(snapshot, viewer);
  const delayMs = delayFor(snapshot, viewer)?.ms ?? 0;
  const view = viewOf(match, viewer, Date.now() - delayMs);
  const seats = mapSeats(view.seats, (place) => {
    return (
      place && { ...place, player: cards.find(({ id }) => id === place.player.id) ?? placeholderCard(place.player.id) }
    );
  });
  const host = view.teams && view.status === "open" && challengerJoin(match)?.seat;
  return {
    ...view,
    ...(host && { host }),
    region: fixture.region,
    bracket: fixture.bracket ?? null,
    ...ladderPlaceOf(fixture),
    ...(fixture.fixedLoadouts && { loadoutsFixed: true }),
    ...(voidedAt && { voidedAt: iso(voidedAt) }),
    tournamentId: fixture.leg?.tournamentId ?? null,
    ...(delayMs > 0 && { delaySeconds: delayMs / 1000 }),
    ...(evenDelay && !match.ending && { delays: evenDelay.view(match) }),
    bot: bot ? { seat: bot.seat, level: bot.level, reads: readsIn(match, bot.seat) } : null,
    seats,
  } as MatchView;
}

/** What a long poll waits for: a version above `after` or, without one, something to do or the end. */
export interface WaitCondition {
  after?: number;
}

export function isReached(snapshot: MatchSnapshot, player: string | null, { after }: WaitCondition): boolean {
  const viewer = seatOf(snapshot.match, player);
  const match = matchSeenBy(snapshot, viewer);
  if (after !== undefined) return match.version > after;
  return match.ending !== null || todoOf(match, viewer) !== null;
}
