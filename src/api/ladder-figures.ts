import { z } from "zod";
import { numberInUrl } from "./common.ts";

export const FIGURE_LIMITS = { playersSampled: 500, matchesPerPlayer: 1000, playersAtOnce: 50 } as const;

export const figuresQuery = z.object({
  season: numberInUrl(z.int().min(1)).optional().describe("By default, the current season."),
});

const usageSchema = z
  .object({
    id: z.string(),
    uses: z.int(),
    useRate: z.number().describe("Its share of the uses in its list, from 0 to 1."),
    winRate: z.number().describe("The share of its uses that were by the match's winner. A draw counts as half."),
  })
  .meta({ id: "Usage" });

export const figuresSchema = z
  .object({
    ladder: z.string(),
    season: z.int(),
    matches: z.int().describe("Rated matches with a result, except voided ones."),
    players: z.int().describe("Those who have a rating in this season."),
    activePlayers: z
      .object({ day: z.int(), week: z.int() })
      .describe("Those who finished one of its matches in the last 24 hours, and the last 7 days."),
    sample: z
      .object({ players: z.int(), sides: z.int().describe("A match has two sides, one for each player.") })
      .describe("What the remaining fields were counted from. On a small ladder it is everything."),
    days: z
      .array(z.object({ day: z.iso.date(), matches: z.number(), players: z.number() }))
      .describe("By UTC day, oldest first. They are scaled up from the sample."),
    waits: z.object({
      meanSeconds: z.number().nullable().describe("From taking a ticket to being paired."),
      steps: z.array(z.object({ fromSeconds: z.int(), count: z.int() })).describe("Each goes up to the next."),
    }),
    seats: z.array(usageSchema),
    archetypes: z.array(usageSchema),
    moves: z.array(z.object({ kind: z.string(), items: z.array(usageSchema) })),
  })
  .meta({ id: "LadderFigures" });

export type Usage = z.infer<typeof usageSchema>;
export type LadderFigures = z.infer<typeof figuresSchema>;
