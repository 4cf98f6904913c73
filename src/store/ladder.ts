import type { Page } from "../api/common.ts";
import type { Rank, Rung } from "../api/ladder.ts";
import { pageOf, type Reader } from "./pages.ts";
import { type CardRow, cardFrom } from "./players.ts";
import { publicRating } from "./ratings.ts";

interface RungRow extends CardRow {
  rating: number;
  deviation: number;
  played: number;
  rounded: number;
}

const COLUMNS = "player_id AS id, name, cosmetics, rating, deviation, played, rounded";
const ORDERS = { down: "ORDER BY rating DESC, player_id DESC", up: "ORDER BY rating, player_id" };

/**
 * SQL for the first ?3 rows of bracket ?1 that meet a condition. The SQL index separates established from provisional
 * players, so each group is read in order and the two are merged. CROSS JOIN forces SQLite's join order.
 */
function rungsQuery(condition: string, direction: keyof typeof ORDERS, withProvisional = true): string {
  const parts = (withProvisional ? [1, 0] : [1]).map(
    (established) =>
      `SELECT player_id, rating, deviation, played, rounded FROM ratings
       WHERE bracket = ?1 AND listed AND established = ${established} AND ${condition}`,
  );
  return `SELECT ${COLUMNS} FROM (${parts.join(" UNION ALL ")} ${ORDERS[direction]} LIMIT ?3)
    CROSS JOIN players ON players.id = player_id ${ORDERS[direction]}`;
}

function counts(db: Reader, bracket: string, among: "everyone" | "established"): D1PreparedStatement {
  return db.prepare(`SELECT ${among} AS counts FROM rating_counts WHERE bracket = ?`).bind(bracket);
}

/** Computes ranks from the number of players at each rounded rating. */
function ranker(bands: D1Result | undefined): { players: number; rungOf(row: RungRow): Rung } {
  const tally = ((bands?.results ?? []) as { counts: string }[])
    .flatMap((band) => Object.entries(JSON.parse(band.counts) as Record<string, number>))
    .map(([rounded, count]) => [Number(rounded), count] as const)
    .sort(([x], [y]) => y - x);
  const ranks = new Map<number, number>();
  let players = 0;
  for (const [rounded, count] of tally) {
    ranks.set(rounded, players + 1);
    players += count;
  }
  return {
    players,
    rungOf: (row) => ({ rank: ranks.get(row.rounded) ?? players, player: cardFrom(row), ...publicRating(row) }),
  };
}

export async function ladderPage(
  db: Reader,
  bracket: string,
  { limit, provisional }: { limit: number; provisional: boolean },
  after: [rating: number, playerId: string] = [Number.MAX_SAFE_INTEGER, ""],
): Promise<Page<Rung>> {
  const [bands, page] = await db.batch<RungRow>([
    counts(db, bracket, provisional ? "everyone" : "established"),
    db
      .prepare(rungsQuery("(rating, player_id) < (?2, ?4)", "down", provisional))
      .bind(bracket, after[0], limit + 1, after[1]),
  ]);
  return pageOf(page?.results ?? [], limit, ranker(bands).rungOf, (row) => [row.rating, row.id]);
}

/** Uses one batch, so that the rank and the neighbours come from the same snapshot. */
export async function findRank(
  db: Reader,
  bracket: string,
  playerId: string,
  neighbours: number,
): Promise<Rank | null> {
  const own = "((SELECT rating FROM ratings WHERE player_id = ?2 AND bracket = ?1), ?2)";
  const [bands, self, above, below] = await db.batch<RungRow>([
    counts(db, bracket, "everyone"),
    db
      .prepare(
        `SELECT ${COLUMNS} FROM ratings CROSS JOIN players ON players.id = player_id WHERE bracket = ?1 AND player_id = ?2 AND listed`,
      )
      .bind(bracket, playerId),
    db.prepare(rungsQuery(`(rating, player_id) > ${own}`, "up")).bind(bracket, playerId, neighbours),
    db.prepare(rungsQuery(`(rating, player_id) < ${own}`, "down")).bind(bracket, playerId, neighbours),
  ]);
  const row = self?.results[0];
  if (!row) return null;
  const { players, rungOf } = ranker(bands);
  return {
    ...rungOf(row),
    players,
    above: (above?.results ?? []).map(rungOf).reverse(),
    below: (below?.results ?? []).map(rungOf),
  };
}
