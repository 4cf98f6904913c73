// The queries for rebuilding the index from the players' objects.
import type { Page } from "../api/common.ts";
import { pageOf } from "./pages.ts";

/** A player whose profile was lost in a restore of D1 still gets a rating row with their next rated match. */
export async function listPlayerIds(db: D1Database, limit: number, after = ""): Promise<Page<string>> {
  const rows = await db
    .prepare(
      "SELECT id FROM players WHERE id > ?1 UNION SELECT player_id FROM ratings WHERE player_id > ?1 ORDER BY 1 LIMIT ?2",
    )
    .bind(after, limit + 1)
    .raw<[string]>();
  return pageOf(
    rows,
    limit,
    ([id]) => id,
    (row) => row,
  );
}

/** Keeps the JSON of one query under D1's 2 MB. */
const IDS_PER_QUERY = 10_000;

/** Those of `ids` that have no profile. */
export async function missingPlayers(db: D1Database, ids: string[]): Promise<string[]> {
  const query = db.prepare("SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = value)");
  const missing: [string][][] = [];
  for (let from = 0; from < ids.length; from += IDS_PER_QUERY) {
    missing.push(await query.bind(JSON.stringify(ids.slice(from, from + IDS_PER_QUERY))).raw<[string]>());
  }
  return missing.flat(2);
}

/** Works out the counts that ranks are summed from. It reads every rating, in one transaction. */
export async function recountRatings(db: D1Database): Promise<void> {
  await db.batch([
    db.prepare("DELETE FROM rating_counts"),
    db.prepare(
      `INSERT INTO rating_counts
       SELECT bracket, rounded >> 7, json_group_object('' || rounded, everyone), json_group_object('' || rounded, established)
       FROM (
         SELECT bracket, counted >> 1 AS rounded, count(*) AS everyone, sum(counted & 1) AS established
         FROM ratings WHERE counted IS NOT NULL GROUP BY 1, 2
       ) GROUP BY 1, 2`,
    ),
  ]);
}
