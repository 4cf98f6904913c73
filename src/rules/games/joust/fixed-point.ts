// Ties and margins must be exact, which floating point cannot promise. So every fractional amount in a match is stored
// as a whole number of one small unit, chosen so that no division leaves a remainder.

/** An amount multiplied by `Scale.one`. Always a whole number. */
export type FixedPoint = number;

export interface Scale {
  /** The fixed-point form of 1. */
  one: FixedPoint;
}

/** Rulesets give their weights in steps of 0.05. */
export function twentieths(weight: number): number {
  return Math.round(weight * 20);
}

/**
 * An amount is multiplied by at most three weights and divided by one fatigue threshold, so this scale keeps it whole.
 */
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

/** Rounds to four decimals, halves away from zero. For display only. */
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
