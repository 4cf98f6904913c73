// An organizer's ruling, which decides a pairing or overturns its result.
import { advance } from "./advance.ts";
import { dependantsOf, firstWithResult, undoDependants } from "./dependants.ts";
import { finishPairing, stopLeg } from "./legs.ts";
import { isDraw, isKnockout, playersOf } from "./pairing.ts";
import type { CommandResult, Pairing, Tournament, TournamentRefusal } from "./tournament.ts";
import { entrantOf, setEntrantStatus, withWorkingCopy } from "./working-copy.ts";

export function applyRuling(tournament: Tournament, pairingId: string, winner: string | null): CommandResult {
  const index = tournament.pairings.findIndex(({ id }) => id === pairingId);
  const pairing = tournament.pairings[index];
  if (!pairing) {
    return {
      code: "not_found",
      detail: `There is no pairing ${pairingId}. Take an id from the tournament's pairings.`,
    };
  }

  const isSameResult = winner === null ? isDraw(pairing) : winner === pairing.winner;
  if (isSameResult && pairing.decision === "ruling") return { tournament, effects: [] };
  const refusal = refusalForTiming(tournament, pairing) ?? refusalForWinner(tournament, pairing, winner);
  if (refusal) return refusal;
  const returning = returningPlayers(tournament, pairing, winner);
  if (isSameResult && returning.length === 0) return { tournament, effects: [] };

  // A ruling on a double forfeit leaves its loser absent, so no later pairing gets a loser from it either way.
  const dependants = dependantsOf(tournament, index, { winnerOnly: pairing.decision === "double-forfeit" });
  const blocker = firstWithResult(tournament, dependants);
  if (blocker) {
    return {
      code: "wrong_status",
      detail: `Pairing ${blocker.id} depends on ${pairingId} and already has a result, so ${pairingId} stands. Rule on the later pairing instead, or disqualify the player.`,
    };
  }

  return withWorkingCopy(tournament, (copy) => {
    if (copy.status === "finished") copy.status = "running";
    undoDependants(copy, dependants);
    for (const player of returning) setEntrantStatus(copy, player, "in");
    stopLeg(copy, index, winner);
    finishPairing(copy, index, winner, "ruling");
    advance(copy);
  });
}

function refusalForTiming({ status }: Tournament, pairing: Pairing): TournamentRefusal | null {
  if (status === "cancelled") {
    return { code: "wrong_status", detail: "The tournament was cancelled, so its results stay as they are." };
  }
  if (pairing.status !== "waiting") return null;
  return {
    code: "wrong_status",
    detail: `Pairing ${pairing.id} has not begun. Rule once it is in play, or remove the player who is to lose it.`,
  };
}

function refusalForWinner(tournament: Tournament, pairing: Pairing, winner: string | null): TournamentRefusal | null {
  if (winner === null) {
    if (isKnockout(tournament.structure.format, pairing)) return invalid("An elimination has no draws. Name a winner.");
    return pairing.b === null ? invalid("A bye cannot be drawn. Rule on a pairing of two players.") : null;
  }
  if (!playersOf(pairing).includes(winner)) {
    return invalid(`Player ${winner} is not in pairing ${pairing.id}. Name one of its players.`);
  }
  const status = entrantOf(tournament, winner)?.status;
  if (status !== "withdrawn" && status !== "disqualified") return null;
  return invalid(`Player ${winner} is ${status} and cannot be given a win. Name their opponent, or leave the result.`);
}

function invalid(message: string): TournamentRefusal {
  return { code: "invalid_request", detail: message, errors: [{ path: "winner", message }] };
}

/** The absent players that a ruling brings back: its winner, or both if a draw replaces a double forfeit. */
function returningPlayers(tournament: Tournament, pairing: Pairing, winner: string | null): string[] {
  const forBoth = winner === null && pairing.decision === "double-forfeit";
  return playersOf(pairing).filter(
    (player) => (forBoth || player === winner) && entrantOf(tournament, player)?.status === "absent",
  );
}
