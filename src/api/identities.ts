import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { nameSchema, signUpBody } from "./players.ts";

export const IDENTITY_LIMITS = {
  perPlayer: 10,
  tokenCharacters: 12_000,
  nonceCharacters: 500,
  /** OpenID Connect's own limit. */
  subjectCharacters: 255,
} as const;

export const identitySignInBody = z
  .strictObject({
    idToken: z.string().trim().min(1).max(IDENTITY_LIMITS.tokenCharacters).describe("An OpenID Connect ID token."),
    nonce: z
      .string()
      .min(1)
      .max(IDENTITY_LIMITS.nonceCharacters)
      .optional()
      .describe("Required if the token has a nonce, which must be this text or its SHA-256 in hex."),
    ...signUpBody.shape,
    name: nameSchema.optional().describe('Used only for a new player. Defaults to a name such as "Player 4821".'),
  })
  .meta({ example: { idToken: "eyJ…", nonce: "kq3Zr8w1Xb7TnV0e", name: "Bradamante" } });

export const identitySchema = z
  .object({
    id: z.string(),
    issuer: z.string(),
    subject: z.string().describe("The issuer's id for the account: the `sub` of its tokens."),
    createdAt: timeSchema,
  })
  .meta({ id: "Identity" });

export type IdentitySignIn = z.infer<typeof identitySignInBody>;
export type Identity = z.infer<typeof identitySchema>;
