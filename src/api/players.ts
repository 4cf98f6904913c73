import { z } from "zod";
import { type Level, levelOf } from "../rules/game/bot-levels.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { CHARGES, PATTERNS, TINCTURES, type Tincture } from "../rules/heraldry.ts";
import { REGIONS } from "../rules/regions.ts";
import { seasonField } from "./brackets.ts";
import { labelSchema } from "./common.ts";
import { LIMITS } from "./limits.ts";
import { PLACEHOLDER_NAME, passesForPlaceholder } from "./names.ts";

const tincture = z.enum(Object.keys(TINCTURES) as Tincture[]);

const armsSchema = z
  .strictObject({
    field: tincture,
    pattern: z.enum(PATTERNS).optional(),
    patternTincture: tincture.optional(),
    charge: z.enum(CHARGES).optional(),
    chargeTincture: tincture.optional(),
  })
  .meta({ id: "Arms" });

const cosmeticsSchema = z
  .strictObject({ caparison: armsSchema.optional(), pennon: armsSchema.optional(), tabard: armsSchema.optional() })
  .meta({ id: "Cosmetics" });

export const nameSchema: z.ZodString = labelSchema(LIMITS.nameCharacters)
  .refine((name) => !passesForPlaceholder(name), `Looks like "${PLACEHOLDER_NAME}", which stands for a deleted player`)
  .meta({ minLength: 1, maxLength: LIMITS.nameCharacters });

/** What other players see of a player: id, name and cosmetics. */
export const cardSchema = z
  .object({ id: z.string(), name: z.string(), cosmetics: cosmeticsSchema })
  .meta({ id: "PlayerCard" });

export const regionSchema = z.enum(REGIONS);
export const regionField = regionSchema
  .optional()
  .describe("Your region. Defaults to the region that the request comes from.");

export const ratingSchema = z
  .object({
    rating: z.number().describe("The Glicko-2 rating. Round it for display."),
    deviation: z.number().describe("The rating deviation after the player's last match."),
    played: z.int(),
    provisional: z.boolean().describe("True if the deviation is above 110."),
    season: seasonField,
  })
  .meta({ id: "Rating" });

export const profileSchema = cardSchema
  .extend({
    createdAt: timeSchema,
    ratings: z
      .record(z.string(), ratingSchema.optional())
      .describe("By bracket, from the latest season in which the player had a rated match there."),
  })
  .meta({ id: "Profile" });

export const signUpBody = z
  .strictObject({ name: nameSchema, cosmetics: cosmeticsSchema.optional(), region: regionField })
  .meta({ example: { name: "Bradamante", cosmetics: { caparison: { field: "azure", charge: "lion" } } } });

export const profileChangeBody = z
  .strictObject({
    name: nameSchema.optional(),
    cosmetics: cosmeticsSchema.optional().describe("Replaces all of the player's cosmetics."),
  })
  .meta({ example: { name: "The Green Knight" } });

export const refreshBody = z
  .strictObject({ refreshToken: z.string().max(300) })
  .meta({ example: { refreshToken: "tyr_…" } });

export const tokenSchema = z
  .object({
    token: z.string(),
    expiresAt: timeSchema,
    expiresIn: z.int().describe("Seconds until the token expires. Use this if the device's clock may be wrong."),
  })
  .meta({ id: "Token" });

export const signInSchema = z
  .object({
    player: profileSchema,
    ...tokenSchema.shape,
    refreshToken: z.string().describe("Keep it safe: it is the only way back into a guest's account."),
  })
  .meta({ id: "SignIn" });

export const heraldrySchema = z.object({
  cosmetics: z.array(z.string()),
  tinctures: z.record(z.string(), z.string()).describe("Each tincture's name, with its colour in hex."),
  patterns: z.array(z.string()),
  charges: z.array(z.string()),
});

export type Cosmetics = z.infer<typeof cosmeticsSchema>;
export type Card = z.infer<typeof cardSchema>;
export type PublicRating = z.infer<typeof ratingSchema>;
export type Profile = z.infer<typeof profileSchema>;
export type SignUp = z.infer<typeof signUpBody>;
export type ProfileChange = z.infer<typeof profileChangeBody>;
export type Token = z.infer<typeof tokenSchema>;
export type SignIn = z.infer<typeof signInSchema>;

function botCard(name: string, arms: z.infer<typeof armsSchema>): Omit<Card, "id"> {
  return { name, cosmetics: { caparison: arms, pennon: arms, tabard: arms } };
}

const BOT_CARDS: Record<Level, Omit<Card, "id">> = {
  novice: botCard("Novice bot", { field: "vert", charge: "rose", chargeTincture: "argent" }),
  nash: botCard("Nash bot", { field: "argent", pattern: "chequy", patternTincture: "azure" }),
  reader: botCard("Reader bot", { field: "purpure", charge: "crescent", chargeTincture: "or" }),
  boss: botCard("Boss bot", { field: "sable", charge: "eagle", chargeTincture: "or" }),
};

/** The card of a bot, or of a player who is deleted or whose name cannot be read at the moment. */
export function placeholderCard(id: string): Card {
  const level = levelOf(id);
  return level ? { id, ...BOT_CARDS[level] } : { id, name: PLACEHOLDER_NAME, cosmetics: {} };
}
