import type { z } from "zod";
import type { BotStrategy } from "./bot-strategy.ts";
import type { Game, HostedGame, Moves, Ruleset } from "./contract.ts";
import type { Roll } from "./dice.ts";
import type { AnySeat, Seat } from "./seats.ts";

/** The argument of `defineGame`: a game whose `names`, `events`, `normalize` and `bots` are optional. */
export type GameDefinition<
  Id extends string,
  Rules extends Ruleset,
  LoadoutSchema extends z.ZodType,
  State,
  View,
  S extends AnySeat = Seat,
> = {
  id: Id;
  loadoutSchema: LoadoutSchema;
  play(state: State, moves: Moves<S>, roll: Roll): State;
} & WithOptional<
  Omit<Game<Rules, z.output<LoadoutSchema>, State, View, S>, "id" | "loadoutSchema" | "play">,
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

/** `defineGame` for a game with teams. Its methods are given, and may name, any of the four seats. */
export function defineTeamGame<
  const Id extends string,
  Rules extends Ruleset,
  LoadoutSchema extends z.ZodType,
  State,
  View,
>(
  game: GameDefinition<Id, Rules, LoadoutSchema, State, View, AnySeat> &
    Required<Pick<Game<Rules, unknown, State, View, AnySeat>, "teams" | "leave">>,
): HostedGame<Id, Rules, LoadoutSchema, unknown, View> {
  // A server's list of games has one type, which names two seats. The referee widens it again.
  return defineGame(game as GameDefinition<Id, Rules, LoadoutSchema, State, View>);
}
