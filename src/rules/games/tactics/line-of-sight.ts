import { type Board, isObstacle, type Layout } from "./board.ts";
import { DIRECTIONS, distance, type Hex } from "./hex.ts";

/** Twice the dot product of two axial vectors in board space. Doubling makes it a whole number. */
function dot(q1: number, r1: number, q2: number, r2: number): number {
  return 2 * (q1 * q2 + r1 * r2) + q1 * r2 + r1 * q2;
}

/**
 * Whether the straight line between two centres is clear. It may graze obstacles on one side, but not on both.
 * There is no rounding, so the answer is the same from either end and on either half of the board.
 */
export function sees({ obstacles }: Layout, from: Hex, to: Hex): boolean {
  const q = to.q - from.q;
  const r = to.r - from.r;
  const end = dot(q, r, q, r);
  // How far a hex's outermost corner lies to one side of its centre, in the units of `aside`.
  const corner = Math.max(Math.abs(q + 2 * r), Math.abs(2 * q + r), Math.abs(q - r));
  let grazed = 0;
  for (const obstacle of obstacles) {
    const dq = obstacle.q - from.q;
    const dr = obstacle.r - from.r;
    const aside = 3 * (q * dr - r * dq);
    if (Math.abs(aside) > corner) continue;
    const along = dot(q, r, dq, dr);
    if (along <= 0 || along >= end) continue;
    if (Math.abs(aside) < corner || aside === -grazed) return false;
    grazed = aside;
  }
  return true;
}

/** Whether an obstacle touches the target less than a right angle from the shooter, who is not right beside it. */
export function inCover(board: Board, target: Hex, shooter: Hex): boolean {
  if (distance(target, shooter) <= 1) return false;
  return DIRECTIONS.some(
    ({ q, r }) =>
      dot(q, r, shooter.q - target.q, shooter.r - target.r) > 0 &&
      isObstacle(board, { q: target.q + q, r: target.r + r }),
  );
}
