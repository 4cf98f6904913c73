import { z } from "zod";
import { pageQuery, pageSchema } from "../../api/common.ts";
import { externalSignInBody, keyBody, keySchema, newKeySchema, rotationBody } from "../../api/keys.ts";
import { profileSchema, signInSchema } from "../../api/players.ts";
import { invalidField } from "../../api/problems.ts";
import { hashOf } from "../../platform/secrets.ts";
import { credentialOf } from "../../platform/tokens.ts";
import { createKey, listKeys, revokeKey, rotateKey } from "../../store/keys.ts";
import { keyOwner, OPERATOR } from "../../store/webhooks.ts";
import { orNotFound, RefusalError } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { checkRepeat, idempotencyOf } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { removeEndpointsOf, secretOf } from "../webhooks/endpoints.ts";
import { externalProfile, signInExternalPlayer } from "./external-players.ts";

const create = route(
  {
    name: "createKey",
    method: "post",
    path: "/v1/keys",
    summary: "Create an API key",
    who: ["operator"],
    body: keyBody,
    status: [201],
    reply: newKeySchema,
    idempotent: true,
  },
  async ({ c, env, body }) => {
    const idempotency = idempotencyOf(c, OPERATOR, body);
    const id = idempotency.hex("id").slice(0, 32);
    const key = credentialOf(env, "tyk", id, secretOf(idempotency));
    const [created, requestHash] = await createKey(env.DB, id, body, {
      secret: hashOf(key),
      request: idempotency.requestHash,
    });
    checkRepeat(requestHash, idempotency.requestHash);
    return { ...created, key };
  },
);

const list = route(
  {
    name: "listKeys",
    method: "get",
    path: "/v1/keys",
    summary: "List API keys, oldest first",
    who: ["operator"],
    query: pageQuery,
    reply: pageSchema(keySchema),
  },
  ({ env, query }) => listKeys(env.DB, query.limit, readCursor(query.cursor, z.tuple([z.int(), z.string()]))),
);

const rotate = route(
  {
    name: "rotateKey",
    method: "post",
    path: "/v1/keys/{id}/rotate",
    summary: "Replace an API key's secret",
    description:
      "The key keeps its id, players, webhooks and tournaments. If the old secret has leaked, set `overlapSeconds` to 0.",
    who: ["operator"],
    body: rotationBody,
    reply: newKeySchema,
    idempotent: true,
  },
  async ({ c, env, params, body }) => {
    const key = credentialOf(env, "tyk", params.id, secretOf(idempotencyOf(c, OPERATOR, body)));
    const rotated = await rotateKey(env.DB, params.id, hashOf(key), Date.now() + body.overlapSeconds * 1000);
    return { ...orNotFound(rotated, "unrevoked key"), key };
  },
);

const revoke = route(
  {
    name: "revokeKey",
    method: "delete",
    path: "/v1/keys/{id}",
    summary: "Revoke an API key, immediately and permanently",
    description: "The key's webhooks are deleted. Its players keep their accounts, and its tournaments continue.",
    who: ["operator"],
    status: [204],
  },
  async ({ env, params }) => removeEndpointsOf(env, keyOwner(orNotFound(await revokeKey(env.DB, params.id), "key").id)),
);

function checkExternalId(externalId: string): void {
  if (externalId.length > 200 || /\p{Cc}/u.test(externalId)) {
    throw new RefusalError(invalidField("externalId", "Must be at most 200 characters, none of them controls"));
  }
}

const signIn = route(
  {
    name: "signInExternalPlayer",
    method: "put",
    path: "/v1/external-players/{externalId}",
    unaudited: true,
    summary: "Sign in a player by your own id, creating, adopting or updating them",
    description:
      "External ids are scoped to the API key: the same id under another key is another player. Each call returns a new refresh token.",
    who: ["key"],
    scope: "players",
    body: externalSignInBody,
    status: [200, 201],
    reply: signInSchema,
    refusals: ["banned", "identity_taken"],
  },
  async ({ c, env, caller, params: { externalId }, body }) => {
    checkExternalId(externalId);
    const { signIn, isNew } = await signInExternalPlayer(env, caller.keyId, externalId, body);
    if (isNew) c.status(201);
    return signIn;
  },
);

const lookUp = route(
  {
    name: "getExternalPlayer",
    method: "get",
    path: "/v1/external-players/{externalId}",
    summary: "Get a player's profile by your own id",
    who: ["key"],
    scope: "players",
    reply: profileSchema,
    refusals: ["invalid_request"],
  },
  ({ env, caller, params: { externalId } }) => {
    checkExternalId(externalId);
    return externalProfile(env, caller.keyId, externalId);
  },
);

export const keyRoutes: Route[] = [create, list, rotate, revoke, signIn, lookUp];
