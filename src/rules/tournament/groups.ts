// Round-robin groups, whose best players go on to a single elimination.
import { buildBracket } from "./bracket.ts";
import { advanceBracket } from "./elimination.ts";
import { newPairing } from "./pairing.ts";
import { inPlayoffOrder, type Qualifier } from "./playoff-seeding.ts";
import { advanceRoundRobin, roundRobinRounds } from "./round-robin.ts";
import { groupTablesOf } from "./standings.ts";
import type { Pairing, Structure } from "./tournament.ts";
import type { WorkingCopy } from "./working-copy.ts";

/** Deals the seeds to the groups forwards and backwards in turn, so that the groups are of about equal strength. */
export function buildGroups(players: string[], { groupSize }: Structure): Pairing[] {
  const count = Math.ceil(players.length / (groupSize ?? players.length));
  const groupOf = (place: number) => Math.min(place % (2 * count), 2 * count - 1 - (place % (2 * count)));
  const schedules = Array.from({ length: count }, (_, group) => {
    const members = players.filter((_, place) => groupOf(place) === group);
    return roundRobinRounds(members, { balanced: true });
  });
  const rounds = Math.max(...schedules.map(({ length }) => length));
  return Array.from({ length: rounds }, (_, round) =>
    schedules
      .flatMap((schedule, group) => (schedule[round] ?? []).map((seats) => ({ ...seats, group: group + 1 })))
      .map((seats, place) => newPairing("group", round + 1, place, seats)),
  ).flat();
}

/** The place of a player who has left goes to the next in their group. */
export function qualifiersOf(copy: WorkingCopy): Qualifier[] {
  return groupTablesOf(copy).flatMap((table, group) =>
    table
      .filter(({ tally }) => tally.entrant.status === "in")
      .slice(0, copy.structure.advance ?? 0)
      .map(({ tally }, place) => ({ playerId: tally.entrant.playerId, group, place })),
  );
}

export function hasPlayoffsToDraw(copy: WorkingCopy): boolean {
  const { pairings } = copy;
  if (pairings.at(-1)?.side !== "group" || pairings.some(({ status }) => status !== "finished")) return false;
  return qualifiersOf(copy).length >= 2;
}

/** The playoffs are not drawn during a pause, so that they reflect the removals and rulings made meanwhile. */
export function advanceGroups(copy: WorkingCopy): void {
  const offset = copy.pairings.findLastIndex(({ side }) => side === "group") + 1;
  if (offset === copy.pairings.length) advanceRoundRobin(copy);
  if (copy.status === "running" && hasPlayoffsToDraw(copy)) {
    const { thirdPlace } = copy.structure;
    copy.pairings.push(...buildBracket(inPlayoffOrder(qualifiersOf(copy)), { thirdPlace, offset }));
  }
  advanceBracket(copy, offset);
}
