// Rounds with a sealed step before each, for the variants that have them.
import { z } from "zod";
import { type BySeat, bySeat, SEATS } from "../../../game/index.ts";
import { type Placed, STILL } from "../geometry.ts";
import type { Arena, WorkingCopy } from "../state.ts";
import { tick } from "../units.ts";

export interface Rounds {
  /** The round being fought or, between two, the next one. */
  round: number;
  roundTicks: number;
  isFighting: boolean;
  marks: BySeat<Placed>;
}

export const roundsShape = {
  round: z.int().min(1).describe("The round being fought or, between two, the next one."),
  rounds: z.int().min(1),
  until: tick.describe("The tick at which that round ends."),
};

export function firstRound({ fighters }: Arena, roundTicks: number): Rounds {
  const marks = bySeat((seat) => ({ position: fighters[seat].position, facing: fighters[seat].facing }));
  return { round: 1, roundTicks, isFighting: false, marks };
}

export function roundTimers({ round, roundTicks }: Rounds): number[] {
  return [round * roundTicks];
}

export function roundsView({ rules }: Arena, { round, roundTicks }: Rounds): z.infer<z.ZodObject<typeof roundsShape>> {
  const { fightTicks } = rules;
  return { round, rounds: Math.ceil(fightTicks / roundTicks), until: Math.min(round * roundTicks, fightTicks) };
}

/**
 * Ends the round if its time is up, and returns whether it did. A round that ends in a knockout does not count. Before
 * another, the fighters go back to their marks, since nobody could carry on with a swing after a pause of some seconds.
 */
export function endRoundIfDue(copy: WorkingCopy, rounds: Rounds): boolean {
  const { rules, tick, fighters } = copy;
  if (tick < roundsView(copy, rounds).until || SEATS.some((seat) => fighters[seat].health === 0)) return false;
  rounds.isFighting = false;
  if (tick === rules.fightTicks) return true;
  rounds.round++;
  for (const seat of SEATS) {
    const atRest = { velocity: STILL, walk: null, speed: 0, slideUntil: 0, action: null, states: {}, chargeShift: 0 };
    Object.assign(fighters[seat], rounds.marks[seat], atRest);
  }
  return true;
}
