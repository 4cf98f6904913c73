import { z } from "zod";

const WEEK_SECONDS = 604_800;

export const optionsSchema = z
  .object({
    escrow: z.boolean().describe("Whether a commitment may carry its move and salt."),
    stepSeconds: z.int().min(1).max(WEEK_SECONDS).describe("The time to commit, to reveal, or to make an open move."),
    reserveSeconds: z.int().min(0).max(WEEK_SECONDS).describe("Each seat's extra time for the whole match."),
    joinSeconds: z
      .int()
      .min(1)
      .max(WEEK_SECONDS)
      .describe("The time for the first step of a challenge or tournament match, and for joining a tournament match."),
    evenDelay: z
      .boolean()
      .optional()
      .describe(
        "Whether the inputs of a live step are held back so that every seat has the same delay. By default they are not.",
      ),
  })
  .meta({ id: "MatchOptions" });

export type Options = z.infer<typeof optionsSchema>;

export const DEFAULT_OPTIONS: Options = { escrow: true, stepSeconds: 30, reserveSeconds: 0, joinSeconds: 300 };
