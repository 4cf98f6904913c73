import { advance } from "./advance.ts";
import { finishPairing, recordReport, stopLeg } from "./legs.ts";
import { legInPlay } from "./pairing.ts";
import { checkIn, enter, leave, restructure } from "./registration.ts";
import { reinstate } from "./reinstatement.ts";
import { notEntered, unchanged, wrongStatus } from "./results.ts";
import { applyRuling } from "./ruling.ts";
import { start } from "./start.ts";
import type { Command, CommandResult, LegReport, Structure, Tournament } from "./tournament.ts";
import { entrantOf, pairingAt, setEntrantStatus, updatePairing, withWorkingCopy } from "./working-copy.ts";

export function openTournament(structure: Structure): Tournament {
  return { structure, status: "registering", entrants: [], pairings: [], legsMade: 0 };
}

/** Returns the tournament after a command, and the effects that the caller must carry out, in order. */
export function runCommand(tournament: Tournament, command: Command): CommandResult {
  switch (command.type) {
    case "enter":
      return enter(tournament, command.entrants);
    case "checkIn":
      return checkIn(tournament, command.playerId, command.checkedIn);
    case "restructure":
      return restructure(tournament, command.structure);
    case "start":
      return start(tournament);
    case "pause":
      return pause(tournament);
    case "resume":
      return resume(tournament);
    case "cancel":
      return cancel(tournament);
    case "remove":
      return remove(tournament, command.playerId, command.status);
    case "reinstate":
      return reinstate(tournament, command.playerId);
    case "report":
      return report(tournament, command.legKey, command.report);
    case "rule":
      return applyRuling(tournament, command.pairingId, command.winner);
  }
}

function pause(tournament: Tournament): CommandResult {
  if (tournament.status === "paused") return unchanged(tournament);
  if (tournament.status !== "running") return wrongStatus(tournament, "Only a running one can be paused.");
  return { tournament: { ...tournament, status: "paused" }, effects: [] };
}

function resume(tournament: Tournament): CommandResult {
  // The last result may have come in during the pause.
  if (tournament.status === "running" || tournament.status === "finished") return unchanged(tournament);
  if (tournament.status !== "paused") return wrongStatus(tournament, "Only a paused one can be resumed.");
  return withWorkingCopy(tournament, (copy) => {
    copy.status = "running";
    advance(copy);
  });
}

function cancel(tournament: Tournament): CommandResult {
  if (tournament.status === "cancelled") return unchanged(tournament);
  if (tournament.status === "finished") return wrongStatus(tournament, "To change a result, rule on its pairing.");
  return withWorkingCopy(tournament, (copy) => {
    copy.status = "cancelled";
    for (const [index, { status }] of tournament.pairings.entries()) {
      if (status !== "playing") continue;
      stopLeg(copy, index, null);
      updatePairing(copy, index, { status: "waiting" });
    }
    copy.effects.push({ type: "tournament.cancelled" });
  });
}

function remove(tournament: Tournament, playerId: string, status: "withdrawn" | "disqualified"): CommandResult {
  if (tournament.status === "registering") return leave(tournament, playerId);
  const entrant = entrantOf(tournament, playerId);
  if (!entrant) return notEntered(playerId);
  // Withdrawing must not replace a disqualification.
  if (entrant.status === status || entrant.status === "disqualified") return unchanged(tournament);
  if (tournament.status === "cancelled")
    return wrongStatus(tournament, "Nobody has to play, so nobody need be removed.");
  if (tournament.status === "finished" && status === "withdrawn")
    return wrongStatus(tournament, "To change a result, rule on its pairing or disqualify the player.");

  return withWorkingCopy(tournament, (copy) => {
    setEntrantStatus(copy, playerId, status);
    const index = copy.pairings.findIndex((each) => each.status === "playing" && [each.a, each.b].includes(playerId));
    if (index >= 0) {
      const { a, b } = pairingAt(copy, index);
      const opponent = a === playerId ? b : a;
      stopLeg(copy, index, opponent);
      finishPairing(copy, index, opponent, "forfeit");
    }
    advance(copy);
  });
}

function report(tournament: Tournament, legKey: string, outcome: LegReport): CommandResult {
  const index = tournament.pairings.findIndex((pairing) => legInPlay(pairing)?.key === legKey);
  if (index < 0) return unchanged(tournament);
  return withWorkingCopy(tournament, (copy) => {
    recordReport(copy, index, outcome);
    advance(copy);
  });
}
