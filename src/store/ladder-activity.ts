import type { Reader } from "./pages.ts";

export interface Activity {
  /** Each match is counted for both its players. */
  sides: number;
  players: number;
  day: number;
  week: number;
  /** Some of the players. Ids are random, so the lowest are a fair sample. */
  sample: string[];
}

const DAY_MS = 86_400_000;
const ROWS = "FROM ratings WHERE bracket IN (SELECT value FROM json_each(?1))";

/** This reads every rating, so it is only for the operator. */
export async function findActivity(
  db: Reader,
  ratingKeys: string[],
  sampleSize: number,
  now: number,
): Promise<Activity> {
  const keys = JSON.stringify(ratingKeys);
  const [totals, sample] = await db.batch([
    db
      .prepare(
        `SELECT total(played) AS sides, count(*) AS players, total(at > ?2) AS day, total(at > ?3) AS week
         FROM (SELECT sum(played) AS played, max(played_at) AS at ${ROWS} GROUP BY player_id)`,
      )
      .bind(keys, now - DAY_MS, now - 7 * DAY_MS),
    db.prepare(`SELECT DISTINCT player_id AS id ${ROWS} ORDER BY player_id LIMIT ?2`).bind(keys, sampleSize),
  ]);
  const ids = (sample?.results ?? []) as { id: string }[];
  return { ...(totals?.results[0] as Omit<Activity, "sample">), sample: ids.map(({ id }) => id) };
}
