import type { Exact } from "../fixed-point.ts";

/** What is known of a chance that can only rise with the lead: from each lead here on, it is at least so much. */
export class Stairs {
  readonly leads: Exact[] = [-Infinity];
  readonly chances: number[] = [0];

  /** The highest stair that a lead reaches. */
  under(lead: Exact): number {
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

  add(lead: Exact, chance: number): void {
    const { leads, chances } = this;
    const under = this.under(lead);
    if ((chances[under] as number) >= chance) return;
    const from = leads[under] === lead ? under : under + 1;
    let to = from;
    while (to < chances.length && (chances[to] as number) <= chance) to++;
    leads.splice(from, to - from, lead);
    chances.splice(from, to - from, chance);
  }
}
