import type { Level } from "./bot-levels.ts";
import type { Moves, Ruleset, Step } from "./contract.ts";
import type { Dice } from "./dice.ts";
import type { AnySeat, Seat } from "./seats.ts";
import type { Sliced } from "./slices.ts";

/** Everything that a bot is told. It is what a player in its seat knows. */
export interface Observation<Rules = Ruleset, Loadout = unknown, View = unknown, S extends AnySeat = Seat> {
  rules: Rules;
  seat: S;
  loadout: Loadout;
  view: View;
  step: Step<S>;
  /** The closed steps. */
  past: { name: string; moves: Moves<S> }[];
}

export interface BotContext {
  level: Level;
  dice: Dice;
  /**
   * Predicts the opponent's next move in steps of this name. With teams, that is the first opponent's.
   * Null if the bot has no prediction, or is not to use it.
   */
  read(kind: string): string | null;
}

export interface BotChoice {
  move: string;
  /** The predicted move of the opponent that this move answers. */
  expected?: string;
}

/** A game's bots. Limit their work by counting and not by time, since a Worker's clock stops while it computes. */
export interface BotStrategy<Rules, Loadout, View, S extends AnySeat = Seat> {
  levels: readonly Level[];
  /**
   * The moves whose patterns the server learns from a player, by the name of their step. The most revealing step is
   * first.
   */
  habits: Record<string, readonly string[]>;
  choose(observation: Observation<Rules, Loadout, View, S>, context: BotContext): BotChoice;
  /**
   * For a bot that may think for more than a few milliseconds. It returns what `choose` would, and yields after every
   * two or three milliseconds' worth of work. The server uses it instead, and lets other matches run at each yield.
   */
  chooseInSlices?(observation: Observation<Rules, Loadout, View, S>, context: BotContext): Sliced<BotChoice>;
  /**
   * In a live step, returns an input to send now, or null. It must be legal in the position that the bot is shown. It
   * is called ten times a second, and the observation lags behind the opponent's inputs, as a person would.
   * `contextFor` returns the same dice for the same `decision`, so that a bot can keep to a plan.
   */
  react?(
    observation: Observation<Rules, Loadout, View, S>,
    contextFor: (decision: string) => BotContext,
  ): BotChoice | null;
}
