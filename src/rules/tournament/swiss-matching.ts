import blossom from "edmonds-blossom-fixed";
import type { Pairing, Standing } from "./tournament.ts";

export type Meeting = Pick<Pairing, "a" | "b">;
type RankedPlayer = Pick<Standing, "playerId" | "points"> & {
  /** How many more times they have had seat a than seat b. Without it, seats play no part. */
  seatBalance?: number;
};
interface MatcherOptions {
  /** Try distant opponents only to avoid a repeat. Trying them all takes most of a second in the largest field. */
  nearOnly?: boolean;
}
type Edge = [from: number, to: number, cost: number];

/** Higher counts would push the weights for the largest field past 2^53. */
const MAX_REPEATS_COUNTED = 3;
const MAX_SEAT_CLASH_COUNTED = 2;
/** An opponent is likely if they rank within this many places of the player, or of the player's ideal opponent. */
const LIKELY_DISTANCE = 6;
/** With `nearOnly`, the other opponents who are tried rank within this many places. */
const NEAR_DISTANCE = 32;

/**
 * Pairs one round of a field given in rank order. Its goals, most important first: the fewest rematches and second byes;
 * the bye for the lowest player; the closest scores; opponents who are due different seats; and the top half of each
 * score group against its bottom half.
 *
 * A player's place is their index in the field, and the place just past its end is the bye.
 */
export class RoundMatcher {
  private readonly places: Map<string | null, number>;
  private readonly repeats = new Map<number, number>();
  /** In half points. */
  private readonly scores: number[];
  private readonly halfGroups: number[];
  /** One unit of each goal outweighs the most that the lesser goals can add up to in a round. */
  private readonly units: { gap: number; bye: number; repeat: number };

  constructor(
    readonly field: RankedPlayer[],
    earlier: Meeting[],
    private readonly options: MatcherOptions = {},
  ) {
    const size = field.length;
    this.places = new Map(field.map(({ playerId }, place) => [playerId, place]));
    this.places.set(null, size);
    for (const [high, low] of this.placesOf(earlier)) {
      this.repeats.set(this.cellOf(high, low), (this.repeats.get(this.cellOf(high, low)) ?? 0) + 1);
    }
    const scores = field.map(({ points }) => 2 * points);
    this.scores = scores;
    this.halfGroups = scores.map((score) => Math.floor(scores.filter((each) => each === score).length / 2));

    const tables = Math.ceil(size / 2);
    const gap = tables * size * (field.some(({ seatBalance }) => seatBalance) ? 1 + MAX_SEAT_CLASH_COUNTED : 1);
    const bye = gap * (tables * (Math.max(...scores) - Math.min(...scores)) ** 2 + 1);
    this.units = { gap, bye, repeat: bye * size };
  }

  /** The best round, in which the meetings in `without` are avoided as if they were rematches. */
  best(without: Meeting[] = []): Meeting[] {
    const { field, scores, units } = this;
    const size = field.length;
    const avoided = new Set(this.placesOf(without).map(([high, low]) => this.cellOf(high, low)));
    const edgeOf = (high: number, low: number): Edge => [
      high,
      low,
      this.costAt(high, low) + (avoided.has(this.cellOf(high, low)) ? units.repeat : 0),
    ];
    const edges: Edge[] = [];
    for (let high = 0; high < size; high++) for (let low = high + 1; low < size; low++) edges.push(edgeOf(high, low));
    const within = (distance: number) =>
      edges.filter(([high, low]) => this.misplacement(high, low) <= LIKELY_DISTANCE || low - high <= distance);
    const byes = size % 2 === 1 ? scores.map((_, place) => edgeOf(place, size)) : [];

    // Trying only the likely opponents is much quicker. That result is kept if it is optimal on the first three goals.
    const [bye] = byes.toSorted(([, , one], [, , another]) => one - another);
    const seated = scores.filter((_, place) => place !== bye?.[0]);
    const leastGaps = seated.reduce(
      (sum, score, i) => sum + (i % 2 === 1 ? (score - (seated[i - 1] ?? 0)) ** 2 : 0),
      0,
    );
    const attempts = [
      { distance: LIKELY_DISTANCE, below: (bye?.[2] ?? 0) + (leastGaps + 1) * units.gap },
      ...(this.options.nearOnly ? [{ distance: NEAR_DISTANCE, below: (bye?.[2] ?? 0) + units.bye }] : []),
    ];
    for (const { distance, below } of attempts.filter((each) => each.distance < size - 1)) {
      const chosen = cheapestMatching([...within(distance), ...byes]);
      const cost = chosen.reduce((sum, [, , each]) => sum + each, 0);
      if (chosen.length === Math.ceil(size / 2) && cost < below) return this.meetingsAt(chosen);
    }
    return this.meetingsAt(cheapestMatching([...edges, ...byes]));
  }

  /** By the rank of each meeting's higher player, who is its `a`, and with the bye last. */
  inOrder(round: Meeting[]): Meeting[] {
    return this.meetingsAt(this.placesOf(round).sort(([one], [another]) => one - another));
  }

  costOf(round: Meeting[]): number {
    return this.placesOf(round).reduce((sum, [high, low]) => sum + this.costAt(high, low), 0);
  }

  hasRepeat(round: Meeting[]): boolean {
    return this.placesOf(round).some(([high, low]) => this.repeats.has(this.cellOf(high, low)));
  }

  private costAt(high: number, low: number): number {
    const { field, scores, units } = this;
    const repeats = Math.min(this.repeats.get(this.cellOf(high, low)) ?? 0, MAX_REPEATS_COUNTED) * units.repeat;
    if (low === field.length) return repeats + (field.length - 1 - high) * units.bye;
    const gap = (scores[high] ?? 0) - (scores[low] ?? 0);
    return repeats + gap ** 2 * units.gap + this.seatClash(high, low) * field.length + this.misplacement(high, low);
  }

  /** If both are due the same seat: how far from even the one who must go without it already is. */
  private seatClash(high: number, low: number): number {
    const [one, another] = [this.field[high]?.seatBalance ?? 0, this.field[low]?.seatBalance ?? 0];
    return one * another > 0 ? Math.min(Math.abs(one), Math.abs(another), MAX_SEAT_CLASH_COUNTED) : 0;
  }

  /** How many places the lower player is from the higher one's ideal opponent. */
  private misplacement(high: number, low: number): number {
    return Math.abs(low - high - (this.scores[high] === this.scores[low] ? (this.halfGroups[high] ?? 0) : 0));
  }

  private cellOf(high: number, low: number): number {
    return high * this.places.size + low;
  }

  /** Leaves out the meetings of players who are not in the field. */
  private placesOf(meetings: Meeting[]): [high: number, low: number][] {
    return meetings.flatMap(({ a, b }) => {
      const [one, another] = [this.places.get(a), this.places.get(b)];
      return one === undefined || another === undefined ? [] : [[Math.min(one, another), Math.max(one, another)]];
    });
  }

  private meetingsAt(places: [high: number, low: number, cost?: number][]): Meeting[] {
    return places
      .map(([high, low]) => ({ a: this.field[high]?.playerId ?? null, b: this.field[low]?.playerId ?? null }))
      .sort((one, another) => Number(one.b === null) - Number(another.b === null));
  }
}

function cheapestMatching(edges: Edge[]): Edge[] {
  const ceiling = edges.reduce((max, [, , cost]) => Math.max(max, cost), 0) + 1;
  const partners = blossom(
    edges.map(([from, to, cost]) => [from, to, ceiling - cost]),
    true,
  );
  return edges.filter(([from, to]) => partners[from] === to);
}
