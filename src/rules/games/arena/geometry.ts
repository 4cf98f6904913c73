import type { Angle, Point } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";

/** In hundredths of a pace from the centre. As on a screen, x grows to the east and y to the south. */
export interface Vector {
  readonly x: number;
  readonly y: number;
}

export const STILL: Vector = { x: 0, y: 0 };
/** The length of a facing vector. */
export const UNIT = 100;

export const BEARINGS: Record<Point, Vector> = {
  n: { x: 0, y: -1 },
  ne: { x: 1, y: -1 },
  e: { x: 1, y: 0 },
  se: { x: 1, y: 1 },
  s: { x: 0, y: 1 },
  sw: { x: -1, y: 1 },
  w: { x: -1, y: 0 },
  nw: { x: -1, y: -1 },
};

export function plus(one: Vector, another: Vector): Vector {
  return { x: one.x + another.x, y: one.y + another.y };
}

export function between(from: Vector, to: Vector): Vector {
  return { x: to.x - from.x, y: to.y - from.y };
}

export function dot(one: Vector, another: Vector): number {
  return one.x * another.x + one.y * another.y;
}

export function squared(vector: Vector): number {
  return dot(vector, vector);
}

export function squaredGap(one: Vector, another: Vector): number {
  const [x, y] = [one.x - another.x, one.y - another.y];
  return x * x + y * y;
}

/** Rounded down. JavaScript engines may approximate Math.sqrt, so its result is corrected. */
export function integerSqrt(square: number): number {
  let root = Math.floor(Math.sqrt(square));
  while (root * root > square) root--;
  while ((root + 1) * (root + 1) <= square) root++;
  return root;
}

/** Halves round away from zero, so that mirrored positions stay mirrored. Never returns -0. */
function rounded(amount: number): number {
  return amount < 0 ? 0 - Math.round(-amount) : Math.round(amount) + 0;
}

/** A vector with the same direction and the given length. */
export function withLength(vector: Vector, length: number): Vector {
  const hundredfold = integerSqrt(squared(vector) * 10_000);
  if (hundredfold === 0) return STILL;
  const part = (each: number) => rounded((each * length * 100) / hundredfold);
  return { x: part(vector.x), y: part(vector.y) };
}

export interface Placed {
  position: Vector;
  facing: Vector;
}

/** The vector from one fighter to the other. If they are on the same spot, the way that the first one faces. */
export function bearing(from: Placed, to: Placed): Vector {
  const line = between(from.position, to.position);
  return squared(line) === 0 ? from.facing : line;
}

export function within(one: Placed, another: Placed, range: number, minRange = 0): boolean {
  const square = squaredGap(one.position, another.position);
  return square <= range * range && square >= minRange * minRange;
}

/** Which side of the target a blow from the striker hits. */
export function angleOn({ angles }: ArenaRules, target: Placed, striker: Placed): Angle {
  if (!angles) return "front";
  const line = bearing(target, striker);
  const ahead = dot(target.facing, line);
  const [share, whole] = [100 * ahead * ahead, squared(target.facing) * squared(line)];
  if (ahead > 0) return share > angles.frontCone * whole ? "front" : "flank";
  return share >= angles.backCone * whole ? "back" : "flank";
}
