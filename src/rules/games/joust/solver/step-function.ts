import type { FixedPoint } from "../fixed-point.ts";

/** What is known of a chance that can only rise with the lead: from each lead here on, it is at least so much. */
export class StepFunction {
  readonly leads: FixedPoint[] = [-Infinity];
  readonly chances: number[] = [0];

  /** The highest stair that a lead reaches. */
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
    const stepAt = this.stepAt(lead);
    if ((chances[stepAt] as number) >= chance) return;
    const from = leads[stepAt] === lead ? stepAt : stepAt + 1;
    let to = from;
    while (to < chances.length && (chances[to] as number) <= chance) to++;
    leads.splice(from, to - from, lead);
    chances.splice(from, to - from, chance);
  }
}
