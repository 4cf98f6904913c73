// Counts what happened in ladder matches, for a designer. Everything is counted from one player's side.
import type { Habits } from "../bots/habits.ts";
import type { Game } from "../game/contract.ts";
import { canonicalJson } from "../referee/commitment.ts";

/** What is known of a player from their ticket. */
export interface Queueing {
  waitMs: number;
  archetype?: string;
}

/** One player's side of a rated match. */
export interface Side extends Partial<Queueing> {
  endedAt: number;
  seat?: string;
  /** 1 for a win, 0.5 for a draw and 0 for a loss. */
  score: number;
  habits?: Habits;
}

/** Each counter has how often something occurred, and the sum of a value over those times. */
export type Tally = Map<string, { count: number; sum: number }>;
export type Subject = "seat" | "archetype" | "move" | "wait" | "day";

export const WAIT_STEPS_SECONDS = [0, 1, 3, 10, 30, 60] as const;

/** The name of the game's ready-made loadout that this one equals, apart from gear. */
export function archetypeOf(game: Game, loadout: unknown): string | undefined {
  const bare = (each: unknown) => canonicalJson(game.normalize(each));
  const own = bare(loadout);
  return Object.entries(game.archetypes ?? {}).find(([, each]) => bare(each) === own)?.[0];
}

function add(tally: Tally, key: string, count: number, sum: number): void {
  const before = tally.get(key) ?? { count: 0, sum: 0 };
  tally.set(key, { count: before.count + count, sum: before.sum + sum });
}

export function tallyOf(sides: Side[]): Tally {
  const tally: Tally = new Map();
  const count = (value: number, ...path: [Subject, ...string[]]) => add(tally, JSON.stringify(path), 1, value);
  for (const { endedAt, seat, score, archetype, waitMs, habits = {} } of sides) {
    count(score, "day", new Date(endedAt).toISOString().slice(0, 10));
    if (seat) count(score, "seat", seat);
    if (archetype) count(score, "archetype", archetype);
    if (waitMs !== undefined)
      count(waitMs, "wait", String(WAIT_STEPS_SECONDS.findLast((seconds) => waitMs >= seconds * 1000) ?? 0));
    for (const [kind, moves] of Object.entries(habits)) for (const move of moves) count(score, "move", kind, move);
  }
  return tally;
}

export function addTally(total: Tally, more: Tally): void {
  for (const [key, { count, sum }] of more) add(total, key, count, sum);
}

/** The counters of one subject, in the order of their names. */
export function countersOf(tally: Tally, subject: Subject): { names: string[]; count: number; sum: number }[] {
  return [...tally]
    .sort(([x], [y]) => (x < y ? -1 : 1))
    .flatMap(([key, counter]) => {
      const [of, ...names] = JSON.parse(key) as string[];
      return of === subject ? [{ names, ...counter }] : [];
    });
}
