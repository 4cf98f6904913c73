import type { Observation } from "../bot-strategy.ts";
import type { Ruleset } from "../contract.ts";
import type { Dice } from "../dice.ts";
import type { AnySeat, Seat } from "../seats.ts";

export interface CheckOptions<Rules = Ruleset, Loadout = unknown, View = unknown, S extends AnySeat = Seat> {
  /** The same seed plays the same matches. 1 by default. */
  seed?: string | number;
  /**
   * From 1 to 10,000. A round plays each ruleset four times, and up to once more for each bot level and each seat of a team. By default a
   * small game gets up to 20 rounds, and a large one gets a single round.
   */
  rounds?: number;
  /** Moves to try where `legal` returns null. Those that `objection` refuses are skipped. */
  moves?: readonly string[] | ((observation: Observation<Rules, Loadout, View, S>, dice: Dice) => readonly string[]);
  /** Loadouts to play with, besides the example and the archetypes. */
  loadouts?: readonly Loadout[];
}

export type AnyCheckOptions = CheckOptions<Ruleset, unknown, unknown, AnySeat>;

const MAX_ROUNDS = 10_000;

export function checkOptions({ seed = 1, rounds = 1, moves = [], loadouts = [] }: AnyCheckOptions): void {
  if (typeof seed !== "string" && !Number.isFinite(seed)) {
    throw new TypeError("options.seed must be a string or a number.");
  }
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MAX_ROUNDS) {
    throw new RangeError(`options.rounds must be a whole number from 1 to ${MAX_ROUNDS}.`);
  }
  if (!Array.isArray(moves) && typeof moves !== "function") {
    throw new TypeError("options.moves must be an array of moves, or a function that returns one.");
  }
  if (!Array.isArray(loadouts)) throw new TypeError("options.loadouts must be an array.");
}
