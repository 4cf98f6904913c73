import fc from "fast-check";
import { expect, test } from "vitest";
import { bracketOf } from "../../../src/rules/games/joust/brackets.ts";
import { gearFits } from "../../../src/rules/ladder/brackets.ts";
import { canMeet, LONGEST_WAIT_MS, pairUp } from "../../../src/rules/ladder/pairing.ts";
import { placeBetween, REGIONS, regionAt } from "../../../src/rules/regions.ts";

const queued = (playerId, rest = {}) => ({
  playerId,
  gearScore: 0,
  rating: 1500,
  region: "weur",
  rated: true,
  lastOpponent: null,
  createdAt: 0,
  ...rest,
});
const paired = (queue, now) =>
  pairUp(queue, now).pairs.map((pair) =>
    pair
      .map(({ playerId }) => playerId)
      .sort()
      .join(""),
  );

test.each([
  ["common", 0, 49],
  ["uncommon", 50, 82],
  ["rare", 83, 126],
  ["epic", 127, 181],
  ["legendary", 182, 231],
  ["relic", 232, 275],
  ["giga", 276, 297],
])("the %s bracket runs from %i to %i", (bracket, lowest, highest) => {
  expect([bracketOf(lowest), bracketOf(highest)]).toEqual([bracket, bracket]);
});

test("gear scores may differ by 15% of the lower, and no more", () => {
  expect([gearFits(100, 115), gearFits(115, 100), gearFits(0, 0)]).toEqual([true, true, true]);
  expect([gearFits(100, 116), gearFits(116, 100), gearFits(0, 3)]).toEqual([false, false, false]);
});

test("nearby players of similar rating meet at once, in preference to distant ones", () => {
  const queue = [
    queued("a"),
    queued("b", { region: "oc" }),
    queued("c", { rating: 1900 }),
    queued("d", { rating: 1560 }),
  ];
  expect(paired(queue, 0)).toEqual(["ad"]);
  expect(paired(queue, LONGEST_WAIT_MS)).toEqual(["ad", "bc"]);
});

test("the search widens with time, and says when to try again", () => {
  const queue = [queued("a"), queued("b", { region: "enam" })];
  const { pairs, retryAt: againAt } = pairUp(queue, 0);
  expect(pairs).toEqual([]);
  expect([paired(queue, againAt - 1), paired(queue, againAt)]).toEqual([[], ["ab"]]);
});

test("two who have just met wait for anybody else, and meet again only if there is nobody", () => {
  const rivals = [queued("a", { lastOpponent: "b" }), queued("b", { lastOpponent: "a" })];
  expect([paired(rivals, 0), paired(rivals, LONGEST_WAIT_MS)]).toEqual([[], ["ab"]]);
  expect(paired([...rivals, queued("c", { region: "oc", rating: 2500, createdAt: 2999 })], LONGEST_WAIT_MS)).toEqual([
    "ac",
  ]);
});

test("every pair fits, nobody is paired twice, and after the longest wait no two who fit are left", () => {
  const id = fc.constantFrom(..."abcdefghijkl");
  const anyone = fc.record({
    playerId: id,
    gearScore: fc.integer({ min: 20, max: 40 }),
    rating: fc.integer({ min: 500, max: 2500 }),
    region: fc.constantFrom(...REGIONS),
    rated: fc.boolean(),
    lastOpponent: id,
    createdAt: fc.integer({ min: -5000, max: 0 }),
  });
  fc.assert(
    fc.property(fc.array(anyone, { maxLength: 20, size: "max" }), (queue) => {
      const { pairs } = pairUp(queue, LONGEST_WAIT_MS);
      const taken = pairs.flat();
      expect(new Set(taken).size).toBe(taken.length);
      for (const [x, y] of pairs) {
        expect([x.playerId === y.playerId, x.rated === y.rated]).toEqual([false, true]);
        expect(Math.max(x.gearScore, y.gearScore)).toBeLessThanOrEqual(
          1.15 * Math.min(x.gearScore, y.gearScore) + 1e-9,
        );
      }
      const left = queue.filter((each) => !taken.includes(each));
      expect(left.some((x) => left.some((y) => canMeet(x, y)))).toBe(false);
    }),
    { numRuns: 300 },
  );
});

test.each([
  ["wnam", "weur", "enam"],
  ["enam", "apac", "wnam"],
  ["sam", "weur", "enam"],
  ["afr", "enam", "weur"],
  ["oc", "oc", "oc"],
])("%s and %s meet in %s", (x, y, host) => {
  expect([placeBetween(x, y), placeBetween(y, x)]).toEqual([host, host]);
});

test.each([
  [{ continent: "NA", longitude: "-122.4" }, "wnam"],
  [{ continent: "NA" }, "enam"],
  [{ continent: "EU", longitude: "21.0" }, "eeur"],
  [{ continent: "AS", country: "AE", longitude: "55.3" }, "me"],
  [{ continent: "AS", country: "JP", longitude: "139.7" }, "apac"],
  [{}, undefined],
])("a request from %j is in %s", (place, region) => {
  expect(regionAt(place)).toBe(region);
});
