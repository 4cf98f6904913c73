import { refreshBody, signInSchema } from "../../api/players.ts";
import { matchActor, playerActor } from "../../durable/base/stubs.ts";
import { hashOf } from "../../platform/secrets.ts";
import { credentialOf } from "../../platform/tokens.ts";
import { unwrap } from "../http/context.ts";
import { idempotencyOf, requireRandomKey } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { ownerOf, removeEndpointsOf } from "../webhooks/endpoints.ts";
import { playerAt, signInOf } from "./accounts.ts";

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
    const signedIn = await playerActor(env, playerId).signOutEverywhere(
      epoch,
      hashOf(body.refreshToken),
      hashOf(refreshToken),
    );
    return signInOf(env, unwrap(signedIn), refreshToken);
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
    const { playerId, epoch } = caller;
    // The account goes first, so that nothing new can start. A repeat finishes what a failure left.
    const matches = unwrap(await playerActor(env, playerId).deleteAccount(epoch));
    await Promise.all(matches.map(({ matchId }) => matchActor(env, matchId).resign(playerId)));
    await removeEndpointsOf(env, ownerOf(caller));
  },
);

const banning = { path: "/v1/players/{id}/ban", who: ["operator", "key"], scope: "players", status: [204] } as const;

const ban = route(
  {
    ...banning,
    name: "banPlayer",
    method: "put",
    summary: "Ban a player, and take them off the ladder",
    description: "They may finish a match while their token lasts, but cannot refresh it, start a match or queue.",
  },
  async ({ env, caller, params }) => {
    unwrap(await playerAt(env, params.id).setBan(ownerOf(caller), true));
  },
);

const pardon = route(
  { ...banning, name: "liftBan", method: "delete", summary: "Lift a ban, and restore the player's ratings" },
  async ({ env, caller, params }) => {
    unwrap(await playerAt(env, params.id).setBan(ownerOf(caller), false));
  },
);

export const accountRoutes: Route[] = [signOut, remove, ban, pardon];
