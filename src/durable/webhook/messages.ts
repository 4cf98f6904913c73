import type { WebhookEvent } from "../../api/events.ts";
import { hashOf } from "../../platform/secrets.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { WebhookMessage } from "./deliveries.ts";

/** How many an outbox hands to an endpoint in one call. */
export const MESSAGES_PER_CALL = 100;

export function listensFor({ events }: Subscriber, type: string): boolean {
  return events === null || events.includes(type);
}

/** The id follows from the source and the sequence, so an event sent twice is known for a repeat. */
export function messageOf(sourceId: string, event: WebhookEvent): WebhookMessage {
  return {
    id: `msg_${hashOf(`${sourceId}:${event.data.sequence}`).slice(0, 32)}`,
    type: event.type,
    body: JSON.stringify(event),
  };
}

export function withSubscribers<T extends Subscriber>(known: T[], more: T[]): T[] {
  return [...new Map([...more, ...known].map((each) => [each.id, each])).values()];
}
