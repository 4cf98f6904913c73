// The messages of a match's WebSocket.
import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { type MatchView, type MatchViewOf, matchViewSchema } from "./matches.ts";
import { commitmentBody, inputBody, moveBody, ordinalSchema } from "./moves.ts";
import { type Output, perGames } from "./per-games.ts";
import { problemSchema } from "./problems.ts";

export const frameIdSchema = z
  .union([z.string().max(100), z.number()])
  .describe("Any id that you choose. The `ack` or `error` for this frame repeats it.");

const id = frameIdSchema.optional();

export const authFrameSchema = z.object({ type: z.literal("auth"), id, token: z.string() });

const seen = z
  .int()
  .describe("For a match with `evenDelay`: the `version` of the newest view that this socket has had.");

/** What an input may say for the measuring of its round trip. */
export const seenFields = z.object({
  seen: seen.optional(),
  seenMsAgo: z.number().min(0).optional().describe("How long ago that view arrived. 0 by default."),
});

export const seenFrameSchema = z.object({ type: z.literal("seen"), id, seen });

export const clientFrameSchema = z
  .union([
    authFrameSchema,
    z.object({ type: z.literal("commitment"), id, step: ordinalSchema, ...commitmentBody.shape }),
    z.object({ type: z.literal("move"), id, step: ordinalSchema, ...moveBody.shape }),
    z.object({
      type: z.literal("input"),
      id,
      step: ordinalSchema,
      seq: z.int(),
      ...inputBody.shape,
      ...seenFields.shape,
    }),
    seenFrameSchema,
  ])
  .meta({ id: "ClientFrame", description: "You can also send the plain text `ping`, which is answered with `pong`." });

export const serverFrameSchema = perGames((games) =>
  z
    .union([
      z.object({ type: z.literal("view"), view: matchViewSchema(games) }),
      z.object({ type: z.literal("ack"), id: frameIdSchema.nullable() }),
      z.object({ type: z.literal("error"), id: frameIdSchema.nullable(), problem: problemSchema }),
    ])
    .meta({ id: "ServerFrame" }),
);

export type FrameId = z.infer<typeof frameIdSchema> | null;
export type SeenFrame = z.infer<typeof seenFrameSchema>;
export type ClientFrame = Exclude<z.infer<typeof clientFrameSchema>, SeenFrame>;
export type ServerFrameOf<G extends Game> =
  { type: "view"; view: MatchViewOf<G> } | Exclude<Output<typeof serverFrameSchema>, { type: "view" }>;
export type ServerFrame = ServerFrameOf<Game> | { type: "view"; view: MatchView };
