import type { Refund } from "../../api/voids.ts";
import type { Env } from "../../platform/env.ts";
import { levelOf } from "../../rules/game/bot-levels.ts";
import type { Result } from "../../rules/game/contract.ts";
import { type AnySeat, mapSeats, opponentsOf, other, SEATS } from "../../rules/game/seats.ts";
import { conductOf } from "../../rules/ladder/conduct.ts";
import { scopeOfKey } from "../../rules/ladder/seasons.ts";
import type { Ending } from "../../rules/referee/match.ts";
import { outcomeOf, seatsOf } from "../../rules/referee/match.ts";
import type { LegReport } from "../../rules/tournament/tournament.ts";
import type { Destination } from "../base/outbox.ts";
import { playerActor, tournamentActor } from "../base/stubs.ts";
import { indexRatings } from "../indexer/client.ts";
import type { FinalRecord } from "./final-record.ts";
import type { MatchSnapshot } from "./snapshot.ts";
import type { Notes, RatingEvent } from "./storage.ts";

/** A void match is played again. One that ran too long is a draw, since a second would probably do the same. */
const REPORTS_OF_ABORTS: Record<string, LegReport> = {
  ruling: { kind: "void" },
  retired: { kind: "void" },
  "too-long": { kind: "played", winner: null },
};

function reportOf(ending: Ending): LegReport {
  if ("abortReason" in ending) return REPORTS_OF_ABORTS[ending.abortReason] ?? { kind: "forfeit", absent: [...SEATS] };
  // A tournament's matches have two seats.
  const { winner, reason } = ending.result as Result;
  return reason === "forfeit" && winner ? { kind: "forfeit", absent: [other(winner)] } : { kind: "played", winner };
}

type Ratings = NonNullable<Notes["ratings"]>;

function humansIn({ match: { setup, seats } }: MatchSnapshot): { seat: AnySeat; playerId: string }[] {
  return seatsOf(setup).flatMap((seat) => {
    const playerId = seats[seat]?.player;
    return playerId && !levelOf(playerId) ? [{ seat, playerId }] : [];
  });
}

/** Format 1 told each player, and wrote the history to D1, under cursors of their own. */
function wasReportedInFormat1(snapshot: MatchSnapshot, { cursors }: Notes): boolean {
  const names = humansIn(snapshot).map(({ seat }) => `player:${seat}`);
  return [...names, ...(outcomeOf(snapshot.match).result ? ["history"] : [])].every(
    (name) => cursors[name]?.sent === 1,
  );
}

/** Tells each player the result, and then sends both new ratings to the index together. */
async function tellPlayers(
  env: Env,
  snapshot: MatchSnapshot,
  final: FinalRecord,
  ratings: Ratings | undefined,
  onRated: (changes: RatingEvent[]) => void,
): Promise<void> {
  const {
    match,
    fixture: { bracket, ladder, region, leg },
  } = snapshot;
  const { id: matchId, game, ruleset, origin, rated, teams } = match.setup;
  const lineUp = teams && { teams, playerIds: mapSeats(match.seats, ({ player }) => player ?? "") };
  const { result } = final;
  const scope = bracket && { bracket, season: ladder?.season, carryOver: ladder?.carryOver };
  const replies = await Promise.all(
    humansIn(snapshot).map(({ seat, playerId }) => {
      const rival = opponentsOf(teams, seat)[0] as AnySeat;
      const [opponentId, opponent] = [match.seats[rival]?.player, ratings?.[rival]];
      const conduct = bracket ? conductOf(match, seat) : "moved";
      return playerActor(env, playerId).finish({
        matchId,
        endedAt: match.ending?.at ?? match.updatedAt,
        game,
        tournamentId: leg?.tournamentId,
        habits: final.habits[seat] ?? {},
        ...(ladder && { queueing: ladder.queueing[seat] }),
        ...(conduct !== "moved" && { conduct }),
        ...(result &&
          opponentId && { summary: { ruleset: ruleset.id, origin, rated, seat, opponentId, result, ...lineUp } }),
        ...(result && rated && scope && opponent && { against: { ...scope, opponent } }),
      });
    }),
  );
  const results = replies.filter((reply) => reply !== null);
  onRated(
    results.flatMap(({ entry: { playerId }, change }) => {
      if (!change) return [];
      const { bracket: key, before, rating, deviation } = change;
      return { playerId, ...scopeOfKey(key), before, rating, deviation };
    }),
  );
  await indexRatings(
    env,
    region,
    results.map(({ entry }) => entry),
  );
}

/** Has each player take back the match's rating change, and then sends both ratings to the index. */
async function refundPlayers(env: Env, snapshot: MatchSnapshot, endedAt: number): Promise<Refund[]> {
  const match = { matchId: snapshot.match.setup.id, endedAt };
  const replies = await Promise.all(
    humansIn(snapshot).map(({ playerId }) => playerActor(env, playerId).voidResult(match)),
  );
  const refunded = replies.filter((reply) => reply !== null);
  await indexRatings(
    env,
    snapshot.fixture.region,
    refunded.map(({ entry }) => entry),
  );
  return refunded.map(({ refund }) => refund);
}

/** Where to keep what the players answer. */
interface Handlers {
  saveRatings(ratings: Ratings): void;
  onRated(changes: RatingEvent[]): void;
  onVoided(voided: Notes["voided"]): void;
}

/** The objects to notify when the match is over. Each gets one message. */
export function endingDestinations(
  env: Env,
  snapshot: MatchSnapshot,
  final: FinalRecord,
  notes: Notes,
  { saveRatings, onRated, onVoided }: Handlers,
): Destination[] {
  const {
    match: { setup, ending },
    fixture: { bracket, leg },
  } = snapshot;
  if (!ending) return [];

  async function sendToPlayers(): Promise<void> {
    let { ratings } = notes;
    // A match that was paired in format 1 did not record the ratings, so the present ones are fixed for it now.
    if (setup.rated && bracket && !ratings) {
      const present = humansIn(snapshot).map(async ({ seat, playerId }) => [
        seat,
        await playerActor(env, playerId).ratingIn(bracket),
      ]);
      ratings = Object.fromEntries(await Promise.all(present)) as Ratings;
      saveRatings(ratings);
    }
    await tellPlayers(env, snapshot, final, ratings, onRated);
  }

  const players = { name: "players", upTo: wasReportedInFormat1(snapshot, notes) ? 0 : 1, send: sendToPlayers };
  const { voided, cursors } = notes;
  const refunds = {
    name: "refunds",
    // A player must have the result before it can be taken back.
    upTo: voided && (cursors.players?.sent ?? 0) >= players.upTo ? 1 : 0,
    send: async () => onVoided(voided && { ...voided, refunds: await refundPlayers(env, snapshot, ending.at) }),
  };
  if (!leg || notes.stoppedByTournament) return [players, refunds];
  return [
    players,
    refunds,
    {
      name: "tournament",
      upTo: 1,
      send: () => tournamentActor(env, leg.tournamentId).report(leg.key, reportOf(ending)),
    },
  ];
}
