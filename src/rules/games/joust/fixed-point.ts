// Ties and margins must come out as they do with fractions, which floating point cannot promise. So every
// fractional amount in a match is a whole number of one small unit, chosen so that no division leaves a remainder.

/** A whole number of 1 / `Scale.one`. */
export type FixedPoint = number;

export interface Scale {
  /** The Exact that stands for 1. */
  one: FixedPoint;
}

/** Rulesets give their weights in steps of 0.05. */
export function twentieths(weight: number): number {
  return Math.round(weight * 20);
}

/** At most three weights are ever applied in a row to one amount, and it is divided by one of the two thresholds. */
export function scaleFor(thresholdA: number, thresholdB: number): Scale {
  return { one: thresholdA * thresholdB * 20 ** 3 };
}

export function weigh(amount: FixedPoint, weight: number): FixedPoint {
  return (amount / 20) * twentieths(weight);
}

/** Below 2^53 a quotient never rounds up to the next whole number, so this is exact. */
export function floorDivide(amount: FixedPoint, divisor: FixedPoint): number {
  return Math.floor(amount / divisor);
}

/** To the nearest four decimals, halves away from zero. For display only. */
export function display(amount: FixedPoint, { one }: Scale): number {
  const size = Math.abs(amount);
  let digits = floorDivide(size, one);
  let rest = size % one;
  // Long division, because the amount times 10,000 could pass 2^53.
  for (let place = 0; place < 4; place++) {
    digits = digits * 10 + floorDivide(rest * 10, one);
    rest = (rest * 10) % one;
  }
  if (2 * rest >= one) digits += 1;
  return (amount < 0 && digits > 0 ? -digits : digits) / 10_000;
}
