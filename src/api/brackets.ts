import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { bracketsOf } from "../rules/ladder/brackets.ts";
import { perGames } from "./per-games.ts";

/** The bracket ids of these games. If `G` is `any`, as it is after `instanceof Match`, the result is `any` too. */
export type BracketOf<G extends Game> = unknown extends G
  ? G["id"]
  : G extends { gear: { brackets: readonly { id: infer Id extends string }[] } }
    ? "normalized" | Id
    : string extends G["id"]
      ? string
      : "normalized";

export const bracketSchema = perGames(({ ladderGame }) => z.enum(bracketsOf(ladderGame)));
