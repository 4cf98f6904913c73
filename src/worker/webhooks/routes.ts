import { Buffer } from "node:buffer";
import { z } from "zod";
import { pageQuery, pageSchema } from "../../api/common.ts";
import { rotationBody } from "../../api/keys.ts";
import { LIMITS } from "../../api/limits.ts";
import { invalidField } from "../../api/problems.ts";
import {
  deliveriesQuery,
  deliverySchema,
  newWebhookSchema,
  webhookBody,
  webhookChangeBody,
  webhookSchema,
} from "../../api/webhooks.ts";
import { endpointActor, isId, newId, type Remote } from "../../durable/base/stubs.ts";
import type { EndpointActor } from "../../durable/webhook/actor.ts";
import { NO_WEBHOOK, NOT_FOR_PLAYERS } from "../../durable/webhook/refusals.ts";
import { isBarred } from "../../durable/webhook/settings.ts";
import type { Env } from "../../platform/env.ts";
import { isLimited, settingsOf } from "../../platform/settings.ts";
import { UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import { listWebhooks, registerWebhook } from "../../store/webhooks.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { type Idempotency, idempotencyOf } from "../http/idempotency.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { accountOf } from "../players/accounts.ts";
import { whyAddressIsRefused } from "./address-guard.ts";
import { listDeliveries } from "./deliveries.ts";
import { ownerOf, removeEndpoint, secretOf } from "./endpoints.ts";

const ownerOnly = { who: ["player", "key", "operator"], scope: "webhooks" } as const;

/** A player's token is checked against their account, since an endpoint outlives a token. */
async function checkedOwner({
  env,
  caller,
}: Pick<Call<string, "player" | "key" | "operator">, "env" | "caller">): Promise<string> {
  if (caller.kind === "player") await accountOf(env, caller, { unbanned: true });
  return ownerOf(caller);
}

function checkedId(env: Env, id: string): string {
  if (!isId(env, env.ENDPOINTS, id)) throw new RefusalError(NO_WEBHOOK);
  return id;
}

function endpointAt(env: Env, id: string): Remote<EndpointActor> {
  return endpointActor(env, checkedId(env, id));
}

function checkAddress(c: Ctx, url: string): void {
  const reason = whyAddressIsRefused(url, {
    local: settingsOf(c.env).LOCAL === "on",
    hostname: new URL(c.req.url).hostname,
  });
  if (reason) throw new RefusalError(invalidField("url", reason));
}

const secretFrom = (idempotency: Idempotency) =>
  `whsec_${Buffer.from(secretOf(idempotency), "hex").toString("base64")}`;

const create = route(
  {
    ...ownerOnly,
    name: "createWebhook",
    method: "post",
    path: "/v1/webhooks",
    summary: "Register a webhook endpoint",
    description: "The endpoint receives events from matches and tournaments that are created or joined from now on.",
    body: webhookBody,
    status: [201],
    reply: newWebhookSchema,
    refusals: ["banned", "quota_exceeded"],
    idempotent: true,
  },
  async ({ c, env, caller, body }) => {
    if (isBarred(env, ownerOf(caller))) throw new RefusalError(NOT_FOR_PLAYERS);
    checkAddress(c, body.url);
    const owner = await checkedOwner({ env, caller });
    const idempotency = idempotencyOf(c, owner, body);
    const subscriber = { id: newId(env.ENDPOINTS, idempotency.name), owner, events: body.events ?? null };
    const max = LIMITS.webhooks[isLimited(env) ? caller.kind : "unlimited"];
    const { url, batchSize } = body;
    const registration = {
      ...subscriber,
      url,
      batchSize,
      secret: secretFrom(idempotency),
      requestHash: idempotency.requestHash,
    };
    // Create the Durable Object first. A D1 row without one would count against the quota, but could not be listed.
    const webhook = unwrap(await endpointActor(env, subscriber.id).register(registration));
    const verdict = await registerWebhook(env.DB, subscriber, max);
    if (verdict === "registered") return webhook;
    await endpointActor(env, subscriber.id).remove(owner);
    if (verdict === "ownerless") throw new RefusalError(UNKNOWN_CREDENTIAL);
    throw new RefusalError({
      code: "quota_exceeded",
      detail: `You have ${max} webhooks, which is the most. Delete one first.`,
      retryAfter: 60,
    });
  },
);

const list = route(
  {
    ...ownerOnly,
    name: "listWebhooks",
    method: "get",
    path: "/v1/webhooks",
    summary: "List your webhook endpoints",
    query: pageQuery,
    reply: pageSchema(webhookSchema),
    refusals: ["banned"],
  },
  async (call) => {
    const { env, query } = call;
    const owner = await checkedOwner(call);
    const after = readCursor(query.cursor, z.tuple([z.int(), z.string()]));
    const page = await listWebhooks(env.DB, owner, query.limit, after);
    const described = await Promise.all(page.items.map((id) => endpointActor(env, id).describe(owner)));
    return { ...page, items: described.flatMap((each) => (each.ok ? [each.value] : [])) };
  },
);

const read = route(
  {
    ...ownerOnly,
    name: "getWebhook",
    method: "get",
    path: "/v1/webhooks/{id}",
    summary: "Get an endpoint, with the size of its backlog",
    reply: webhookSchema,
    refusals: ["banned"],
  },
  async (call) => unwrap(await endpointAt(call.env, call.params.id).describe(await checkedOwner(call))),
);

const change = route(
  {
    ...ownerOnly,
    name: "changeWebhook",
    method: "patch",
    path: "/v1/webhooks/{id}",
    summary: "Pause or resume an endpoint, or change its URL or batch size",
    body: webhookChangeBody,
    reply: webhookSchema,
    refusals: ["banned"],
  },
  async (call) => {
    if (call.body.url !== undefined) checkAddress(call.c, call.body.url);
    return unwrap(await endpointAt(call.env, call.params.id).change(await checkedOwner(call), call.body));
  },
);

const remove = route(
  {
    ...ownerOnly,
    name: "deleteWebhook",
    method: "delete",
    path: "/v1/webhooks/{id}",
    summary: "Delete an endpoint and its backlog",
    status: [204],
    refusals: ["banned"],
  },
  async (call) => {
    const id = checkedId(call.env, call.params.id);
    await removeEndpoint(call.env, await checkedOwner(call), id);
  },
);

const rotate = route(
  {
    ...ownerOnly,
    name: "rotateWebhookSecret",
    method: "post",
    path: "/v1/webhooks/{id}/rotate",
    summary: "Replace an endpoint's signing secret",
    description: "During the overlap, each delivery is signed with both the old and the new secret.",
    body: rotationBody,
    reply: newWebhookSchema,
    refusals: ["banned"],
    idempotent: true,
  },
  async (call) => {
    const { c, env, params, body } = call;
    const owner = await checkedOwner(call);
    return unwrap(
      await endpointAt(env, params.id).rotate(owner, secretFrom(idempotencyOf(c, owner, body)), body.overlapSeconds),
    );
  },
);

const test = route(
  {
    ...ownerOnly,
    name: "testWebhook",
    method: "post",
    path: "/v1/webhooks/{id}/test",
    unaudited: true,
    summary: "Send a webhook.test event",
    status: [201],
    reply: deliverySchema,
    refusals: ["banned", "wrong_status", "invalid_request", "quota_exceeded"],
    idempotent: true,
  },
  async (call) => {
    const owner = await checkedOwner(call);
    const id = `msg_${idempotencyOf(call.c, owner, null).hex("test").slice(0, 32)}`;
    return unwrap(await endpointAt(call.env, call.params.id).sendTest(owner, id));
  },
);

const deliveries = route(
  {
    ...ownerOnly,
    name: "listDeliveries",
    method: "get",
    path: "/v1/webhooks/{id}/deliveries",
    summary: "List deliveries and their attempts, newest first",
    query: deliveriesQuery,
    reply: pageSchema(deliverySchema),
    refusals: ["banned"],
  },
  async (call) => {
    const id = checkedId(call.env, call.params.id);
    return listDeliveries(call.env, await checkedOwner(call), id, call.query);
  },
);

const replay = route(
  {
    ...ownerOnly,
    name: "replayDelivery",
    method: "post",
    path: "/v1/webhooks/{id}/deliveries/{deliveryId}/replay",
    summary: "Send a delivery again, with the same id and body",
    reply: deliverySchema,
    refusals: ["banned", "wrong_status", "quota_exceeded"],
  },
  async (call) =>
    unwrap(await endpointAt(call.env, call.params.id).replay(await checkedOwner(call), call.params.deliveryId)),
);

export const webhookRoutes: Route[] = [create, list, read, change, remove, rotate, test, deliveries, replay];
