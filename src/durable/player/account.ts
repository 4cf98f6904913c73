import { LIMITS } from "../../api/limits.ts";
import type { Ban } from "../../api/moderation.ts";
import { type Profile, type ProfileChange, placeholderCard } from "../../api/players.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { Region } from "../../rules/regions.ts";
import type { IndexEntry } from "../../store/player-index.ts";
import { type Account, cardOf } from "../../store/players.ts";
import { profileRatings } from "../../store/ratings.ts";
import { keyOwner, OPERATOR, type Owner } from "../../store/webhooks.ts";
import { refusalOfUnowned } from "./ownership.ts";
import { BLANK, type PlayerData } from "./storage.ts";

export const NO_PLAYER: Refusal = { code: "not_found", detail: "There is no player with that id." };
export const NOT_THEIRS: Refusal = { code: "forbidden", detail: "That player is not this key's." };

/** What a request needs of an account. */
export interface AccountCheck {
  /** From the player's own token, which signing out everywhere revokes. */
  epoch?: number;
  unbanned?: boolean;
  /** The player is signing in, and so has no token to take an `epoch` from. */
  isSigningIn?: boolean;
  /** Items that the player must own. */
  owns?: string[];
}

/** An account, with its profile as others see it. */
export interface AccountAndProfile {
  account: Account;
  profile: Profile;
}

/** Who asks: the player, by their token's epoch, or else the operator or a key. */
export type Requester = { epoch: number } | { owner: Owner };

export const NO_BAN = { bannedBy: null, banReason: null, bannedUntil: null } as const;

export function banOf({ bannedBy, banReason = null, bannedUntil }: Account): Ban | null {
  return bannedBy === null ? null : { reason: banReason, until: bannedUntil ? iso(bannedUntil) : null };
}

/** For the player and their own key. Anyone else learns only that there is a ban. */
export function bannedRefusal(account: Account): Refusal {
  const ban = banOf(account) ?? undefined;
  const end = ban?.until ? ` until ${ban.until}.` : ". Only the operator or their studio can lift that.";
  const reason = ban?.reason ? ` Reason: ${ban.reason}` : "";
  return { code: "banned", detail: `Player ${account.id} is banned${end}${reason}`, ban };
}

/** The operator manages everyone. A key manages its own players, but cannot change what `setBy` says the operator set. */
export function mayManage(by: Owner, { keyId }: Account, setBy?: Owner | null): boolean {
  return by === OPERATOR || (keyId !== null && by === keyOwner(keyId) && setBy !== OPERATOR);
}

export function checkAccount(
  { account, items }: PlayerData,
  { epoch, unbanned, isSigningIn, owns }: AccountCheck,
): Outcome<Account> {
  if (!account || account.deleted) return refuse(epoch === undefined ? NO_PLAYER : UNKNOWN_CREDENTIAL);
  if (epoch !== undefined && epoch !== account.epoch) return refuse(UNKNOWN_CREDENTIAL);
  if (!unbanned || account.bannedBy === null) {
    const unowned = refusalOfUnowned(items, owns);
    return unowned ? refuse(unowned) : accept(account);
  }
  const isOwn = isSigningIn || epoch !== undefined;
  return refuse(isOwn ? bannedRefusal(account) : { code: "banned", detail: `Player ${account.id} is banned.` });
}

function isListed(account: Account): boolean {
  return !account.deleted && account.bannedBy === null;
}

export function withProfile(data: PlayerData): AccountAndProfile {
  const account = data.account as Account;
  const ratings = profileRatings(Object.entries(isListed(account) ? data.ratings : {}));
  return {
    account,
    profile: { ...cardOf(account), createdAt: iso(account.createdAt), ratings },
  };
}

/** A locked name stays as it is. */
export function withChanges(
  account: Account,
  { name, cosmetics, region }: ProfileChange & { region?: Region },
): Account {
  return {
    ...account,
    name: account.nameLockedBy ? account.name : (name ?? account.name),
    cosmetics: cosmetics ?? account.cosmetics,
    region: region ?? account.region,
  };
}

/** Beyond the limit, the oldest sign-in is revoked. */
export function withSignIn({ signIns }: Pick<PlayerData, "signIns">, tokenHash: string): string[] {
  return [tokenHash, ...signIns].slice(0, LIMITS.signInsPerPlayer);
}

/** Revokes every token and refresh token. */
export function signedOut(account: Account): Pick<PlayerData, "account" | "signIns"> {
  return { account: { ...account, epoch: account.epoch + 1 }, signIns: [] };
}

/**
 * What is left of a deleted account: its id, which opponents' histories and transcripts name; any ban; its ratings,
 * unlisted; and its unfinished matches, until they have been resigned.
 */
export function erased(data: PlayerData, account: Account): PlayerData {
  const { ratings, matches, tickets, version, cursors } = data;
  const remains = {
    ...account,
    ...placeholderCard(account.id),
    region: null,
    requestHash: null,
    nameLockedBy: null,
    deleted: true as const,
  };
  return { ...BLANK, account: remains, ratings, matches, tickets, version, cursors, erasure: { at: Date.now() } };
}

/** For the index: the rating with one key, or else the whole account with all its ratings. */
export function indexEntryOf(data: PlayerData, key?: string): IndexEntry {
  const account = data.account as Account;
  const entry = { playerId: account.id, version: data.version, listed: isListed(account) };
  if (key === undefined) return { ...entry, ratings: data.ratings, account: { ...account, signIns: data.signIns } };
  return { ...entry, ratings: Object.fromEntries(Object.entries(data.ratings).filter(([each]) => each === key)) };
}
