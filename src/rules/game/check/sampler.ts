import type { Dice } from "../dice.ts";

/**
 * Decides how often an expensive check runs: every time until it has cost `budget`, and then more and more rarely.
 * So a short match is checked in full, and a long one is sampled right to its end. Cost is counted and not timed,
 * which keeps a run the same on every machine.
 */
export class Sampler {
  /** What the check cost when it last ran. The caller sets it. */
  lastCost = 0;
  /** What the check would have cost so far, had it run every time. */
  private fullCost = 0;
  /** The check runs whenever this reaches 1. Its random start makes each match sample different moments. */
  private credit: number;

  constructor(
    private readonly budget: number,
    dice: Dice,
  ) {
    this.credit = dice();
  }

  isDue(): boolean {
    this.fullCost += this.lastCost;
    this.credit += Math.min(1, this.budget / this.fullCost);
    if (this.credit < 1) return false;
    this.credit--;
    return true;
  }
}
