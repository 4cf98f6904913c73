// Writes the index: D1's copy of the accounts and ratings that Player objects own, used for ladders and public
// profiles.
import { isProvisional, type PlayerRating } from "../rules/ladder/rating.ts";
import type { Account } from "./players.ts";

/** A player's account or ratings, as their Player object had them at `version`. */
export interface IndexEntry {
  playerId: string;
  version: number;
  /** False while the player is banned, and once they are deleted. */
  listed: boolean;
  /** By `ratingKey`, which is what the `bracket` column holds. A rating that is left out stays as it is. */
  ratings: Record<string, PlayerRating>;
  account?: Account & { signIns: string[] };
}

/**
 * Encodes a number as an integer and a power of two to divide it by. SQLite does not always parse a decimal to the
 * nearest double, and the ladder must show exactly the rating that the Player object has.
 */
function encodeExactly(value: number): [whole: number, shift: number] {
  const shift = Math.min(62, Math.max(0, 52 - Math.floor(Math.log2(Math.abs(value)))));
  return [Math.round(value * 2 ** shift), shift];
}

const real = (at: number) => `(value ->> ${at}) * 1.0 / (1 << (value ->> ${at + 1}))`;

/** The ratings in ?1 that are newer than the stored ones, each with the stored row's `counted` value. */
const NEWER_RATINGS = `
  newer AS MATERIALIZED (
    SELECT value, value ->> 1 AS bracket, value ->> 3 AS counted, stored.counted AS countedBefore
    FROM json_each(?1) LEFT JOIN ratings AS stored ON stored.player_id = value ->> 0 AND stored.bracket = value ->> 1
    WHERE stored.version IS NULL OR stored.version < value ->> 2
  )`;

const COUNT_RATINGS = `
  WITH ${NEWER_RATINGS},
  changes AS (
    SELECT bracket, counted >> 1 AS rounded, sum(sign) AS everyone, sum(sign * (counted & 1)) AS established
    FROM (SELECT bracket, counted, 1 AS sign FROM newer UNION ALL SELECT bracket, countedBefore, -1 FROM newer)
    WHERE counted IS NOT NULL GROUP BY 1, 2
  )
  INSERT INTO rating_counts
  SELECT changes.bracket, rounded >> 7,
    json_group_object('' || rounded, changes.everyone + coalesce(stored.everyone ->> ('$."' || rounded || '"'), 0)),
    json_group_object('' || rounded, changes.established + coalesce(stored.established ->> ('$."' || rounded || '"'), 0))
  FROM changes LEFT JOIN rating_counts AS stored ON stored.bracket = changes.bracket AND stored.band = rounded >> 7
  WHERE changes.everyone <> 0 OR changes.established <> 0 GROUP BY 1, 2
  ON CONFLICT (bracket, band) DO UPDATE SET
    everyone = json_patch(everyone, excluded.everyone), established = json_patch(established, excluded.established)`;

const RATING_COLUMNS =
  "version, counted, listed, rounded, established, played, played_at, rating, deviation, volatility";

const WRITE_RATINGS = `
  INSERT INTO ratings (player_id, bracket, ${RATING_COLUMNS})
  SELECT ${[0, 1, 2, 3, 4, 5, 6, 7, 8].map((at) => `value ->> ${at}`)}, ${[9, 11, 13].map(real)} FROM json_each(?1) WHERE true
  ON CONFLICT (player_id, bracket) DO UPDATE SET (${RATING_COLUMNS}) = (${RATING_COLUMNS.replace(/\w+/g, "excluded.$&")})
  WHERE excluded.version > version`;

const NEWER_ACCOUNTS = `json_each(?1) AS sent
  WHERE sent.value ->> 'version' > coalesce((SELECT version FROM players WHERE id = sent.value ->> 'id'), -1)`;
const NEWER_IDS = `SELECT sent.value ->> 'id' FROM ${NEWER_ACCOUNTS}`;
const DELETED_IDS = "SELECT value ->> 'id' FROM json_each(?1) WHERE value ->> 'name' IS NULL";

const WRITE_ACCOUNTS = [
  // Sign-ins are copied here so that accounts can be restored from a backup of D1 alone.
  `DELETE FROM sign_ins WHERE player_id IN (${NEWER_IDS})`,
  `INSERT INTO sign_ins (player_id, token_hash, created_at)
   SELECT account.id, hash.value, account.version - hash.key
   FROM (
     SELECT sent.value ->> 'id' AS id, sent.value ->> 'version' AS version, sent.value -> 'signIns' AS hashes
     FROM ${NEWER_ACCOUNTS}
   ) AS account, json_each(account.hashes) AS hash`,
  `INSERT OR REPLACE INTO players (id, name, cosmetics, region, key_id, epoch, banned_by, ban_reason, banned_until,
     name_locked_by, request_hash, created_at, version)
   SELECT ${["id", "name", "cosmetics", "region", "keyId", "epoch", "bannedBy", "banReason", "bannedUntil", "nameLockedBy", "requestHash", "createdAt", "version"].map((field) => `sent.value ->> '${field}'`)}
   FROM ${NEWER_ACCOUNTS}`,
  `DELETE FROM sign_in_links WHERE player_id IN (${DELETED_IDS})`,
  `DELETE FROM rating_changes WHERE player_id IN (${DELETED_IDS})`,
  // A banned player's external id and identities stay, or deleting the account would lift the ban.
  `DELETE FROM external_players WHERE player_id IN (${DELETED_IDS} AND value ->> 'bannedBy' IS NULL)`,
  `DELETE FROM identities WHERE player_id IN (${DELETED_IDS} AND value ->> 'bannedBy' IS NULL)`,
];

function ratingRows(entries: IndexEntry[]): unknown[][] {
  const newest = new Map<string, unknown[]>();
  for (const { playerId, version, listed, ratings } of entries) {
    for (const [bracket, each] of Object.entries(ratings)) {
      const [rounded, established] = [Math.round(each.rating), Number(!isProvisional(each))];
      const counted = listed ? rounded * 2 + established : null;
      const reals = [each.rating, each.deviation, each.volatility].flatMap(encodeExactly);
      const counts = [counted, Number(listed), rounded, established, each.played, each.playedAt];
      newest.set(`${playerId} ${bracket}`, [playerId, bracket, version, ...counts, ...reals]);
    }
  }
  return [...newest.values()];
}

function accountRows(entries: IndexEntry[]): object[] {
  const rows = entries.flatMap(({ playerId, version, account }): [string, object][] => {
    if (!account) return [];
    return [[playerId, { ...account, version, ...(account.deleted && { name: null, cosmetics: null }) }]];
  });
  return [...new Map(rows).values()];
}

/** Writes any number of entries in one transaction. Duplicate and out-of-order entries are harmless. */
export async function writeIndex(db: D1Database, entries: IndexEntry[]): Promise<void> {
  const oldestFirst = entries.toSorted((x, y) => x.version - y.version);
  const statementsFor = (queries: string[], rows: unknown[]) => {
    const json = JSON.stringify(rows);
    return rows.length > 0 ? queries.map((query) => db.prepare(query).bind(json)) : [];
  };
  await db.batch([
    ...statementsFor(WRITE_ACCOUNTS, accountRows(oldestFirst)),
    ...statementsFor([COUNT_RATINGS, WRITE_RATINGS], ratingRows(oldestFirst)),
  ]);
}
