import { z } from "zod";
import type { GameCatalog } from "../rules/game/catalog.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { anySeatSchema, byAnySeatSchema } from "../rules/game/seats.ts";
import { ORIGINS } from "../rules/referee/match.ts";
import { resultSchema, stepSchema, teamsField } from "../rules/referee/view.ts";
import { ladderPlaceSchema, seasonField } from "./brackets.ts";
import { LIMITS } from "./limits.ts";
import { metadataSchema } from "./matches.ts";
import { type PerGames, perGames } from "./per-games.ts";
import { pairingSchema, standingSchema } from "./tournaments.ts";
import { refundSchema } from "./voids.ts";

const sequence = z
  .int()
  .describe("The event's position in its match or tournament, from 1. Deliveries can arrive out of order.");
const refs = z
  .record(z.string(), z.string())
  .optional()
  .describe("Each entrant's `ref`, by player id. Sent only to the organizer's endpoints.");

const externalIds = z
  .record(z.string(), z.string())
  .optional()
  .describe("The external ids of your key's players, by player id. Sent only to that key's endpoints.");

const matchEventData = z.object({
  sequence,
  matchId: z.string(),
  players: byAnySeatSchema(z.string().nullable()),
  teams: teamsField,
  game: z.string(),
  ruleset: z.string(),
  origin: z.enum(ORIGINS),
  rated: z.boolean(),
  ladder: ladderPlaceSchema.optional(),
  metadata: metadataSchema.optional().describe("As given by whoever made the match, who may be a player."),
  tournamentId: z.string().optional(),
  refs,
  externalIds,
});

const tournamentEventData = z.object({ sequence, tournamentId: z.string(), refs });

/** The events that the games define. If two games use the same event type, its schema is the union of both. */
function gameEventSchemas({ current }: GameCatalog): Record<string, z.ZodType> {
  const schemas: Record<string, z.ZodType> = {};
  for (const [type, { summary, schema }] of current.flatMap((game) => Object.entries(game.events))) {
    const data = matchEventData.extend(schema.shape);
    schemas[type] = (schemas[type]?.or(data) ?? data).describe(summary);
  }
  return schemas;
}

/** The schema of each event's `data`, by event type. */
export const eventSchemas: PerGames<Record<string, z.ZodType>> = perGames((games) => ({
  "match.created": matchEventData.describe("A match was created."),
  "match.started": matchEventData.describe("Every player has joined."),
  "step.opened": matchEventData
    .extend({
      step: stepSchema,
      todo: z.string(),
      awaiting: z.array(z.string()).describe("The ids of the players to notify."),
    })
    .describe("A step has opened, or its reveals are due."),
  "seat.left": matchEventData
    .extend({ seat: anySeatSchema, reason: z.string().describe("`resignation`, `timeout` or `no-show`.") })
    .describe("A seat has left a match with teams."),
  ...gameEventSchemas(games),
  "match.finished": matchEventData.extend({ result: resultSchema }).describe("A match has its result."),
  "match.aborted": matchEventData.extend({ abortReason: z.string() }).describe("A match ended without a result."),
  "rating.changed": matchEventData
    .extend({
      playerId: z.string(),
      bracket: z.string(),
      season: seasonField,
      before: z.number(),
      rating: z.number(),
      deviation: z.number(),
    })
    .describe("A rated match has changed one player's rating."),
  "match.voided": matchEventData
    .extend({ refunds: z.array(refundSchema) })
    .describe("The operator has voided a match, and taken back what it did to ratings."),
  "season.ended": z
    .object({ sequence, ladder: z.string(), season: z.int(), brackets: z.array(z.string()) })
    .describe("A ladder's season has ended. Matches that were paired in it still count in it when they finish."),
  "player.deleted": z
    .object({ sequence, playerId: z.string(), externalIds })
    .describe("A player's account was deleted. Delete what you hold about them."),
  "webhook.disabled": z
    .object({ sequence, webhookId: z.string() })
    .describe("Another of your endpoints was disabled, and gets no events until you resume it."),
  "tournament.started": tournamentEventData.describe("A tournament has started."),
  "pairing.ready": tournamentEventData
    .extend({ pairing: pairingSchema })
    .describe("A pairing has started, and its players should join their match."),
  "pairing.finished": tournamentEventData
    .extend({ pairing: pairingSchema })
    .describe("A pairing was decided, or a ruling changed its result."),
  "tournament.finished": tournamentEventData
    .extend({ standings: z.array(standingSchema) })
    .describe("A tournament has its final standings."),
  "tournament.cancelled": tournamentEventData.describe(
    "A tournament was cancelled, by its organizer or for lack of entrants.",
  ),
  "webhook.test": z.object({ sequence }).describe("Sent on request, whichever events the endpoint subscribes to."),
}));

export function envelopeSchema(type: string, data: z.ZodType): z.ZodType {
  return z.object({ type: z.literal(type), timestamp: timeSchema.describe("When the event happened."), data });
}

export interface WebhookEvent {
  type: string;
  timestamp: string;
  data: { sequence: number } & Record<string, unknown>;
}

/** The request body sent to an endpoint that has a `batchSize`. */
export interface WebhookBatch {
  type: "webhook.batch";
  timestamp: string;
  data: { events: (WebhookEvent & { id: string })[] };
}

const batchedEventSchema = z
  .object({
    id: z.string().describe("The `webhook-id` that the event would have if sent alone. Use it to ignore duplicates."),
    type: z.string(),
    timestamp: timeSchema.describe("When the event happened."),
    data: z.looseObject({ sequence }).describe("The same `data` as in the webhook of that type."),
  })
  .meta({ id: "BatchedEvent" });

export const batchSchema: z.ZodType<WebhookBatch> = z
  .object({
    type: z.literal("webhook.batch"),
    timestamp: timeSchema.describe("When the latest of its events happened."),
    data: z.object({ events: z.array(batchedEventSchema).min(1).max(LIMITS.webhookBatchEvents) }),
  })
  .meta({ id: "WebhookBatch" });
