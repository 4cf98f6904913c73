import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { bracketsOf } from "../rules/ladder/brackets.ts";
import { perGames } from "./per-games.ts";

/** The ids of the brackets that any of these games has. `instanceof Match` makes `G` any, and then this is any too. */
export type BracketOf<G extends Game> = unknown extends G
  ? G["id"]
  : G extends { gear: { brackets: readonly { id: infer Id extends string }[] } }
    ? "normalized" | Id
    : string extends G["id"]
      ? string
      : "normalized";

export const bracketSchema = perGames(({ ladderGame }) => z.enum(bracketsOf(ladderGame)));
