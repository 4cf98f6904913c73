import type { WebhookEvent } from "../../api/events.ts";
import { hashOf } from "../../platform/secrets.ts";
import type { Subscriber } from "../../store/webhooks.ts";

/** An event as it is sent. The body is one line of JSON, and is stored so that every attempt has the same bytes. */
export interface WebhookMessage {
  id: string;
  type: string;
  body: string;
  /** Limits how far back an endpoint looks for a repeat. Without it, it looks at everything that it keeps. */
  happenedAt?: number;
}

/** How many an outbox hands to an endpoint in one call. */
export const MESSAGES_PER_CALL = 100;

export function listensFor({ events }: Subscriber, type: string): boolean {
  return events === null || events.includes(type);
}

/** The id is derived from the source and the sequence, so an event that is sent twice has the same id. */
export function messageOf(sourceId: string, event: WebhookEvent): WebhookMessage {
  return {
    id: `msg_${hashOf(`${sourceId}:${event.data.sequence}`).slice(0, 32)}`,
    type: event.type,
    body: JSON.stringify(event),
    happenedAt: Date.parse(event.timestamp),
  };
}

/** A subscriber that is found again replaces the old copy, whose external ids may lack a player who joined since. */
export function withSubscribers<T extends Subscriber>(known: T[], more: T[]): T[] {
  return [...new Map([...known, ...more].map((each) => [each.id, each])).values()];
}
