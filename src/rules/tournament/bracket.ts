import { type BySeat, bySeat } from "../game/seats.ts";
import { newPairing } from "./pairing.ts";
import type { Pairing, SeatSource } from "./tournament.ts";

interface BracketOptions {
  double?: boolean;
  thirdPlace?: boolean;
  /** How many pairings come before the bracket in the tournament's list. */
  offset?: number;
}

/** Builds the whole bracket for players in seed order. Each pairing is listed after the pairings that feed it. */
export function buildBracket(players: string[], { double, thirdPlace, offset = 0 }: BracketOptions): Pairing[] {
  const side = double ? "upper" : "main";
  const pairings = openingSeeds(players.length).map(({ a, b }, place) =>
    newPairing(side, 1, place, { a: players[a] ?? null, b: players[b] ?? null }),
  );

  /** Adds a round that pairs adjacent feeds, and returns the indices of its pairings. */
  function addRound(side: Pairing["side"], round: number, feeds: SeatSource[]): number[] {
    return inTwos(feeds).map((from, place) => {
      const sources = bySeat((seat) => ({ ...from[seat], index: from[seat].index + offset }));
      const pairing = newPairing(side, round, place, { from: sources });
      for (const { index, takes } of [from.a, from.b]) itemAt(pairings, index)[`${takes}To`] = pairing.id;
      return pairings.push(pairing) - 1;
    });
  }

  const opening = [...pairings.keys()];
  const laterRounds: number[][] = [];
  let upper = winners(opening);
  while (upper.length > 1) {
    // With three players, one semi-final is a bye, and third place needs no match.
    if (thirdPlace && upper.length === 2 && players.length > 3) {
      addRound("third-place", 1, losers(upper.map(({ index }) => index)));
    }
    const round = addRound(side, laterRounds.length + 2, upper);
    laterRounds.push(round);
    upper = winners(round);
  }
  if (!double) return pairings;

  let lower = losers(opening);
  for (const [drop, round] of laterRounds.entries()) {
    const survivors = winners(addRound("lower", 2 * drop + 1, lower));
    const dropped = avoidingRematches(losers(round), drop);
    const feeds = survivors.flatMap((survivor, place) => [itemAt(dropped, place), survivor]);
    lower = winners(addRound("lower", 2 * drop + 2, feeds));
  }
  addRound("final", 1, [...upper, ...lower]);
  return pairings;
}

/** Seeds from 0, placed so that the best meet as late as possible. A seed past the end of the field is a bye. */
export function openingSeeds(fieldSize: number): BySeat<number>[] {
  let seeds = [0];
  while (seeds.length < fieldSize) {
    const worst = 2 * seeds.length - 1;
    seeds = seeds.flatMap((seed) => [seed, worst - seed]);
  }
  return inTwos(seeds);
}

/**
 * Reorders a round's losers so that they do not soon meet the players they beat. Successive rounds are reversed,
 * reversed within each half, swapped by halves, and left as they are. A round's size is a power of two, so each of
 * these flips some bits of the index.
 */
function avoidingRematches(feeds: SeatSource[], drop: number): SeatSource[] {
  if (feeds.length === 1) return feeds;
  const half = feeds.length / 2;
  const flip = itemAt([feeds.length - 1, half - 1, half, 0], drop % 4);
  return feeds.map((_, place) => itemAt(feeds, place ^ flip));
}

function winners(indices: number[]): SeatSource[] {
  return indices.map((index) => ({ index, takes: "winner" }));
}

function losers(indices: number[]): SeatSource[] {
  return indices.map((index) => ({ index, takes: "loser" }));
}

function inTwos<T>(items: T[]): BySeat<T>[] {
  return Array.from({ length: items.length / 2 }, (_, i) => ({ a: itemAt(items, 2 * i), b: itemAt(items, 2 * i + 1) }));
}

function itemAt<T>(items: T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new Error(`The bracket has no place ${index}`);
  return item;
}
