import { CENTRE, DIRECTIONS, distance, type Hex, hexText, mirrored } from "./hex.ts";

export interface Layout {
  radius: number;
  obstacles: Hex[];
}

export interface Board extends Layout {
  /** A square of cells with a margin, so that a search can look at any neighbour without checking bounds. */
  ground: Uint8Array;
}

/** A hex that a search has reached, and the node before it on a shortest path. */
export interface PathNode {
  hex: Hex;
  steps: number;
  from: PathNode | null;
}

const OFF = 0;
const FREE = 1;
const OBSTACLE = 2;

function cellOf(radius: number, q: number, r: number): number {
  return (q + radius + 1) * (2 * radius + 3) + r + radius + 1;
}

/** Adds each obstacle's mirror image, so that no map can favour a seat. */
export function boardOf({ radius, obstacles: half }: Layout): Board {
  const both = half.flatMap(({ q, r }) => [{ q, r }, mirrored({ q, r })]);
  const obstacles = [...new Map(both.map((hex) => [hexText(hex), hex])).values()];
  const ground = new Uint8Array((2 * radius + 3) ** 2).fill(OFF);
  for (let q = -radius; q <= radius; q++) {
    for (let r = -radius; r <= radius; r++) if (Math.abs(q + r) <= radius) ground[cellOf(radius, q, r)] = FREE;
  }
  for (const { q, r } of obstacles) ground[cellOf(radius, q, r)] = OBSTACLE;
  return { radius, obstacles, ground };
}

export function isOnBoard({ radius }: Layout, hex: Hex): boolean {
  return distance(CENTRE, hex) <= radius;
}

export function isObstacle(board: Board, hex: Hex): boolean {
  return isOnBoard(board, hex) && board.ground[cellOf(board.radius, hex.q, hex.r)] === OBSTACLE;
}

/** A breadth-first search for every hex within `limit` steps by a free path, nearest first. It includes the start. */
export function searchPaths(
  { radius, ground }: Board,
  start: Hex,
  limit: number,
  taken: readonly Hex[] = [],
): PathNode[] {
  const left = ground.slice();
  for (const { q, r } of [start, ...taken]) left[cellOf(radius, q, r)] = OFF;
  const nodes: PathNode[] = [{ hex: start, steps: 0, from: null }];
  // The list is also the queue: the loop visits the nodes that it appends.
  for (const from of nodes) {
    if (from.steps >= limit) break;
    for (const direction of DIRECTIONS) {
      const q = from.hex.q + direction.q;
      const r = from.hex.r + direction.r;
      const cell = cellOf(radius, q, r);
      if (left[cell] !== FREE) continue;
      left[cell] = OFF;
      nodes.push({ hex: { q, r }, steps: from.steps + 1, from });
    }
  }
  return nodes;
}

/** The hexes from the start to this node, including both. */
export function pathTo({ hex, from }: PathNode): Hex[] {
  return from ? [...pathTo(from), hex] : [hex];
}

/** Whether a path leads from this free hex to every other. */
export function isConnected(board: Board, start: Hex): boolean {
  return (
    searchPaths(board, start, Number.POSITIVE_INFINITY).length === board.ground.filter((cell) => cell === FREE).length
  );
}
