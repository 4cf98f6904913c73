import { startOrSettle } from "./legs.ts";
import { newPairing } from "./pairing.ts";
import { standingsOf } from "./standings.ts";
import { pairWithLookahead } from "./swiss-lookahead.ts";
import { type Meeting, RoundMatcher } from "./swiss-matching.ts";
import { seatBalanceOf, seatsHad, withBalancedSeats } from "./swiss-seats.ts";
import type { WorkingCopy } from "./working-copy.ts";

/** At most as many rounds as a round robin of the same field, since any further round must have a rematch. */
export function swissRounds(asked: number | null, fieldSize: number): number {
  const max = fieldSize % 2 === 0 ? fieldSize - 1 : fieldSize;
  return Math.min(asked ?? Math.ceil(Math.log2(fieldSize)), max);
}

export function hasRoundToPair({ structure, entrants, inactive, pairings }: WorkingCopy): boolean {
  if (structure.format !== "swiss") return false;
  return (pairings.at(-1)?.round ?? 0) < (structure.rounds ?? 0) && entrants.length - inactive.size >= 2;
}

/** A round is not paired during a pause, so that it reflects the removals and rulings made meanwhile. */
export function advanceSwiss(copy: WorkingCopy): void {
  const roundIsOver = copy.pairings.every(({ status }) => status === "finished");
  if (roundIsOver && copy.status === "running" && hasRoundToPair(copy)) {
    const round = (copy.pairings.at(-1)?.round ?? 0) + 1;
    copy.pairings.push(...pairRound(copy, round).map((seats, place) => newPairing("main", round, place, seats)));
  }
  for (const [index, { status }] of copy.pairings.entries()) if (status !== "finished") startOrSettle(copy, index);
}

function pairRound(copy: WorkingCopy, round: number): Meeting[] {
  const { structure, pairings, inactive } = copy;
  const standings = standingsOf(copy).filter(({ playerId }) => !inactive.has(playerId));
  if (structure.rulesVersion === 1) return new RoundMatcher(standings, pairings).best();

  const had = seatsHad(pairings);
  const field = standings.map((each) => ({ ...each, seatBalance: seatBalanceOf(had.get(each.playerId)) }));
  const roundsLeft = (structure.rounds ?? round) - round + 1;
  const matcher = new RoundMatcher(field, pairings, { nearOnly: true });
  return withBalancedSeats(pairWithLookahead(matcher, pairings, roundsLeft), had);
}
