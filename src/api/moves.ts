import { z } from "zod";
import type { Submission } from "../rules/referee/match.ts";
import { LIMITS } from "./limits.ts";
import { type Refusal, validate } from "./problems.ts";

export const ordinalSchema: z.ZodInt = z.int().min(1).max(1_000_000);

const move = z.string().max(LIMITS.moveCharacters);
const salt = z.string().regex(/^[0-9a-fA-F]{32,128}$/, "Must be 32 to 128 hex digits");
const EXAMPLE = { move: "fast/coup-fort", salt: "000102030405060708090a0b0c0d0e0f" };

export const commitmentBody = z
  .object({
    commitment: z
      .string()
      .regex(/^[0-9a-fA-F]{64}$/, "Must be a SHA-256 in hex: 64 digits")
      .describe("SHA-256 of tiltyard:1|MATCH_ID|STEP_NUMBER|SEAT|MOVE|SALT"),
    move: move.optional().describe("For escrow, send the move and its salt. The server then reveals for you."),
    salt: salt.optional(),
  })
  .superRefine((body, context) => {
    if ((body.move === undefined) === (body.salt === undefined)) return;
    const path = [body.move === undefined ? "move" : "salt"];
    context.addIssue({ code: "custom", path, message: "Escrow needs both the move and its salt" });
  })
  .meta({ example: { commitment: "9f".repeat(32), ...EXAMPLE } });

export const moveBody = z
  .object({ move, salt: salt.optional().describe("Required in a sealed step.") })
  .meta({ example: EXAMPLE });

export const inputBody = z.object({ move }).meta({ example: { move: "stop" } });

/** A move that fails validation. It is still sent to the match, because a 403, 404 or 409 takes priority over a 422. */
export interface InvalidSubmission {
  type: Submission["type"];
  step: number | null;
  refusal: Refusal;
}

const SUBMISSIONS: Record<Submission["type"], z.ZodType<Submission>> = {
  commitment: commitmentBody.safeExtend({ step: ordinalSchema }).transform(({ step, commitment, move, salt }) => ({
    type: "commitment" as const,
    step,
    commitment: commitment.toLowerCase(),
    ...(move !== undefined && salt !== undefined && { opening: { move, salt } }),
  })),
  move: moveBody.extend({ step: ordinalSchema }).transform((fields) => ({ type: "move" as const, ...fields })),
  input: inputBody
    .extend({ step: ordinalSchema, seq: z.int().min(0) })
    .transform((fields) => ({ type: "input" as const, ...fields })),
};

/** Parses a move from an HTTP request or a socket frame. */
export function readSubmission(
  type: Submission["type"],
  fields: Record<string, unknown>,
): Submission | InvalidSubmission {
  const parsed = validate(SUBMISSIONS[type], fields);
  return parsed.ok
    ? parsed.value
    : { type, step: ordinalSchema.safeParse(fields.step).data ?? null, refusal: parsed.refusal };
}
