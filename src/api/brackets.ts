import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";

/**
 * The brackets of the `normalized` and `geared` ladders of these games. Other ladders' brackets are any string. If `G` is
 * `any`, as it is after `instanceof Match`, the result is `any` too.
 */
export type BracketOf<G extends Game> = unknown extends G
  ? G["id"]
  : G extends { gear: { brackets: readonly { id: infer Id extends string }[] } }
    ? "normalized" | Id
    : string extends G["id"]
      ? string
      : "normalized";

export const bracketSchema = z.string().describe("One of a ladder's `brackets`.");

export const ladderPlaceSchema = z
  .object({ id: z.string(), bracket: bracketSchema, season: z.int().describe("The season in which it was paired.") })
  .meta({ id: "LadderPlace" });

/** For a rating or a change of one. */
export const seasonField = z.int().optional().describe("Left out for a ladder's first season.");
