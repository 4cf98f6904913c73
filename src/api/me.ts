import { z } from "zod";
import { matchSummarySchema } from "./matches.ts";
import { profileSchema } from "./players.ts";

export const meSchema = z
  .object({
    ...profileSchema.shape,
    ticket: z.null(),
    matches: z.array(matchSummarySchema).describe("Unfinished ones and invitations, newest first."),
  })
  .meta({ id: "Me" });

export type Me = z.infer<typeof meSchema>;
