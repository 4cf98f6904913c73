import { pageSchema } from "../../api/common.ts";
import {
  DEVICE_LIMITS,
  deviceIdSchema,
  deviceRequestSchema,
  deviceSchema,
  pushConfigSchema,
} from "../../api/devices.ts";
import { validate } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { enabledKinds } from "../../platform/push/targets.ts";
import { vapidKeysOf } from "../../platform/push/web-push.ts";
import { unwrap } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";

const config = route(
  {
    name: "getPushConfig",
    method: "get",
    path: "/v1/push",
    summary: "Which kinds of push are on, and the key that a browser subscribes with",
    reply: pushConfigSchema,
  },
  ({ env }) => {
    const kinds = enabledKinds(env);
    return { kinds, vapidPublicKey: kinds.includes("webpush") ? vapidKeysOf(env).publicKey : null };
  },
);

const list = route(
  {
    name: "listDevices",
    method: "get",
    path: "/v1/players/me/devices",
    summary: "List the devices that get your pushes, newest first",
    who: ["player"],
    reply: pageSchema(deviceSchema),
  },
  async ({ env, caller: { playerId, epoch } }) => ({
    items: unwrap(await playerActor(env, playerId).devices(epoch)),
    next: null,
  }),
);

const register = route(
  {
    name: "registerDevice",
    method: "put",
    path: "/v1/players/me/devices/{id}",
    summary: "Register a device for push",
    description:
      "Your app chooses the id: 1 to 64 letters, digits, - or _. This replaces any device of yours with the same id, " +
      `token or endpoint. Beyond ${DEVICE_LIMITS.perPlayer} devices, the one registered longest ago is removed.`,
    who: ["player"],
    body: deviceRequestSchema,
    reply: deviceSchema,
    refusals: ["banned"],
  },
  async ({ env, caller: { playerId, epoch }, params, body }) => {
    const id = unwrap(validate(deviceIdSchema, params.id, "id"));
    return unwrap(await playerActor(env, playerId).registerDevice(epoch, id, body));
  },
);

const remove = route(
  {
    name: "removeDevice",
    method: "delete",
    path: "/v1/players/me/devices/{id}",
    summary: "Stop pushing to a device",
    description: "It also succeeds if there is no such device.",
    who: ["player"],
    status: [204],
  },
  async ({ env, caller: { playerId, epoch }, params }) => {
    unwrap(await playerActor(env, playerId).removeDevice(epoch, params.id));
  },
);

export const deviceRoutes: Route[] = [config, list, register, remove];
