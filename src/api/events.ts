import { z } from "zod";
import type { GameCatalog } from "../rules/game/catalog.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { bySeatSchema } from "../rules/game/seats.ts";
import { resultSchema, stepSchema } from "../rules/referee/view.ts";
import { LIMITS } from "./limits.ts";
import { type PerGames, perGames } from "./per-games.ts";
import { pairingSchema, standingSchema } from "./tournaments.ts";

const sequence = z
  .int()
  .describe("The order within the match or tournament, from 1. Deliveries can overtake one another.");
const refs = z.record(z.string(), z.string()).optional().describe("By player id, for the organizer's own endpoints.");

const ofMatch = z.object({
  sequence,
  matchId: z.string(),
  players: bySeatSchema(z.string().nullable()),
  tournamentId: z.string().optional(),
  refs,
});

const ofTournament = z.object({ sequence, tournamentId: z.string(), refs });

/** Two games may both have an event of one type, each with its own data. */
function ofGames({ current }: GameCatalog): Record<string, z.ZodType> {
  const schemas: Record<string, z.ZodType> = {};
  for (const [type, { summary, schema }] of current.flatMap((game) => Object.entries(game.events))) {
    const data = ofMatch.extend(schema.shape);
    schemas[type] = (schemas[type]?.or(data) ?? data).describe(summary);
  }
  return schemas;
}

/** The `data` of each event. */
export const eventSchemas: PerGames<Record<string, z.ZodType>> = perGames((games) => ({
  "match.created": ofMatch.describe("A match was made."),
  "match.started": ofMatch.describe("Both players have joined."),
  "step.opened": ofMatch
    .extend({
      step: stepSchema,
      todo: z.string(),
      awaiting: z.array(z.string()).describe("The ids of the players to notify."),
    })
    .describe("A step has opened, or its reveals are due."),
  ...ofGames(games),
  "match.finished": ofMatch.extend({ result: resultSchema }).describe("A match has its result."),
  "match.aborted": ofMatch.extend({ abortReason: z.string() }).describe("A match ended without a result."),
  "tournament.started": ofTournament.describe("A tournament has started."),
  "pairing.ready": ofTournament
    .extend({ pairing: pairingSchema })
    .describe("A pairing's players are called to their match."),
  "pairing.finished": ofTournament
    .extend({ pairing: pairingSchema })
    .describe("A pairing is decided, or decided anew by a ruling."),
  "tournament.finished": ofTournament
    .extend({ standings: z.array(standingSchema) })
    .describe("A tournament has its final standings."),
  "tournament.cancelled": ofTournament.describe(
    "A tournament was cancelled, by its organizer or for lack of entrants.",
  ),
  "webhook.test": z.object({ sequence }).describe("Sent on request, whatever the endpoint listens for."),
}));

export function envelopeSchema(type: string, data: z.ZodType): z.ZodType {
  return z.object({ type: z.literal(type), timestamp: timeSchema.describe("When it happened."), data });
}

export interface WebhookEvent {
  type: string;
  timestamp: string;
  data: { sequence: number } & Record<string, unknown>;
}

/** What an endpoint with a `batchSize` is sent. */
export interface WebhookBatch {
  type: "webhook.batch";
  timestamp: string;
  data: { events: (WebhookEvent & { id: string })[] };
}

const batchedEventSchema = z
  .object({
    id: z.string().describe("The webhook-id that it would have if sent alone. Ignore an event whose id you have seen."),
    type: z.string(),
    timestamp: timeSchema.describe("When it happened."),
    data: z.looseObject({ sequence }).describe("As described for the webhook of that type."),
  })
  .meta({ id: "BatchedEvent" });

export const batchSchema: z.ZodType<WebhookBatch> = z
  .object({
    type: z.literal("webhook.batch"),
    timestamp: timeSchema.describe("When the latest of its events happened."),
    data: z.object({ events: z.array(batchedEventSchema).min(1).max(LIMITS.webhookBatchEvents) }),
  })
  .meta({ id: "WebhookBatch" });
