import type { Level } from "./bot-levels.ts";
import type { Moves, Ruleset, Step } from "./contract.ts";
import type { Dice } from "./dice.ts";
import type { Seat } from "./seats.ts";

/** All that a bot is told, which is what a player in its seat knows. */
export interface Observation<Rules = Ruleset, Loadout = unknown, View = unknown> {
  rules: Rules;
  seat: Seat;
  loadout: Loadout;
  view: View;
  step: Step;
  /** The closed steps. */
  past: { name: string; moves: Moves }[];
}

export interface BotContext {
  level: Level;
  dice: Dice;
  /** The opponent's next move of this kind, if the bot has a read and means to act on it. */
  read(kind: string): string | null;
}

export interface BotChoice {
  move: string;
  /** The opponent's move that it answers. */
  expected?: string;
}

/** A game's bots. They are budgeted by work, since a Worker's clock stands still while it computes. */
export interface BotStrategy<Rules, Loadout, View> {
  levels: readonly Level[];
  /** The moves in which a player's habits are read, by the name of their step, the most telling first. */
  habits: Record<string, readonly string[]>;
  choose(observation: Observation<Rules, Loadout, View>, context: BotContext): BotChoice;
  /**
   * In a live step: an input to send now, or null. It is asked ten times a second, and its sight lacks the opponent's
   * latest inputs, as a person's does. Naming a decision again gives the same throws, so that it can keep to a plan.
   */
  react?(
    observation: Observation<Rules, Loadout, View>,
    contextFor: (decision: string) => BotContext,
  ): BotChoice | null;
}
