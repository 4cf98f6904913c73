import type { MatchView } from "../../api/matches.ts";
import { type Card, placeholderCard } from "../../api/players.ts";
import { readsIn } from "../../rules/bots/take-turn.ts";
import { iso } from "../../rules/game/schemas.ts";
import { bySeat, type Viewer } from "../../rules/game/seats.ts";
import { type Match, seatOf, todoOf } from "../../rules/referee/match.ts";
import { viewOf } from "../../rules/referee/view.ts";
import type { MatchContext } from "./storage.ts";

/** A match at one moment, with the names to show in it. */
export interface MatchSnapshot {
  match: Match;
  fixture: MatchContext;
  cards: Card[];
  voidedAt?: number;
}

/** The `ladder` field of a match's views and events. */
export function ladderPlaceOf({ ladder, bracket }: MatchContext): Pick<MatchView, "ladder"> {
  return ladder && bracket ? { ladder: { id: ladder.id, bracket, season: ladder.season } } : {};
}

export function matchViewOf({ match, fixture, cards, voidedAt }: MatchSnapshot, viewer: Viewer): MatchView {
  const { bot } = fixture;
  const view = viewOf(match, viewer, Date.now());
  const seats = bySeat((seat) => {
    const place = view.seats[seat];
    return (
      place && { ...place, player: cards.find(({ id }) => id === place.player.id) ?? placeholderCard(place.player.id) }
    );
  });
  return {
    ...view,
    region: fixture.region,
    bracket: fixture.bracket ?? null,
    ...ladderPlaceOf(fixture),
    ...(fixture.fixedLoadouts && { loadoutsFixed: true }),
    ...(voidedAt && { voidedAt: iso(voidedAt) }),
    tournamentId: fixture.leg?.tournamentId ?? null,
    bot: bot ? { seat: bot.seat, level: bot.level, reads: readsIn(match, bot.seat) } : null,
    seats,
  } as MatchView;
}

/** What a long poll waits for: a version above `after` or, without one, something to do or the end. */
export interface WaitCondition {
  after?: number;
}

export function isReached(match: Match, player: string | null, { after }: WaitCondition): boolean {
  if (after !== undefined) return match.version > after;
  return match.ending !== null || todoOf(match, seatOf(match, player)) !== null;
}
