// Brings back a player who withdrew, was disqualified or was absent.
import { advance } from "./advance.ts";
import { dependantsOf, firstWithResult, indicesOf, undoDependants } from "./dependants.ts";
import { playerDue } from "./elimination.ts";
import { qualifiersOf } from "./groups.ts";
import { playersOf } from "./pairing.ts";
import { notEntered, unchanged, wrongStatus } from "./results.ts";
import type { CommandResult, Leg, Pairing, Tournament } from "./tournament.ts";
import {
  entrantOf,
  pairingAt,
  setEntrantStatus,
  updatePairing,
  type WorkingCopy,
  withWorkingCopy,
} from "./working-copy.ts";

/** The pairings that the player lost by being out are played after all. In a Swiss, only that of the latest round is. */
export function reinstate(tournament: Tournament, playerId: string): CommandResult {
  const { status, structure, pairings } = tournament;
  if (status === "registering") return wrongStatus(tournament, "Enter the player again instead.");
  const entrant = entrantOf(tournament, playerId);
  if (!entrant) return notEntered(playerId);
  if (entrant.status === "in") return unchanged(tournament);
  if (status === "cancelled") return wrongStatus(tournament, "Its standings stay as they are.");

  const firstRound = structure.format === "swiss" ? (pairings.at(-1)?.round ?? 0) : 0;
  const lost = indicesOf(pairings, (each) => each.round >= firstRound && wasLostByLeaving(tournament, each, playerId));
  const dependants = [...new Set(lost.flatMap((index) => dependantsOf(tournament, index)))].sort((x, y) => x - y);
  const blocker = firstWithResult(tournament, dependants);
  if (blocker) {
    return {
      code: "wrong_status",
      detail: `It is too late to reinstate player ${playerId}: pairing ${blocker.id} follows from their leaving, and already has a result.`,
    };
  }

  return withWorkingCopy(tournament, (copy) => {
    if (copy.status === "finished") copy.status = "running";
    setEntrantStatus(copy, playerId, "in");
    for (const index of lost) reopen(copy, index);
    undoDependants(copy, dependants);
    if (structure.format === "groups") undoPlayoffsWithout(copy, playerId);
    advance(copy);
  });
}

/** A no-show's forfeit is not one of these: the player was still in the tournament. */
function wasLostByLeaving(tournament: Tournament, pairing: Pairing, playerId: string): boolean {
  const { decision, winner, legs, from } = pairing;
  const isTheirs =
    playersOf(pairing).includes(playerId) ||
    (from !== undefined && [from.a, from.b].some((source) => playerDue(tournament, source) === playerId));
  if (!isTheirs || winner === playerId) return false;
  if (decision === "forfeit") return legs.at(-1)?.report?.kind !== "forfeit";
  return decision === "walkover" || decision === "bye" || decision === "double-forfeit";
}

/** A series goes on from its score. */
function reopen(copy: WorkingCopy, index: number): void {
  const legs = pairingAt(copy, index).legs.map(
    (leg): Leg => (leg.report?.kind === "played" ? leg : { ...leg, report: { kind: "void" } }),
  );
  updatePairing(copy, index, { status: "waiting", legs, winner: null, decision: null });
}

/** Playoffs that were drawn while a qualifier was out are drawn again, unless they already have a result. */
function undoPlayoffsWithout(copy: WorkingCopy, playerId: string): void {
  const playoffs = indicesOf(copy.pairings, ({ side }) => side !== "group");
  const isDrawn = playoffs.some((index) => playersOf(pairingAt(copy, index)).includes(playerId));
  if (isDrawn || firstWithResult(copy, playoffs)) return;
  if (qualifiersOf(copy).some((each) => each.playerId === playerId)) undoDependants(copy, playoffs);
}
