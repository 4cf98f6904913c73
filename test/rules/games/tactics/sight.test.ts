import fc from "fast-check";
import { expect, test } from "vitest";
import { boardOf } from "../../../../src/rules/games/tactics/board.ts";
import { CENTRE, distance, hexText, mirrored, parseHex } from "../../../../src/rules/games/tactics/hex.ts";
import { inCover, sees } from "../../../../src/rules/games/tactics/line-of-sight.ts";
import { hexes, RULES } from "./fixtures.ts";

test.each([
  ["an obstacle on the line blocks it", "2,0", "4,0", false],
  ["so does one that the line crosses off centre", "1,0", "3,1", false],
  ["one beside the line does not", "2,1", "4,0", true],
  ["nor does one behind either end", "-1,0 5,0", "4,0", true],
  ["a line may run along one obstacle's edge", "1,0", "1,1", true],
  ["but not between two that touch", "1,0 0,1", "1,1", false],
  ["it may graze two on the same side", "1,0 2,1", "2,2", true],
  ["but not one on each side", "1,0 1,2", "2,2", false],
])("%s", (_, obstacles, to, clear) => {
  expect(sees({ obstacles: hexes(obstacles) }, CENTRE, parseHex(to))).toBe(clear);
});

const coordinate = fc.integer({ min: -5, max: 5 });
const anyHex = fc.record({ q: coordinate, r: coordinate });
const anyLine = fc
  .uniqueArray(anyHex, { minLength: 2, maxLength: 25, size: "max", selector: hexText })
  .map(([from, to, ...obstacles]) => ({ from, to, obstacles }));

test("sight is the same from either end, and in the mirror", () => {
  const property = fc.property(anyLine, ({ from, to, obstacles }) => {
    const clear = sees({ obstacles }, from, to);
    expect(sees({ obstacles }, to, from)).toBe(clear);
    expect(sees({ obstacles: obstacles.map(mirrored) }, mirrored(from), mirrored(to))).toBe(clear);
  });
  fc.assert(property, { numRuns: 300 });
});

/** An independent check in floating point: whether a line moved slightly to one side enters an obstacle's hexagon. */
function entersHexagon(from, to, obstacle, offset) {
  const point = ({ q, r }) => [q - obstacle.q + (r - obstacle.r) / 2, ((r - obstacle.r) * Math.sqrt(3)) / 2];
  const [[x, y], [endX, endY]] = [point(from), point(to)];
  const [dx, dy] = [endX - x, endY - y];
  let [enters, leaves] = [0, 1];
  for (const angle of [0, Math.PI / 3, (2 * Math.PI) / 3]) {
    const across = (x - offset * dy) * Math.cos(angle) + (y + offset * dx) * Math.sin(angle);
    const rate = dx * Math.cos(angle) + dy * Math.sin(angle);
    const times = [(-0.5 - across) / rate, (0.5 - across) / rate];
    [enters, leaves] = [Math.max(enters, Math.min(...times)), Math.min(leaves, Math.max(...times))];
  }
  return enters < leaves;
}

test("sight is clear exactly when a line, moved slightly to the left or to the right, misses every obstacle", () => {
  const property = fc.property(anyLine, ({ from, to, obstacles }) => {
    const clear = [1e-6, -1e-6].some((offset) => !obstacles.some((each) => entersHexagon(from, to, each, offset)));
    expect(sees({ obstacles }, from, to)).toBe(clear);
  });
  fc.assert(property, { numRuns: 500 });
});

test.each([
  ["in front and to one side is cover", "4,0", "3,0", "3,4", true],
  ["at a right angle is none", "4,0", "3,0", "1,4", false],
  ["behind is none", "4,0", "3,0", "0,2", false],
  ["a hex away is none", "5,0", "3,0", "3,4", false],
  ["is none against a shooter on the next hex", "4,0", "3,0", "3,1", false],
])("an obstacle %s", (_, obstacle, target, shooter, covered) => {
  const board = boardOf({ radius: 10, obstacles: hexes(obstacle) });
  expect(inCover(board, parseHex(target), parseHex(shooter))).toBe(covered);
});

test("the built-in board has radius 10, and every obstacle has its mirror image", () => {
  const { radius, obstacles } = boardOf(RULES.normal.map);
  expect(radius).toBe(10);
  expect(obstacles.map(mirrored).map(hexText).sort()).toEqual(obstacles.map(hexText).sort());
  expect(obstacles.filter((hex) => distance(CENTRE, hex) <= radius)).toHaveLength(35);
});
