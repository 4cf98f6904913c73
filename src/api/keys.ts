import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { labelSchema } from "./common.ts";
import { nameSchema, refreshBody, signUpBody } from "./players.ts";

const SCOPES = ["matches", "tournaments", "webhooks", "players"] as const;
export type Scope = (typeof SCOPES)[number];

export const keyBody = z
  .strictObject({ name: labelSchema(80), scopes: z.array(z.enum(SCOPES)).min(1).max(20) })
  .meta({ example: { name: "Spring league", scopes: ["tournaments", "webhooks"] } });

export const rotationBody = z
  .strictObject({
    overlapSeconds: z.int().min(0).max(604_800).default(86_400).describe("How long the old secret stays valid."),
  })
  .meta({ example: { overlapSeconds: 3600 } });

export const keySchema = z
  .object({
    id: z.string(),
    name: z.string(),
    scopes: z.array(z.enum(SCOPES)),
    createdAt: timeSchema,
    lastUsedAt: timeSchema.nullable().describe("Accurate to a minute."),
    revokedAt: timeSchema.nullable(),
  })
  .meta({ id: "ApiKey" });

export const newKeySchema = z
  .object({ ...keySchema.shape, key: z.string().describe("The secret. It cannot be read again later.") })
  .meta({ id: "NewApiKey" });

export const externalSignInBody = z
  .strictObject({
    ...signUpBody.shape,
    name: nameSchema.optional().describe("Required for a new player. Any other keeps their name if it is left out."),
    refreshToken: refreshBody.shape.refreshToken.optional().describe("A guest's refresh token, to adopt that guest."),
  })
  .meta({ example: { name: "Bradamante" } });

export type ExternalSignIn = z.infer<typeof externalSignInBody>;
export type KeyRequest = z.infer<typeof keyBody>;
export type ApiKey = z.infer<typeof keySchema>;
export type NewApiKey = z.infer<typeof newKeySchema>;
