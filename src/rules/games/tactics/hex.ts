/** Axial coordinates, with 0,0 in the middle of the board. */
export interface Hex {
  q: number;
  r: number;
}

export const CENTRE: Hex = { q: 0, r: 0 };

export const DIRECTIONS: readonly Hex[] = [
  { q: 1, r: 0 },
  { q: 1, r: -1 },
  { q: 0, r: -1 },
  { q: -1, r: 0 },
  { q: -1, r: 1 },
  { q: 0, r: 1 },
];

/** In hexes, ignoring obstacles. */
export function distance(from: Hex, to: Hex): number {
  const q = to.q - from.q;
  const r = to.r - from.r;
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/** Rotated by 180° about the centre. Subtracting from 0 avoids the -0 that negating can give. */
export function mirrored({ q, r }: Hex): Hex {
  return { q: 0 - q, r: 0 - r };
}

export function hexText({ q, r }: Hex): string {
  return `${q},${r}`;
}

/** Accepts only what `hexText` writes, so that a move has one spelling. */
export function parseHex(text: string): Hex | null {
  const found = /^(0|-?[1-9]\d{0,2}),(0|-?[1-9]\d{0,2})$/.exec(text);
  return found && { q: Number(found[1]), r: Number(found[2]) };
}
