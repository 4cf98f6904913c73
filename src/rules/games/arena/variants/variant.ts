import type { BotChoice, BotContext, BuiltIn } from "../../../game/index.ts";
import type { ContextFor, Reaction, Situation } from "../bots/situation.ts";
import type { Hooks } from "../hooks.ts";
import type { ArenaRules } from "../ruleset-schema.ts";
import type { WorkingCopy } from "../state.ts";
import type { Formation } from "../teams.ts";

/** The parts of a fight over which two variants can conflict. */
export const ASPECTS = {
  seats: "the number of fighters",
  skills: "which skills a fighter may start",
  rounds: "how the fight is split into rounds",
  tells: "what a charge shows",
} as const;

export type Aspect = keyof typeof ASPECTS;

/** What a bot knows of a variant: its numbers, and its part of the view. */
export interface Known<Settings, View> {
  settings: Settings;
  shown: View;
}

export interface VariantBot<Settings, View> {
  /** The move for each of the variant's steps, by the step's name. */
  steps?: Record<
    string,
    { choose(situation: Situation, context: BotContext, known: Known<Settings, View>): string }["choose"]
  >;
  /** Replaces the bot's reaction in the fight. `usual` is what it would do without this variant. */
  react?(
    situation: Situation,
    contextFor: ContextFor,
    known: Known<Settings, View> & { usual: Reaction },
  ): BotChoice | null;
}

export interface Variant<Settings = unknown, Own extends object = object, View = unknown> {
  builtIn: BuiltIn<ArenaRules>;
  /** The ids in its steps, moves and results that need display names. */
  words?: readonly string[];
  /** No other variant that changes or needs one of these can be on with it. */
  changes?: readonly Aspect[];
  /** It needs these as they are in a plain duel. */
  needs?: readonly Aspect[];
  /** Why it cannot be played with these numbers, or null if it can. */
  problem?(settings: Settings, rules: ArenaRules): string | null;
  formation?: Formation;
  usesDice?: true;
  /** Returns its own state. It may change the fighters. */
  start(copy: WorkingCopy, settings: Settings): Own;
  hooks: Hooks<Own, View>;
  bot?: VariantBot<Settings, View>;
}
