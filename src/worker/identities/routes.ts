import { pageSchema } from "../../api/common.ts";
import { type Identity, identitySchema, identitySignInBody } from "../../api/identities.ts";
import { signInSchema } from "../../api/players.ts";
import type { Env } from "../../platform/env.ts";
import { hashOf } from "../../platform/secrets.ts";
import { settingsOf } from "../../platform/settings.ts";
import { iso } from "../../rules/game/schemas.ts";
import { listIdentities, removeIdentity } from "../../store/identities.ts";
import { authorize } from "../http/authenticate.ts";
import { RefusalError } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";
import { accountOf } from "../players/accounts.ts";
import { verifyIdToken } from "./id-token.ts";
import { linkIdentity, signInWithIdentity } from "./sign-in.ts";

async function identitiesOf(env: Env, playerId: string): Promise<Identity[]> {
  return (await listIdentities(env.DB, playerId)).map(({ issuer, subject, createdAt }) => ({
    id: hashOf(JSON.stringify([issuer, subject])).slice(0, 32),
    issuer,
    subject,
    createdAt: iso(createdAt),
  }));
}

const signIn = route(
  {
    name: "signInWithIdentity",
    method: "post",
    path: "/v1/identities",
    unaudited: true,
    summary: "Sign in with an ID token, or link it to your account",
    description:
      "Without a credential, this signs in the identity's player, or creates one and answers 201. With a player's token, " +
      "it links the identity to that player. `name`, `cosmetics` and `region` apply only to a new player. Each call " +
      "returns a new refresh token, and is safe to retry.",
    body: identitySignInBody,
    status: [200, 201],
    reply: signInSchema,
    refusals: ["forbidden", "banned", "identity_taken", "quota_exceeded"],
  },
  async ({ c, env, caller, body: { idToken, nonce, ...profile } }) => {
    authorize(caller, ["anonymous", "player"]);
    const identity = await verifyIdToken(env, idToken, nonce);
    if (caller.kind === "player") return linkIdentity(env, identity, caller);
    const { signIn, isNew } = await signInWithIdentity(c, identity, profile);
    if (isNew) c.status(201);
    return signIn;
  },
);

const list = route(
  {
    name: "listIdentities",
    method: "get",
    path: "/v1/players/me/identities",
    summary: "List the identities that sign you in, oldest first",
    who: ["player"],
    reply: pageSchema(identitySchema),
  },
  async ({ env, caller }) => {
    const [, items] = await Promise.all([accountOf(env, caller), identitiesOf(env, caller.playerId)]);
    return { items, next: null };
  },
);

const unlink = route(
  {
    name: "unlinkIdentity",
    method: "delete",
    path: "/v1/players/me/identities/{id}",
    summary: "Unlink an identity",
    description: "Refresh tokens stay valid until you sign out everywhere. An id that is not yours changes nothing.",
    who: ["player"],
    status: [204],
    refusals: ["banned", "wrong_status"],
  },
  async ({ env, caller, params }) => {
    // A banned player could otherwise free their identity, and start again with it.
    const { account } = await accountOf(env, caller, { unbanned: true });
    const identity = (await identitiesOf(env, account.id)).find(({ id }) => id === params.id);
    // Where guests are restricted, one identity must not be able to make any number of full accounts.
    const keep = settingsOf(env).GUESTS === "open" || account.keyId !== null ? 0 : 1;
    if (!identity || (await removeIdentity(env.DB, identity, account.id, keep))) return;
    throw new RefusalError({
      code: "wrong_status",
      detail: "This server restricts guests, so you must keep one identity. Link another first, or delete the account.",
    });
  },
);

export const identityRoutes: Route[] = [signIn, list, unlink];
