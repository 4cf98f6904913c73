import type { FixedPoint } from "../fixed-point.ts";

/** A lower bound on the chance of winning, by lead: from `leads[i]` upwards, the chance is at least `chances[i]`. */
export class StepFunction {
  readonly leads: FixedPoint[] = [-Infinity];
  readonly chances: number[] = [0];

  /** The index of the last step whose lead is at most `lead`. */
  stepAt(lead: FixedPoint): number {
    const { leads } = this;
    let low = 0;
    let high = leads.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((leads[middle] as number) <= lead) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  add(lead: FixedPoint, chance: number): void {
    const { leads, chances } = this;
    const step = this.stepAt(lead);
    if ((chances[step] as number) >= chance) return;
    const from = leads[step] === lead ? step : step + 1;
    let to = from;
    while (to < chances.length && (chances[to] as number) <= chance) to++;
    leads.splice(from, to - from, lead);
    chances.splice(from, to - from, chance);
  }
}
