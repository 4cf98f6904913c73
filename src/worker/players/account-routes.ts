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
      "The reply is a new sign-in, since a guest has no other way back in. A random Idempotency-Key is required, so that " +
      "you can retry if the reply is lost. Until an old token expires, it can still play in matches already joined.",
    who: ["player"],
    body: refreshBody,
    reply: signInSchema,
    refusals: ["banned"],
    idempotent: true,
  },
  async ({ c, env, caller: { playerId, epoch }, body }) => {
    const idempotency = idempotencyOf(c, playerId, null);
    requireRandomKey(c);
    const refreshToken = credentialOf(env, "tyr", playerId, idempotency.hex(`sign-in after ${body.refreshToken}`));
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
    summary: "Delete your account permanently",
    description:
      "Unfinished matches are resigned. Finished matches are kept without your name, and can still be verified.",
    who: ["player"],
    status: [204],
  },
  async ({ env, caller }) => {
    const { playerId, epoch } = caller;
    // Delete the account first, so that no new match can start. If a later step fails, a retry completes it.
    const matches = unwrap(await playerActor(env, playerId).deleteAccount(epoch));
    await Promise.all(matches.map(({ matchId }) => matchActor(env, matchId).resign(playerId)));
    await removeEndpointsOf(env, ownerOf(caller));
  },
);

const banSpec = { path: "/v1/players/{id}/ban", who: ["operator", "key"], scope: "players", status: [204] } as const;

const ban = route(
  {
    ...banSpec,
    name: "banPlayer",
    method: "put",
    summary: "Ban a player, and remove them from the ladder",
    description:
      "The player can finish a match until their token expires, but cannot refresh the token, start a match or queue.",
  },
  async ({ env, caller, params }) => {
    unwrap(await playerAt(env, params.id).setBan(ownerOf(caller), true));
  },
);

const liftBan = route(
  { ...banSpec, name: "liftBan", method: "delete", summary: "Lift a ban, and restore the player's ratings" },
  async ({ env, caller, params }) => {
    unwrap(await playerAt(env, params.id).setBan(ownerOf(caller), false));
  },
);

export const accountRoutes: Route[] = [signOut, remove, ban, liftBan];
