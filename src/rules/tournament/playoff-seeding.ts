import { openingSeeds } from "./bracket.ts";

export interface Qualifier {
  playerId: string;
  group: number;
  /** From 0, among the group's qualifiers. */
  place: number;
}

/** A meeting of two players from one group costs this many times more for each round earlier that it can happen. */
const COST_PER_ROUND = 16;

/**
 * Seeds the group winners first, in the order of their groups, then the runners-up, and so on. Below the winners, players
 * of the same place swap seeds for as long as that keeps players from one group apart for longer.
 */
export function inPlayoffOrder(qualifiers: Qualifier[]): string[] {
  const slots = openingSeeds(qualifiers.length).flatMap(({ a, b }) => [a, b]);
  const seeded = qualifiers
    .toSorted((one, another) => one.place - another.place)
    .map((qualifier, seed) => ({ ...qualifier, seed, slot: slots.indexOf(seed) }));
  type Seeded = (typeof seeded)[number];

  // The highest bit in which two slots differ gives the round in which they can meet.
  const costAt = (player: Seeded, slot: number) =>
    seeded
      .filter((each) => each.group === player.group && each !== player)
      .reduce((sum, each) => sum + COST_PER_ROUND ** (Math.clz32(slot ^ each.slot) - Math.clz32(slots.length)), 0);

  for (let improved = true; improved; ) {
    improved = false;
    for (const one of seeded.filter(({ place }) => place > 0)) {
      for (const another of seeded.filter(({ place, group }) => place === one.place && group > one.group)) {
        const present = costAt(one, one.slot) + costAt(another, another.slot);
        if (costAt(one, another.slot) + costAt(another, one.slot) >= present) continue;
        [one.seed, one.slot, another.seed, another.slot] = [another.seed, another.slot, one.seed, one.slot];
        improved = true;
      }
    }
  }
  return seeded.sort((one, another) => one.seed - another.seed).map(({ playerId }) => playerId);
}
