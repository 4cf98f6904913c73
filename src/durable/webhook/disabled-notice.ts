import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { DEFAULT_REGION } from "../../rules/regions.ts";
import { isPlayer } from "../../store/webhooks.ts";
import type { Destination } from "../base/outbox.ts";
import { playerActor } from "../base/stubs.ts";
import { findSubscribers } from "../indexer/client.ts";
import { sendToEndpoint } from "./client.ts";
import type { Endpoint } from "./endpoint.ts";
import { listensFor, messageOf } from "./messages.ts";

const TYPE = "webhook.disabled";

/** Tells an endpoint's owner that it was disabled: at their other endpoints and, for a player, in their feed. */
export function disabledNotice(env: Env, { id: webhookId, owner, disabledAt = 0 }: Endpoint): Destination {
  return {
    name: "owner",
    upTo: disabledAt,
    async send() {
      const at = iso(disabledAt);
      if (isPlayer(owner))
        await playerActor(env, owner.slice("player:".length)).announce({ type: TYPE, at, webhookId });
      const message = messageOf(`${webhookId}:${at}`, { type: TYPE, timestamp: at, data: { sequence: 1, webhookId } });
      const endpoints = await findSubscribers(env, DEFAULT_REGION, [{ owners: [owner], at: disabledAt }]);
      const others = endpoints.filter((each) => each.id !== webhookId && listensFor(each, TYPE));
      await Promise.all(others.map(({ id }) => sendToEndpoint(env, id, [message])));
    },
  };
}
