import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { orNull } from "../rules/game/schemas.ts";
import { anySeatSchema, type ByAnySeat, byAnySeatSchema, bySeat, type TwoSeats } from "../rules/game/seats.ts";
import { resultSchema } from "../rules/referee/view.ts";
import { type GameStateOf, gameStateSchema, type LoadoutInputOf, loadoutField } from "./games.ts";
import { LIMITS } from "./limits.ts";
import { matchOptionsBody } from "./matches.ts";
import { type Input, type Output, perGames } from "./per-games.ts";

const move = z.string().max(LIMITS.moveCharacters).optional();

export const simulationBody = perGames((games) =>
  matchOptionsBody(games)
    .pick({ game: true, ruleset: true })
    .extend({
      loadouts: z.strictObject(byAnySeatSchema(loadoutField(games)).shape),
      seed: z
        .string()
        .max(LIMITS.moveCharacters)
        .optional()
        .describe("For a ruleset with dice. The same seed gives the same draws."),
      moves: z
        .array(z.strictObject({ a: move, b: move, c: move, d: move }))
        .max(LIMITS.simulatedSteps)
        .default([])
        .describe(
          "One item per step, with the move of each seat that acts in it. The list may stop before the match ends.",
        ),
    })
    .meta({
      example: { loadouts: bySeat(() => games.defaultGame.exampleLoadout), moves: [] },
    }),
);

export const simulationSchema = perGames((games) =>
  z
    .object({
      game: z.string(),
      ruleset: z.string(),
      state: gameStateSchema(games).describe("The game state after the moves, with nothing hidden."),
      step: z
        .object({
          number: z.int(),
          name: z.string(),
          sealed: z.boolean(),
          seats: z.array(anySeatSchema),
          legal: byAnySeatSchema(z.array(z.string()).nullable()).describe(
            "Each seat's legal moves. Empty if the seat does not act, and null if there are too many to list.",
          ),
        })
        .nullable()
        .describe("The next step, or null if the match is over."),
      result: orNull(resultSchema),
    })
    .meta({ id: "Simulation" }),
);

export type SimulationRequestOf<G extends Game> = Omit<Input<typeof simulationBody>, "game" | "loadouts"> & {
  game?: G["id"];
  loadouts: ByAnySeat<LoadoutInputOf<G>>;
};
export type SimulationOf<G extends Game> = TwoSeats<Omit<Output<typeof simulationSchema>, "state">> & {
  state: GameStateOf<G>;
};
