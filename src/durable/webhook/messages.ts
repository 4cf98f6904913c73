import type { WebhookEvent } from "../../api/events.ts";
import { hashOf } from "../../platform/secrets.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Letter } from "./deliveries.ts";

/** How many an outbox hands to an endpoint in one call. */
export const LETTERS_AT_ONCE = 100;

export function listensFor({ events }: Subscriber, type: string): boolean {
  return events === null || events.includes(type);
}

/** The id follows from the source and the sequence, so an event sent twice is known for a repeat. */
export function letterOf(sourceId: string, event: WebhookEvent): Letter {
  return {
    id: `msg_${hashOf(`${sourceId}:${event.data.sequence}`).slice(0, 32)}`,
    type: event.type,
    body: JSON.stringify(event),
  };
}

export function withSubscribers<T extends Subscriber>(known: T[], more: T[]): T[] {
  return [...new Map([...more, ...known].map((each) => [each.id, each])).values()];
}
