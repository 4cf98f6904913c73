import fc from "fast-check";
import { expect, test } from "vitest";
import { display } from "../../../../src/rules/games/joust/fixed-point.ts";

test.each([
  [1, 3, 0.3333],
  [2, 3, 0.6667],
  [5, 100_000, 0.0001],
  [-5, 100_000, -0.0001],
  [49, 1_000_000, 0],
  [-49, 1_000_000, 0],
  [99_995, 100_000, 1],
])("%i / %i is shown as %d", (amount, one, shown) => {
  expect(display(amount, { one })).toBe(shown);
});

test("even the largest amounts are shown to the nearest four decimals", () => {
  fc.assert(
    fc.property(fc.maxSafeNat(), fc.integer({ min: 1e6, max: 1e12 }), (amount, one) => {
      const digits = (BigInt(amount) * 20_000n + BigInt(one)) / (2n * BigInt(one));
      expect(display(amount, { one })).toBe(Number(digits) / 10_000);
    }),
  );
});
