import { refreshBody, signInSchema } from "../../api/players.ts";
import { matchActor, playerActor } from "../../durable/base/stubs.ts";
import { cancelTicket } from "../../durable/player/active-matches.ts";
import type { Env } from "../../platform/env.ts";
import { hashOf } from "../../platform/secrets.ts";
import { credentialOf, UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import { deleteAccount, isDeleted, setBan, signOutEverywhere } from "../../store/accounts.ts";
import { type Account, findAccount, findSignedIn } from "../../store/players.ts";
import { OPERATOR } from "../../store/webhooks.ts";
import { type Caller, orNotFound, RefusalError } from "../http/context.ts";
import { idempotencyOf, requireRandomKey } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { ownerOf, removeEndpointsOf } from "../webhooks/endpoints.ts";
import { accountOf, signInOf, unlessBanned } from "./accounts.ts";

const signOut = route(
  {
    name: "signOutEverywhere",
    method: "post",
    path: "/v1/players/me/sign-out",
    summary: "Revoke every token and refresh token",
    description:
      "A guest has no other way back in, so the reply is one new sign-in. A random Idempotency-Key is required, so that " +
      "a lost reply can be asked for again. Until it expires, an old token can still act in matches that it has joined.",
    who: ["player"],
    body: refreshBody,
    reply: signInSchema,
    refusals: ["banned"],
    idempotent: true,
  },
  async ({ c, env, caller: { playerId, epoch }, body }) => {
    const seed = idempotencyOf(c, playerId, null);
    requireRandomKey(c);
    const refreshToken = credentialOf(env, "tyr", playerId, seed.hex(`sign-in after ${body.refreshToken}`));
    // Asking for the refresh token keeps a leaked 15-minute token from taking the account.
    const before = await findSignedIn(env.DB, playerId, hashOf(body.refreshToken));
    if (before) await signOutEverywhere(env.DB, unlessBanned(before).id, epoch, hashOf(refreshToken));
    const account = await findSignedIn(env.DB, playerId, hashOf(refreshToken));
    if (!account) throw new RefusalError(UNKNOWN_CREDENTIAL);
    await cancelTicket(env, playerId);
    return signInOf(env, unlessBanned(account), refreshToken);
  },
);

const remove = route(
  {
    name: "deleteAccount",
    method: "delete",
    path: "/v1/players/me",
    summary: "Delete your account, for good",
    description: "Unfinished matches are resigned. Finished ones stay, without your name, and still verify.",
    who: ["player"],
    status: [204],
  },
  async ({ env, caller }) => {
    const { playerId } = caller;
    if (!(await isDeleted(env.DB, playerId))) await accountOf(env, caller);
    // The account goes first, so that nothing new can start. A repeat finishes what a failure left.
    await deleteAccount(env.DB, playerId);
    await Promise.all([cancelTicket(env, playerId), removeEndpointsOf(env, ownerOf(caller))]);
    const matches = await playerActor(env, playerId).matches();
    await Promise.all(matches.map(({ matchId }) => matchActor(env, matchId).resign(playerId)));
    await playerActor(env, playerId).forget();
  },
);

const banning = { path: "/v1/players/{id}/ban", who: ["operator", "key"], scope: "players", status: [204] } as const;

/** The operator may ban anyone, and a key its own players. */
async function subjectOf(env: Env, caller: Caller, id: string): Promise<Account> {
  const account = orNotFound(await findAccount(env.DB, id), "player");
  const isTheirs = caller.kind !== "key" || (account.keyId === caller.keyId && account.bannedBy !== OPERATOR);
  if (isTheirs) return account;
  throw new RefusalError({
    code: "forbidden",
    detail: "That player is not this key's, or was banned by the operator.",
  });
}

const ban = route(
  {
    ...banning,
    name: "banPlayer",
    method: "put",
    summary: "Ban a player, and take them off the ladder",
    description: "They may finish a match while their token lasts, but cannot refresh it, start a match or queue.",
  },
  async ({ env, caller, params }) => {
    const { id } = await subjectOf(env, caller, params.id);
    await setBan(env.DB, id, ownerOf(caller));
    await cancelTicket(env, id);
  },
);

const pardon = route(
  { ...banning, name: "liftBan", method: "delete", summary: "Lift a ban, and restore the player's ratings" },
  async ({ env, caller, params }) => setBan(env.DB, (await subjectOf(env, caller, params.id)).id, null),
);

export const accountRoutes: Route[] = [signOut, remove, ban, pardon];
