import type { Page } from "../api/common.ts";
import { pageOf } from "./pages.ts";
import { ACCOUNT, type Account, type AccountRow, accountFrom } from "./players.ts";

const LAST_CHARACTER = "\u{10FFFF}";

/** The accounts whose names start with `text`, by name. A range is used, so that `%` and `_` are ordinary characters. */
export async function findByName(
  db: D1Database,
  text: string,
  limit: number,
  after: [name: string, id: string] = [text, ""],
): Promise<Page<Account>> {
  const { results } = await db
    .prepare(
      `SELECT ${ACCOUNT} FROM players
       WHERE name COLLATE NOCASE BETWEEN ?1 AND ?3 AND (name COLLATE NOCASE > ?1 OR id > ?2)
       ORDER BY name COLLATE NOCASE, id LIMIT ?4`,
    )
    .bind(...after, text + LAST_CHARACTER, limit + 1)
    .all<AccountRow>();
  return pageOf(
    results.flatMap((row) => accountFrom(row) ?? []),
    limit,
    (account) => account,
    ({ name, id }) => [name, id],
  );
}
