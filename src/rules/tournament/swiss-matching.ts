import blossom from "edmonds-blossom-fixed";
import type { Pairing, Standing } from "./tournament.ts";

type Meeting = Pick<Pairing, "a" | "b">;
type RankedPlayer = Pick<Standing, "playerId" | "points">;
type Edge = [from: number, to: number, cost: number];

/** A higher count would push the weights for the largest field past 2^53. */
const MAX_REPEATS_COUNTED = 3;
/** An opponent is likely if they rank within this many places of the player, or of the player's ideal opponent. */
const LIKELY_DISTANCE = 6;

/**
 * Pairs a field given in rank order, and lists the bye last. Its goals, most important first: the fewest rematches and
 * second byes; the bye for the lowest player; the closest scores; and the top half of each score group against its
 * bottom half.
 */
export function pairSwissRound(field: RankedPlayer[], earlier: Meeting[]): Meeting[] {
  const size = field.length;
  const repeats = repeatCounter(field, earlier);
  const scores = field.map(({ points }) => 2 * points);

  // One unit of each goal outweighs the most that all the lesser goals can add up to in a round.
  const tables = Math.ceil(size / 2);
  const gapUnit = tables * size;
  const byeUnit = gapUnit * (tables * (Math.max(...scores) - Math.min(...scores)) ** 2 + 1);
  const repeatUnit = byeUnit * size;

  const edges: Edge[] = [];
  const likely: Edge[] = [];
  for (const [high, score] of scores.entries()) {
    const halfGroup = Math.floor(scores.filter((each) => each === score).length / 2);
    for (let low = high + 1; low < size; low++) {
      const gap = score - (scores[low] ?? 0);
      const misplacement = Math.abs(low - high - (gap === 0 ? halfGroup : 0));
      const edge: Edge = [high, low, repeats(high, low) * repeatUnit + gap ** 2 * gapUnit + misplacement];
      edges.push(edge);
      if (Math.min(misplacement, low - high) <= LIKELY_DISTANCE) likely.push(edge);
    }
  }
  const byeCost = (place: number) => repeats(place, size) * repeatUnit + (size - 1 - place) * byeUnit;
  const byes = size % 2 === 1 ? scores.map((_, place): Edge => [place, size, byeCost(place)]) : [];

  // Trying only the likely opponents is much quicker. That result is kept if it is optimal on the first three goals.
  const [bye] = byes.toSorted(([, , one], [, , another]) => one - another);
  const seated = scores.filter((_, place) => place !== bye?.[0]);
  const leastGaps = seated.reduce((sum, score, i) => sum + (i % 2 === 1 ? (score - (seated[i - 1] ?? 0)) ** 2 : 0), 0);
  const quick = cheapestMatching([...likely, ...byes]);
  const chosen = [...likely, ...byes].filter(([high, low]) => quick[high] === low);
  const cost = chosen.reduce((sum, [, , each]) => sum + each, 0);
  const isBest = chosen.length === tables && cost < (bye?.[2] ?? 0) + (leastGaps + 1) * gapUnit;

  const meetings = (isBest ? quick : cheapestMatching([...edges, ...byes])).flatMap((low, high) =>
    high < low ? [{ a: field[high]?.playerId ?? null, b: field[low]?.playerId ?? null }] : [],
  );
  return meetings.sort((one, another) => Number(one.b === null) - Number(another.b === null));
}

/** Counts how often the players at two indices have met. The index just past the end of the field is the bye. */
function repeatCounter(field: RankedPlayer[], earlier: Meeting[]): (high: number, low: number) => number {
  const places = new Map<string | null, number>(field.map(({ playerId }, place) => [playerId, place]));
  places.set(null, field.length);
  const cell = (one: number, another: number) => Math.min(one, another) * places.size + Math.max(one, another);

  const counts = new Map<number, number>();
  for (const { a, b } of earlier) {
    const one = places.get(a);
    const another = places.get(b);
    if (one === undefined || another === undefined) continue;
    counts.set(cell(one, another), (counts.get(cell(one, another)) ?? 0) + 1);
  }
  return (high, low) => Math.min(counts.get(cell(high, low)) ?? 0, MAX_REPEATS_COUNTED);
}

function cheapestMatching(edges: Edge[]): number[] {
  const ceiling = edges.reduce((max, [, , cost]) => Math.max(max, cost), 0) + 1;
  return blossom(
    edges.map(([from, to, cost]) => [from, to, ceiling - cost]),
    true,
  );
}
