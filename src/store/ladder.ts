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

// CROSS JOIN fixes the order of the loops, so that the ladder's index is walked and nothing is sorted.
const RUNGS = `SELECT player_id AS id, name, cosmetics, rating, deviation, played, rounded
  FROM ratings CROSS JOIN players ON players.id = player_id WHERE bracket = ?1 AND listed`;
const DOWNWARD = "ORDER BY rating DESC, player_id DESC";

function counts(db: Reader, bracket: string, among: "everyone" | "established"): D1PreparedStatement {
  return db.prepare(`SELECT ${among} AS counts FROM rating_counts WHERE bracket = ?`).bind(bracket);
}

/** Turns the counts for each rounded rating into ranks. */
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
  const [bands, rungs] = await db.batch<RungRow>([
    counts(db, bracket, provisional ? "everyone" : "established"),
    db
      .prepare(
        `${RUNGS} ${provisional ? "" : "AND established"} AND (rating, player_id) < (?2, ?3) ${DOWNWARD} LIMIT ?4`,
      )
      .bind(bracket, ...after, limit + 1),
  ]);
  return pageOf(rungs?.results ?? [], limit, ranker(bands).rungOf, (row) => [row.rating, row.id]);
}

/** One batch, so that the rank and the neighbours are of the same moment. */
export async function findRank(
  db: Reader,
  bracket: string,
  playerId: string,
  neighbours: number,
): Promise<Rank | null> {
  const own = "((SELECT rating FROM ratings WHERE player_id = ?2 AND bracket = ?1), ?2)";
  const [bands, self, above, below] = await db.batch<RungRow>([
    counts(db, bracket, "everyone"),
    db.prepare(`${RUNGS} AND player_id = ?2`).bind(bracket, playerId),
    db
      .prepare(`${RUNGS} AND (rating, player_id) > ${own} ORDER BY rating, player_id LIMIT ?3`)
      .bind(bracket, playerId, neighbours),
    db.prepare(`${RUNGS} AND (rating, player_id) < ${own} ${DOWNWARD} LIMIT ?3`).bind(bracket, playerId, neighbours),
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
