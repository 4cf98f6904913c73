import { type Card, type Cosmetics, placeholderCard } from "../api/players.ts";
import type { Region } from "../rules/regions.ts";
import type { Reader } from "./pages.ts";

export interface Account extends Card {
  region: Region | null;
  /** Null for a guest. */
  keyId: string | null;
  /** Raised to revoke all of the player's tokens. */
  epoch: number;
  bannedBy: string | null;
  /** An account that was stored before these three existed lacks them. */
  banReason?: string | null;
  bannedUntil?: number | null;
  nameLockedBy?: string | null;
  requestHash: string | null;
  createdAt: number;
  deleted?: true;
}

export interface CardRow {
  id: string;
  name: string | null;
  cosmetics: string | null;
}

export type AccountRow = Omit<Account, "name" | "cosmetics"> & CardRow;

export const ACCOUNT = `id, name, cosmetics, region, key_id AS keyId, epoch, banned_by AS bannedBy,
  ban_reason AS banReason, banned_until AS bannedUntil, name_locked_by AS nameLockedBy,
  request_hash AS requestHash, created_at AS createdAt`;

/** Accepts a row from a LEFT JOIN. A missing or deleted player gets a placeholder card. */
export function cardFrom({ id, name, cosmetics }: CardRow): Card {
  return name === null ? placeholderCard(id) : { id, name, cosmetics: JSON.parse(cosmetics ?? "{}") as Cosmetics };
}

export function cardOf({ id, name, cosmetics }: Card): Card {
  return { id, name, cosmetics };
}

export function accountFrom(row: AccountRow | null | undefined): Account | null {
  return row && row.name !== null ? { ...row, ...cardFrom(row) } : null;
}

export async function findAccount(db: Reader, id: string): Promise<Account | null> {
  return accountFrom(await db.prepare(`SELECT ${ACCOUNT} FROM players WHERE id = ?`).bind(id).first<AccountRow>());
}

/** One card for each id, in order. */
export async function findCards(db: Reader, ids: string[]): Promise<Card[]> {
  const { results } = await db
    .prepare(
      `SELECT wanted.value AS id, name, cosmetics FROM json_each(?) AS wanted
       LEFT JOIN players ON players.id = wanted.value ORDER BY wanted.key`,
    )
    .bind(JSON.stringify(ids))
    .all<CardRow>();
  return results.map(cardFrom);
}

/**
 * Creates a guest with their first sign-in, and returns the account. If the guest's id or one in `sameAs` was created
 * after `since`, the request is a retry, and that account is returned instead.
 */
export async function createGuest(
  db: D1Database,
  guest: Omit<Account, "keyId" | "epoch" | "bannedBy">,
  tokenHash: string,
  { sameAs, since }: { sameAs: string[]; since: number },
): Promise<Account | null> {
  const existing = "FROM players WHERE id IN (SELECT value FROM json_each(?1)) AND created_at > ?2";
  const ids = JSON.stringify([guest.id, ...sameAs]);
  const { id, name, cosmetics, region, requestHash, createdAt } = guest;
  const [, , found] = await db.batch<AccountRow>([
    db
      .prepare(
        `INSERT INTO sign_ins (player_id, token_hash, created_at) SELECT ?3, ?4, ?5 WHERE NOT EXISTS (SELECT 1 ${existing})`,
      )
      .bind(ids, since, id, tokenHash, createdAt),
    db
      .prepare(
        `INSERT INTO players (id, name, cosmetics, region, request_hash, created_at)
         SELECT ?3, ?4, ?5, ?6, ?7, ?8 WHERE NOT EXISTS (SELECT 1 ${existing})`,
      )
      .bind(ids, since, id, name, JSON.stringify(cosmetics), region, requestHash, createdAt),
    db.prepare(`SELECT ${ACCOUNT} ${existing}`).bind(ids, since),
  ]);
  return accountFrom(found?.results[0]);
}

/** Returns accounts by id. Unknown and deleted players are left out. */
export async function findAccounts(db: Reader, ids: string[]): Promise<Map<string, Account>> {
  const { results } = await db
    .prepare(`SELECT ${ACCOUNT} FROM players WHERE id IN (SELECT value FROM json_each(?))`)
    .bind(JSON.stringify(ids))
    .all<AccountRow>();
  return new Map(results.flatMap((row) => accountFrom(row) ?? []).map((account) => [account.id, account]));
}

/** Those of `ids` whose accounts have been deleted. */
export async function findDeleted(db: Reader, ids: string[]): Promise<string[]> {
  const rows = await db
    .prepare("SELECT id FROM players WHERE id IN (SELECT value FROM json_each(?)) AND name IS NULL")
    .bind(JSON.stringify(ids))
    .raw<[string]>();
  return rows.flat();
}
