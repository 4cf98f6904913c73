import type { Page } from "../../api/common.ts";
import type { RatingChange } from "../../api/ladder.ts";
import type { ExportedMatch } from "../../api/player-export.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { Side } from "../../rules/ladder/tally.ts";
import { pageOf } from "../../store/pages.ts";
import type { Tables } from "../base/tables.ts";
import { type MatchResult, type MatchSummary, scoreIn } from "./results.ts";

/** The key is the order of reading, so that no index has to be written. */
export const HISTORY_TABLE = `CREATE TABLE history (
  endedAt INTEGER NOT NULL, matchId TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (endedAt, matchId)
) WITHOUT ROWID`;

const NEWEST_FIRST = "ORDER BY endedAt DESC, matchId DESC";

export type PastResult = MatchSummary & { id: string; game: string; endedAt: string; voided?: true };

/** A player's finished matches, with what each did to their rating. */
export class History {
  constructor(private readonly tables: Tables) {}

  find({ endedAt, matchId }: Pick<MatchResult, "endedAt" | "matchId">): MatchResult | undefined {
    return this.select("endedAt = ? AND matchId = ?", endedAt, matchId)[0];
  }

  add({ endedAt, matchId, ...body }: MatchResult): void {
    this.tables.write("INSERT INTO history VALUES (?, ?, ?)", endedAt, matchId, JSON.stringify(body));
  }

  replace({ endedAt, matchId, ...body }: MatchResult): void {
    const update = "UPDATE history SET body = ? WHERE endedAt = ? AND matchId = ?";
    this.tables.write(update, JSON.stringify(body), endedAt, matchId);
  }

  /** Rated matches that ended after `since` and have not been voided, newest first. */
  voidable(since: number, keepLosses: boolean, limit: number): MatchResult[] {
    const isLoss = "coalesce(body ->> '$.summary.result.winner' <> body ->> '$.summary.seat', false)";
    const where = `endedAt > ? AND body -> 'change' IS NOT NULL AND body -> 'voided' IS NULL AND NOT (? AND ${isLoss})`;
    return this.select(`${where} ${NEWEST_FIRST} LIMIT ?`, since, Number(keepLosses), limit);
  }

  /** The latest matches that count in those ratings. */
  sides(ratingKeys: string[], limit: number): Side[] {
    const where = "body ->> '$.change.bracket' IN (SELECT value FROM json_each(?)) AND body -> 'voided' IS NULL";
    return this.select(`${where} ${NEWEST_FIRST} LIMIT ?`, JSON.stringify(ratingKeys), limit).flatMap(
      ({ endedAt, summary, queueing, habits }) =>
        summary ? [{ endedAt, seat: summary.seat, score: scoreIn(summary), habits, ...queueing }] : [],
    );
  }

  /** Oldest first. */
  after(endedAt: number): MatchResult[] {
    return this.select("endedAt > ? ORDER BY endedAt", endedAt);
  }

  matches(limit: number, before: [endedAt: number, matchId: string] = [Number.MAX_SAFE_INTEGER, ""]): Page<PastResult> {
    const where = `(endedAt, matchId) < (?, ?) AND body -> 'summary' IS NOT NULL ${NEWEST_FIRST} LIMIT ?`;
    return pageOf(
      this.select(where, ...before, limit + 1),
      limit,
      ({ matchId, game = "", endedAt, summary, voided }) => ({
        id: matchId,
        game,
        endedAt: iso(endedAt),
        ...(summary as MatchSummary),
        ...(voided && { voided: true as const }),
      }),
      ({ endedAt, matchId }) => [endedAt, matchId],
    );
  }

  /** Every row, including those that have only a change of rating. */
  everything(
    limit: number,
    before: [endedAt: number, matchId: string] = [Number.MAX_SAFE_INTEGER, ""],
  ): Page<ExportedMatch> {
    return pageOf(
      this.select(`(endedAt, matchId) < (?, ?) ${NEWEST_FIRST} LIMIT ?`, ...before, limit + 1),
      limit,
      ({ matchId, endedAt, game, tournamentId, summary, change, habits, queueing, conduct, voided }) => ({
        id: matchId,
        endedAt: iso(endedAt),
        game,
        tournamentId,
        ...summary,
        ratingChange: change,
        habits,
        queueing,
        conduct,
        voided: voided && true,
      }),
      ({ endedAt, matchId }) => [endedAt, matchId],
    );
  }

  /** The opponents in that many of the latest matches. With teams, that is all their players. */
  latestOpponents(matches: number): string[] {
    const columns = "body ->> '$.summary.opponentId' AS id, body ->> '$.summary.playerIds' AS everyone";
    return this.tables
      .query<{ id: string | null; everyone: string | null }>(
        `SELECT ${columns} FROM history ${NEWEST_FIRST} LIMIT ?`,
        matches,
      )
      .flatMap(({ id, everyone }) => (everyone ? Object.values<string>(JSON.parse(everyone)) : (id ?? [])));
  }

  /** A bracket's changes are numbered without gaps, so the scan can stop once it has the range that it wants. */
  ratingChanges(bracket: string, limit: number, before: number): Page<RatingChange> {
    const lowest = Math.max(1, before - limit - 1);
    const where = `body ->> '$.change.bracket' = ? AND body ->> '$.change.number' BETWEEN ? AND ? ${NEWEST_FIRST} LIMIT ?`;
    const changes = this.select(where, bracket, lowest, before - 1, Math.max(0, before - lowest)).flatMap(
      ({ matchId, endedAt, change, voided }) => {
        if (!change) return [];
        const { number, before, rating, deviation } = change;
        return [{ number, matchId, endedAt: iso(endedAt), before, rating, deviation, ...(voided && { voided: true }) }];
      },
    );
    return pageOf(
      changes.sort((x, y) => y.number - x.number),
      limit,
      (change) => change,
      ({ number }) => [number],
    );
  }

  private select(where: string, ...values: (string | number)[]): MatchResult[] {
    return this.tables
      .query<{ endedAt: number; matchId: string; body: string }>(`SELECT * FROM history WHERE ${where}`, ...values)
      .map(({ body, ...key }) => ({ ...key, ...JSON.parse(body) }));
  }
}
