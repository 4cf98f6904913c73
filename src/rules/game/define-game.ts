import type { z } from "zod";
import type { BotStrategy } from "./bot-strategy.ts";
import type { Game, HostedGame, Ruleset } from "./contract.ts";

/** The argument of `defineGame`: a game whose `names`, `events`, `normalize` and `bots` are optional. */
export type GameDefinition<Id extends string, Rules extends Ruleset, LoadoutSchema extends z.ZodType, State, View> = {
  id: Id;
  loadoutSchema: LoadoutSchema;
} & WithOptional<
  Omit<Game<Rules, z.output<LoadoutSchema>, State, View>, "id" | "loadoutSchema">,
  "names" | "events" | "normalize" | "bots"
>;

type WithOptional<T, Key extends keyof T> = Omit<T, Key> & Partial<Pick<T, Key>>;

const NO_BOTS: BotStrategy<unknown, unknown, unknown> = {
  levels: [],
  habits: {},
  choose() {
    throw new Error("This game has no bots");
  },
};

/**
 * Infers a game's types from its schemas, and fills in the defaults: no display names, events, gear or bots.
 * The result hides the type of the state, so the game's module does not have to export it.
 */
export function defineGame<
  const Id extends string,
  Rules extends Ruleset,
  LoadoutSchema extends z.ZodType,
  State,
  View,
>(game: GameDefinition<Id, Rules, LoadoutSchema, State, View>): HostedGame<Id, Rules, LoadoutSchema, unknown, View> {
  const { names = {}, events = {}, normalize = (loadout: unknown) => loadout, bots = NO_BOTS } = game;
  const complete = { ...game, names, events, normalize, bots };
  return complete as HostedGame<Id, Rules, LoadoutSchema, unknown, View>;
}
