import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { resultSchema } from "../rules/referee/view.ts";
import { seasonField } from "./brackets.ts";
import { numberInUrl } from "./common.ts";

export const FEED_LIMITS = {
  eventsKept: 100,
  /** Longer than a match's `wait`, since a feed is mostly idle. Many gateways cut a request off at 60 s. */
  waitSeconds: 55,
  /** Sockets and long polls together. */
  listeners: 8,
  /** A match announces turns and near deadlines only if its `stepSeconds` is at least this. */
  slowStepSeconds: 120,
} as const;

export const FEED_EVENT_TYPES = [
  "invited",
  "tournament.call",
  "match.started",
  "your-turn",
  "deadline-near",
  "match.finished",
  "match.aborted",
  "match.voided",
  "rating.changed",
  "inventory.changed",
  "webhook.disabled",
] as const;

export const feedEventSchema = z
  .object({
    type: z.enum(FEED_EVENT_TYPES).describe("Ignore a type that you do not know."),
    at: timeSchema,
    matchId: z.string().optional(),
    tournamentId: z.string().optional(),
    deadline: timeSchema.optional().describe("When the time to join, or to move, runs out."),
    result: resultSchema.optional().describe("For match.finished."),
    won: z.boolean().optional().describe("For match.finished. False for a draw."),
    rating: z
      .object({ bracket: z.string(), season: seasonField, before: z.number(), after: z.number() })
      .optional()
      .describe("For rating.changed, which follows a rated match's result and its void."),
    grantNumber: z.int().optional().describe("For inventory.changed: the entry in your ledger of grants."),
    webhookId: z.string().optional().describe("For webhook.disabled."),
  })
  .meta({ id: "PlayerEvent" });

const cursorSchema = z.string().regex(/^\d{1,15}$/, "Expected the `next` value of an earlier reply");

export const feedPageSchema = z
  .object({
    items: z.array(feedEventSchema).describe("Oldest first."),
    next: z.string().describe("Pass this as `after` to get the events that follow."),
    missed: z.boolean().describe("True if some events after your cursor are no longer kept. Read your matches again."),
  })
  .meta({ id: "PlayerEventPage" });

export const feedSocketQuery = z.object({
  after: cursorSchema.optional().describe("The `next` of an earlier reply. Without it, the feed starts from now."),
});

export const feedQuery = feedSocketQuery.extend({
  wait: numberInUrl(z.number().min(0).max(FEED_LIMITS.waitSeconds))
    .optional()
    .describe("With `after`: how many seconds to wait for an event, if there is none yet."),
});

/** The one frame that an app sends. Events that it acknowledges within 3 s are not pushed to the player's devices. */
export const feedAckSchema = z.strictObject({ type: z.literal("ack"), next: cursorSchema });

/** A browser cannot set a socket's headers, so it offers two subprotocols: this one, and its token with the prefix. */
export const FEED_PROTOCOL = "tiltyard.events";
export const TOKEN_PROTOCOL_PREFIX = "bearer.";

export type FeedEvent = z.infer<typeof feedEventSchema>;
export type FeedPage = z.infer<typeof feedPageSchema>;
