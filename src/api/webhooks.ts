import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { pageQuery } from "./common.ts";
import { eventSchemas } from "./events.ts";
import { LIMITS } from "./limits.ts";
import { type Output, perGames } from "./per-games.ts";

const url = z.string().max(2000);
const batchSize = z.int().min(2).max(LIMITS.webhookBatchEvents);

export const webhookBody = perGames((games) =>
  z
    .strictObject({
      url,
      events: z
        .array(z.enum(Object.keys(eventSchemas(games))))
        .min(1)
        .max(50)
        .optional()
        .describe("The event types to subscribe to. Defaults to all."),
      batchSize: batchSize
        .optional()
        .describe("Sends events in a `webhook.batch` of up to this many. By default each event is sent alone."),
    })
    .meta({ example: { url: "https://example.com/tiltyard", events: ["match.started", "match.finished"] } }),
);

export const webhookChangeBody = z
  .strictObject({
    url: url.optional(),
    status: z.enum(["active", "paused"]).optional().describe("Setting `active` also re-enables a disabled endpoint."),
    batchSize: batchSize.nullable().optional().describe("Null turns batches off."),
  })
  .meta({ example: { status: "paused" } });

export const webhookSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    events: z.array(z.string()).nullable().describe("The subscribed event types, or null for all."),
    status: z
      .enum(["active", "paused", "disabled"])
      .describe("A paused endpoint queues new events. A disabled endpoint discards them."),
    disabledReason: z.enum(["gone", "dead"]).nullable(),
    backlog: z.int().describe("The number of pending deliveries."),
    dropped: z.int().describe("The total number of deliveries dropped because the backlog was full."),
    createdAt: timeSchema,
    batchSize: z.int().optional().describe("The maximum number of events in a request. Absent if each is sent alone."),
  })
  .meta({ id: "Webhook" });

export const newWebhookSchema = z
  .object({
    ...webhookSchema.shape,
    secret: z.string().describe("The Standard Webhooks signing secret. It cannot be read again later."),
  })
  .meta({ id: "NewWebhook" });

const attemptSchema = z.object({
  at: timeSchema,
  status: z.int().nullable().describe("The HTTP status from the receiver. The response body is never read."),
  error: z.enum(["timeout", "unreachable"]).nullable(),
});

const deliveryStatus = z.enum(["pending", "delivered", "failed", "dropped"]);

export const deliverySchema = z
  .object({
    id: z.string().describe("The `webhook-id` header or, in a batch, the event's `id`."),
    type: z.string(),
    status: deliveryStatus,
    createdAt: timeSchema,
    nextAttemptAt: timeSchema.nullable().describe("Null unless the delivery is pending and its endpoint is active."),
    attemptCount: z.int(),
    attempts: z.array(attemptSchema).describe("The latest 20, oldest first."),
  })
  .meta({ id: "Delivery" });

export const deliveriesQuery = pageQuery.extend({ status: deliveryStatus.optional() });

export type WebhookRequest = Output<typeof webhookBody>;
export type WebhookChange = z.infer<typeof webhookChangeBody>;
export type Webhook = z.infer<typeof webhookSchema>;
export type NewWebhook = z.infer<typeof newWebhookSchema>;
export type DeliveriesQuery = z.infer<typeof deliveriesQuery>;
export type Attempt = z.infer<typeof attemptSchema>;
export type Delivery = z.infer<typeof deliverySchema>;
