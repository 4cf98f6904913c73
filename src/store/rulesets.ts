import type { Ruleset } from "../rules/game/contract.ts";
import type { Reader } from "./pages.ts";

export interface CustomRuleset {
  keyId: string;
  game: string;
  base: string;
  description: string;
  rules: Ruleset;
  requestHash: string;
}

type Row = Omit<CustomRuleset, "rules"> & { rules: string };

const SELECT = "SELECT key_id AS keyId, game, base, description, rules, request_hash AS requestHash FROM rulesets";

function rulesetFrom(row: Row): CustomRuleset {
  return { ...row, rules: JSON.parse(row.rules) as Ruleset };
}

/** Idempotent. Returns the ruleset stored under the id, or null if the API key already has `max` rulesets. */
export async function storeRuleset(db: D1Database, ruleset: CustomRuleset, max: number): Promise<CustomRuleset | null> {
  const { keyId, game, base, description, rules, requestHash } = ruleset;
  await db
    .prepare(
      `INSERT OR IGNORE INTO rulesets (id, key_id, game, base, description, rules, request_hash, created_at)
       SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 WHERE (SELECT count(*) FROM rulesets WHERE key_id = ?2) < ?9`,
    )
    .bind(rules.id, keyId, game, base, description, JSON.stringify(rules), requestHash, Date.now(), max)
    .run();
  return findCustomRuleset(db, rules.id);
}

export async function findCustomRuleset(db: Reader, id: string): Promise<CustomRuleset | null> {
  const row = await db.prepare(`${SELECT} WHERE id = ?`).bind(id).first<Row>();
  return row && rulesetFrom(row);
}

/** Oldest first. Starts after the ruleset `after`, or at the beginning if that is not a custom ruleset's id. */
export async function listCustomRulesets(
  db: Reader,
  keyId: string,
  games: string[],
  limit: number,
  after = "",
): Promise<CustomRuleset[]> {
  const { results } = await db
    .prepare(
      `${SELECT} WHERE key_id = ?1 AND game IN (SELECT value FROM json_each(?4))
       AND (created_at, id) > (coalesce((SELECT created_at FROM rulesets WHERE id = ?2), 0), ?2)
       ORDER BY created_at, id LIMIT ?3`,
    )
    .bind(keyId, after, limit, JSON.stringify(games))
    .all<Row>();
  return results.map(rulesetFrom);
}
