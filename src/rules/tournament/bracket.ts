import type { BySeat } from "../game/seats.ts";
import { newPairing } from "./pairing.ts";
import type { Pairing, SeatSource } from "./tournament.ts";

/** The whole bracket for players in seed order. Every pairing comes after those that feed it. */
export function buildBracket(players: string[], { double }: { double: boolean }): Pairing[] {
  const side = double ? "upper" : "main";
  const pairings = openingSeeds(players.length).map(({ a, b }, place) =>
    newPairing(side, 1, place, { a: players[a] ?? null, b: players[b] ?? null }),
  );

  /** Adds a round in which neighbours meet, and gives its indices. */
  function addRound(side: Pairing["side"], round: number, feeds: SeatSource[]): number[] {
    return inTwos(feeds).map((from, place) => {
      const pairing = newPairing(side, round, place, { from });
      for (const { index, takes } of [from.a, from.b]) itemAt(pairings, index)[`${takes}To`] = pairing.id;
      return pairings.push(pairing) - 1;
    });
  }

  const opening = [...pairings.keys()];
  const laterRounds: number[][] = [];
  let upper = winners(opening);
  while (upper.length > 1) {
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

/** Seeds from 0, placed so that the best meet as late as can be. Those past the end of the field are the byes. */
function openingSeeds(fieldSize: number): BySeat<number>[] {
  let seeds = [0];
  while (seeds.length < fieldSize) {
    const worst = 2 * seeds.length - 1;
    seeds = seeds.flatMap((seed) => [seed, worst - seed]);
  }
  return inTwos(seeds);
}

/**
 * Sends each round's losers away from the players they beat: reversed, then reversed within each half, then with the
 * halves swapped, then straight. As a round's size is a power of two, each of these flips some bits of the place.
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
