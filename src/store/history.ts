import type { Page } from "../api/common.ts";
import type { PastMatch } from "../api/matches.ts";
import { levelOf } from "../rules/game/bot-levels.ts";
import type { Result } from "../rules/game/contract.ts";
import { iso } from "../rules/game/schemas.ts";
import { type BySeat, other, SEATS, type Seat } from "../rules/game/seats.ts";
import type { Origin } from "../rules/referee/match.ts";
import { pageOf, type Reader } from "./pages.ts";
import { type CardRow, cardFrom } from "./players.ts";

export interface FinishedMatch {
  id: string;
  game: string;
  ruleset: string;
  origin: Origin;
  rated: boolean;
  endedAt: number;
  players: BySeat<string>;
  result: Result;
}

/** For an unrated match. Safe to repeat. */
export async function recordMatch(db: D1Database, match: FinishedMatch): Promise<void> {
  await db.batch(historyRows(db, match, "IGNORE"));
}

export function historyRows(db: D1Database, match: FinishedMatch, onRepeat: "IGNORE" | "ABORT"): D1PreparedStatement[] {
  const { id, game, ruleset, origin, rated, endedAt, players, result } = match;
  const insert = db.prepare(
    `INSERT OR ${onRepeat} INTO player_matches
       (player_id, ended_at, match_id, seat, opponent_id, game, ruleset, origin, rated, winner, reason)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const shared = [game, ruleset, origin, Number(rated), result.winner, result.reason];
  return SEATS.filter((seat) => !levelOf(players[seat])).map((seat) =>
    insert.bind(players[seat], endedAt, id, seat, players[other(seat)], ...shared),
  );
}

interface PastRow extends CardRow, Result {
  matchId: string;
  endedAt: number;
  seat: Seat;
  game: string;
  ruleset: string;
  origin: Origin;
  rated: number;
}

export async function listMatches(
  db: Reader,
  playerId: string,
  limit: number,
  before: [endedAt: number, matchId: string] = [Number.MAX_SAFE_INTEGER, ""],
): Promise<Page<PastMatch>> {
  const { results } = await db
    .prepare(
      `SELECT match_id AS matchId, ended_at AS endedAt, seat, game, ruleset, origin, rated, winner, reason,
              opponent_id AS id, name, cosmetics
       FROM player_matches LEFT JOIN players ON players.id = opponent_id
       WHERE player_id = ? AND (ended_at, match_id) < (?, ?) ORDER BY ended_at DESC, match_id DESC LIMIT ?`,
    )
    .bind(playerId, ...before, limit + 1)
    .all<PastRow>();
  return pageOf(results, limit, pastMatchFrom, (row) => [row.endedAt, row.matchId]);
}

function pastMatchFrom(row: PastRow): PastMatch {
  const { matchId, game, ruleset, origin, rated, endedAt, seat, winner, reason } = row;
  return {
    id: matchId,
    game,
    ruleset,
    origin,
    rated: rated === 1,
    endedAt: iso(endedAt),
    seat,
    opponent: cardFrom(row),
    result: { winner, reason },
  };
}
