import type { z } from "zod";
import type { BotStrategy } from "./bot-strategy.ts";
import type { Roll } from "./dice.ts";
import type { AnySeat, ByAnySeat, Seat, Teams, Viewer } from "./seats.ts";

/** Who must act next, and how. */
export interface Step<S extends AnySeat = Seat> {
  name: string;
  /** Sealed: all commit, then reveal. Open: one seat moves in plain sight. Live: inputs in real time. */
  kind: "sealed" | "open" | "live";
  seats: S[];
  /** The move played for a seat that runs out of time. Without one, that seat loses. */
  silence?: string;
  /** The time for this step, in place of the match's `stepSeconds`. A reveal still gets `stepSeconds`. */
  seconds?: number;
  /** For a sealed step: each seat's move is shown to no other viewer until the match is over, unless `view` shows it. */
  secret?: true;
}

export interface Result<S extends AnySeat = Seat> {
  /** Null for a draw. With teams, any seat of the team that won. */
  winner: S | null;
  reason: string;
}

export type Moves<S extends AnySeat = Seat> = Partial<Record<S, string>>;

/** A game's numbers, as plain data. Each match stores its own copy. */
export interface Ruleset {
  id: string;
}

/** `/v1/rulesets` serves these beside a ruleset's own fields, so a ruleset may not use these names. */
export const GUIDE_FIELDS = ["game", "description", "default", "base", "bots", "names", "exampleLoadout"] as const;
export type GuideField = (typeof GUIDE_FIELDS)[number];

/** Game time for live steps, counted in ticks from the start of the step. */
export interface LiveClock<State> {
  tickMs: number;
  /** The next tick at which something happens with no input. There must always be one, so that the step ends. */
  nextEventTick(state: State): number;
  /** Advancing in one call or in several must give the same state. */
  advance(state: State, tick: number): State;
}

/** How the geared ladder sorts players by their equipment. */
export interface GearRules<Rules, Loadout, Bracket extends string = string> {
  /** Players are paired only if their scores are within 15% of each other. */
  score(rules: Rules, loadout: Loadout): number;
  /** Lowest first. Each has its own ratings, and takes the scores from its `from` up to the next bracket's. */
  brackets: readonly { id: Bracket; from: number }[];
}

/** The things that a player can own. A server with `GEAR=owned` refuses a loadout that uses one that they lack. */
export interface ItemRules<Loadout> {
  /** Every item's id. All games share these ids, so one that two games list is the same item. */
  ids: readonly string[];
  usedBy(loadout: Loadout): string[];
}

/**
 * The rules of a game. Every method is pure: it uses no clock, `Math.random` or I/O, and changes no argument.
 * State is never stored or sent. It is rebuilt from the moves, and players see only what `view` returns.
 */
export interface Game<
  Rules extends Ruleset = Ruleset,
  Loadout = unknown,
  State = unknown,
  View = unknown,
  S extends AnySeat = Seat,
> {
  id: string;
  /** 1 by default. Raise it for any change in how a match plays out, or in what a view shows. */
  version?: number;
  rulesets: BuiltIns<Rules>;
  /** Display names for the ids that appear in rulesets, loadouts and moves. */
  names: Record<string, string>;
  exampleLoadout: Loadout;
  rulesetSchema: z.ZodType<Rules>;
  loadoutSchema: z.ZodType<Loadout>;
  viewSchema: z.ZodType<View>;
  live?: LiveClock<State>;
  gear?: GearRules<Rules, Loadout>;
  items?: ItemRules<Loadout>;
  /** Ready-made loadouts by lower-case name, for the `archetype` column of a tournament roster. */
  archetypes?: Record<string, Loadout>;
  bots: BotStrategy<Rules, Loadout, View, S>;
  /** The game's own webhook events, by type. */
  events: Record<string, GameEvent<View>>;

  /** The loadout with all earned gear removed, for play on equal terms. */
  normalize(loadout: Loadout): Loadout;
  /** For a ruleset with three or four seats, its teams. Null for one with two. */
  teams?(rules: Rules): Teams | null;
  /** Required with teams: takes a seat that resigned or ran out of time out of the match. `next` must never ask it again. */
  leave?(state: State, seat: S): State;
  /** Whether `play` may roll under this ruleset. If so, the first step must be sealed, and ask every seat. */
  usesDice?(rules: Rules): boolean;
  start(rules: Rules, loadouts: ByAnySeat<Loadout, S>): State;
  next(state: State): Step<S> | Result<S>;
  /** The legal moves of a seat that is asked to move, or null if there are too many to list. */
  legal(state: State, seat: S): string[] | null;
  /** Why the move is illegal for that seat, or null if it is legal. */
  objection(state: State, seat: S, move: string): string | null;
  /** Applies one legal move from each seat that was asked or, in a live step, one input. The referee always gives `roll`. */
  play(state: State, moves: Moves<S>, roll?: Roll): State;
  /** What the viewer may know. `finished` is also true after a resignation or a timeout. */
  view(state: State, viewer: Viewer<S>, finished: boolean): View;
}

/** A game whose rulesets may have teams. The referee treats every game as one. */
export type TeamGame<Rules extends Ruleset = Ruleset, Loadout = unknown, State = unknown, View = unknown> = Game<
  Rules,
  Loadout,
  State,
  View,
  AnySeat
>;

/** A game that keeps the exact types of its id and loadout schema, so that the client's types can be derived. */
export type HostedGame<Id extends string, Rules extends Ruleset, LoadoutSchema extends z.ZodType, State, View> = Game<
  Rules,
  z.output<LoadoutSchema>,
  State,
  View
> & { id: Id; loadoutSchema: LoadoutSchema };

export interface GameEvent<View> {
  summary: string;
  schema: z.ZodObject;
  /** Compares two consecutive spectator views, and returns the data of each event that happened between them. */
  between(before: View, after: View): object[];
}

export interface BuiltIn<Rules extends Ruleset = Ruleset> {
  description: string;
  rules: Rules;
  /** Marks the fairest ruleset, which the game's ladder and the page use. Without a mark they use the default. */
  recommended?: true;
  /** Marks a ruleset that is fair between players with gear. A game with `gear` then has the ladder `GAME-geared`. */
  recommendedWithGear?: true;
}

/** The first is the default. */
export type BuiltIns<Rules extends Ruleset> = readonly [BuiltIn<Rules>, ...BuiltIn<Rules>[]];

export function gameVersionOf(game: Pick<Game, "version">): number {
  return game.version ?? 1;
}

export function recommendedRulesetOf({ rulesets }: Pick<Game, "rulesets">): Ruleset {
  return (rulesets.find(({ recommended }) => recommended) ?? rulesets[0]).rules;
}

export function isResult<S extends AnySeat = Seat>(next: Step<S> | Result<S>): next is Result<S> {
  return "winner" in next;
}

/** An `objection` for steps with few legal moves: it lists them. */
export function objectionUnlessListed(legal: readonly string[], move: string): string | null {
  return legal.includes(move) ? null : `Choose one of: ${legal.join(", ")}.`;
}
