import { z } from "zod";
import { orNull, timeSchema } from "../rules/game/schemas.ts";
import { pageQuery } from "./common.ts";
import { banSchema } from "./moderation.ts";
import { cardSchema } from "./players.ts";

export const playerSearchQuery = pageQuery.extend({
  q: z.string().trim().min(1).max(100).describe("A player's id, or the start of a name. Case is ignored for A to Z."),
});

export const foundPlayerSchema = z
  .object({
    player: cardSchema,
    createdAt: timeSchema,
    keyId: z.string().nullable().describe("The API key that the player belongs to."),
    ban: orNull(banSchema),
    nameLocked: z.boolean(),
  })
  .meta({ id: "FoundPlayer" });

export type FoundPlayer = z.infer<typeof foundPlayerSchema>;
