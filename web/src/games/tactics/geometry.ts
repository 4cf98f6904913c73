import { CENTRE, distance, type Hex } from "tiltyard/rules";

export type Point = [x: number, y: number];

export const HEX_WIDTH = 17.32;
export const ROW_HEIGHT = 15;

export function keyOf({ q, r }: Hex): string {
  return `${q},${r}`;
}

export function hexOf(key: string): Hex {
  const [q = 0, r = 0] = key.split(",").map(Number);
  return { q, r };
}

export function pointOf({ q, r }: Hex): Point {
  return [HEX_WIDTH * (q + r / 2), ROW_HEIGHT * r];
}

/** Where a hex is drawn. For seat b the board is rotated by 180 degrees. */
export type HexToPoint = (hex: Hex) => Point;

export function hexToPointFor(turned: boolean): HexToPoint {
  return turned ? ({ q, r }) => pointOf({ q: -q, r: -r }) : pointOf;
}

export function hexesWithin(radius: number): Hex[] {
  const span = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  return span.flatMap((r) => span.map((q) => ({ q, r }))).filter((hex) => distance(hex, CENTRE) <= radius);
}

/** One path for many hexes, which is far cheaper to redraw than an element for each. */
export function tiles(points: Point[]): string {
  return points.map(([x, y]) => `M${x} ${y - 10}l8.66 5v10l-8.66 5-8.66-5v-10z`).join("");
}

/** The next hex to the right or below. Going up or down zigzags, so as to keep to a column. */
export function neighbourOf({ q, r }: Hex, right: number, down: number): Hex {
  return { q: q + right + Math.floor(r / 2) - Math.floor((r + down) / 2), r: r + down };
}
