import type { Profile } from "../api/players.ts";
import type { Env } from "../platform/env.ts";
import { type Claims, UNKNOWN_CREDENTIAL } from "../platform/tokens.ts";
import { iso } from "../rules/schemas.ts";
import { type Account, cardOf, findAccount } from "../store/players.ts";
import { Refused } from "./context.ts";

/** The account behind a token. Moves never ask for it. */
export async function accountOf(env: Env, { playerId }: Claims): Promise<Account> {
  const account = await findAccount(env.DB, playerId);
  if (!account) throw new Refused(UNKNOWN_CREDENTIAL);
  return account;
}

export function profileOf(account: Account): Profile {
  return { ...cardOf(account), createdAt: iso(account.createdAt) };
}
