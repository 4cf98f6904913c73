import { Buffer } from "node:buffer";
import type { WebhookBatch } from "../../api/events.ts";
import { LIMITS } from "../../api/limits.ts";
import { hashOf } from "../../platform/secrets.ts";
import type { WebhookMessage } from "./messages.ts";

/** At least the bytes that the envelope adds to a batch, and that the `id` field adds to an event besides the id. */
const OVERHEAD = { batch: 100, event: 10 };

/** How many of the first messages go in one batch, and whether it is full. One that is too large goes alone. */
export function measureBatch(messages: WebhookMessage[], batchSize: number): { count: number; isFull: boolean } {
  let bytes = OVERHEAD.batch;
  for (const [i, { id, body }] of messages.entries()) {
    bytes += Buffer.byteLength(body) + id.length + OVERHEAD.event;
    if (bytes > LIMITS.webhookBatchBytes) return { count: Math.max(1, i), isFull: true };
    if (i + 1 === batchSize) return { count: batchSize, isFull: true };
  }
  return { count: messages.length, isFull: false };
}

/** The same events in the same order always give the same id and body. */
export function batchOf(messages: WebhookMessage[]): Pick<WebhookMessage, "id" | "body"> {
  const events = messages.map(({ id, body }) => ({ id, ...JSON.parse(body) }));
  const timestamp = events.map((event) => event.timestamp).sort()[events.length - 1];
  const batch: WebhookBatch = { type: "webhook.batch", timestamp, data: { events } };
  return { id: `batch_${hashOf(messages.map(({ id }) => id).join()).slice(0, 32)}`, body: JSON.stringify(batch) };
}
