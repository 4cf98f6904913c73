import { z } from "zod";
import { orNull } from "../rules/game/schemas.ts";
import { ticketSchema } from "./ladder.ts";
import { matchSummarySchema } from "./matches.ts";
import { profileSchema } from "./players.ts";

export const meSchema = z
  .object({
    ...profileSchema.shape,
    banned: z.boolean(),
    ticket: orNull(ticketSchema).describe("The one that is waiting, if any."),
    matches: z.array(matchSummarySchema).describe("Unfinished ones and invitations, newest first."),
  })
  .meta({ id: "Me" });

export type Me = z.infer<typeof meSchema>;
