import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { Ladder } from "../../rules/ladder/ladders.ts";
import { findStudioWebhooks } from "../../store/webhooks.ts";
import type { Destination } from "../base/outbox.ts";
import { sendToEndpoint } from "../webhook/client.ts";
import { listensFor, messageOf } from "../webhook/messages.ts";

const EVENT = "season.ended";

/** Sends `season.ended` for each of a ladder's seasons in turn. The cursor is the number of the last one sent. */
export function seasonEventsDestination(env: Env, { id, brackets, season, seasons }: Ladder): Destination {
  return {
    name: `seasons:${id}`,
    upTo: season.number - 1,
    async send(after) {
      const ended = after + 1;
      const endedAt = seasons[ended]?.startsAt as number;
      const data = { sequence: ended, ladder: id, season: ended, brackets };
      const message = messageOf(`ladder:${id}`, { type: EVENT, timestamp: iso(endedAt), data });
      const endpoints = (await findStudioWebhooks(env.DB)).filter(
        (endpoint) => endpoint.createdAt <= endedAt && listensFor(endpoint, EVENT),
      );
      await Promise.all(endpoints.map((endpoint) => sendToEndpoint(env, endpoint.id, [message])));
      return ended;
    },
  };
}
