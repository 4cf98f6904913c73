import type { z } from "zod";
import type { BotStrategy } from "./bot-strategy.ts";
import type { BySeat, Seat, Viewer } from "./seats.ts";

/** Who must act next, and how. */
export interface Step {
  name: string;
  /** Sealed: all commit, then reveal. Open: one seat moves in plain sight. Live: inputs in real time. */
  kind: "sealed" | "open" | "live";
  seats: Seat[];
  /** The move that silence stands for. Without one, silence loses on time. */
  silence?: string;
}

export interface Result {
  /** Null for a draw. */
  winner: Seat | null;
  reason: string;
}

export type Moves = Partial<BySeat<string>>;

/** Plain data. A match keeps its own copy, so a later change never alters it or its replay. */
export interface Ruleset {
  id: string;
}

/** `/v1/rulesets` serves these beside a ruleset's own fields, so no ruleset may have one. */
export const GUIDE_FIELDS = ["game", "description", "default", "base", "bots", "names", "exampleLoadout"] as const;
export type GuideField = (typeof GUIDE_FIELDS)[number];

/** Game time for live steps, counted in ticks from the step's opening. */
export interface LiveClock<State> {
  tickMs: number;
  /** The next tick at which something happens with no input. There always is one, so that the step ends. */
  nextEventTick(state: State): number;
  /** Must give the same state however the time is cut into calls. */
  advance(state: State, tick: number): State;
}

/**
 * What a game tells the referee. Every method is pure: no clock, dice or I/O, and no argument is changed.
 * State is never stored or sent; it is rebuilt from the moves, and leaves only through `view`.
 */
export interface Game<Rules extends Ruleset = Ruleset, Loadout = unknown, State = unknown, View = unknown> {
  id: string;
  rulesets: BuiltIns<Rules>;
  /** How to print the ids that appear in rulesets, loadouts and moves. */
  names: Record<string, string>;
  exampleLoadout: Loadout;
  rulesetSchema: z.ZodType<Rules>;
  loadoutSchema: z.ZodType<Loadout>;
  viewSchema: z.ZodType<View>;
  live?: LiveClock<State>;
  bots: BotStrategy<Rules, Loadout, View>;
  /** The game's own webhook events, by type. */
  events: Record<string, GameEvent<View>>;

  /** The loadout without what a player has had to earn. */
  normalize(loadout: Loadout): Loadout;
  start(rules: Rules, loadouts: BySeat<Loadout>): State;
  next(state: State): Step | Result;
  /** The moves of a seat that is asked, or null when they are too many to list. */
  legal(state: State, seat: Seat): string[] | null;
  /** Why that seat may not make the move, or null when it may. */
  objection(state: State, seat: Seat, move: string): string | null;
  /** Takes a legal move from every seat asked or, in a live step, one input. */
  play(state: State, moves: Moves): State;
  /** Lists what the viewer may know. `finished` covers a resignation or timeout too. */
  view(state: State, viewer: Viewer, finished: boolean): View;
}

/** A game as `GAMES` lists it. It keeps its id and its loadout's schema exact, since the client's types follow from them. */
export type HostedGame<Id extends string, Rules extends Ruleset, LoadoutSchema extends z.ZodType, State, View> = Game<
  Rules,
  z.output<LoadoutSchema>,
  State,
  View
> & { id: Id; loadoutSchema: LoadoutSchema };

export interface GameEvent<View> {
  summary: string;
  schema: z.ZodObject;
  /** The data of each that happened between two spectator's views, which are all that it is shown. */
  between(before: View, after: View): object[];
}

export interface BuiltIn<Rules extends Ruleset = Ruleset> {
  description: string;
  rules: Rules;
}

/** The first is the default. */
export type BuiltIns<Rules extends Ruleset> = readonly [BuiltIn<Rules>, ...BuiltIn<Rules>[]];

export function isResult(next: Step | Result): next is Result {
  return "winner" in next;
}

/** The objection in a step whose legal moves are few enough to name. */
export function objectionUnlessListed(legal: readonly string[], move: string): string | null {
  return legal.includes(move) ? null : `Choose one of: ${legal.join(", ")}.`;
}
