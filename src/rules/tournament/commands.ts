import { advance } from "./advance.ts";
import { buildBracket } from "./bracket.ts";
import { finishPairing, recordReport, stopLeg } from "./legs.ts";
import { legInPlay } from "./pairing.ts";
import { enter, inSeedOrder } from "./registration.ts";
import { buildRoundRobin } from "./round-robin.ts";
import { applyRuling } from "./ruling.ts";
import { swissRounds } from "./swiss.ts";
import type {
  Command,
  CommandResult,
  Format,
  LegReport,
  Pairing,
  Structure,
  Tournament,
  TournamentRefusal,
} from "./tournament.ts";
import { entrantOf, pairingAt, setEntrantStatus, updatePairing, withWorkingCopy } from "./working-copy.ts";

/** The pairings that are known at the start, from the players in seed order. */
const INITIAL_PAIRINGS: Record<Format, (players: string[]) => Pairing[]> = {
  "single-elimination": (players) => buildBracket(players, { double: false }),
  "double-elimination": (players) => buildBracket(players, { double: true }),
  swiss: () => [],
  "round-robin": buildRoundRobin,
};

export function openTournament(structure: Structure): Tournament {
  return { structure, status: "registering", entrants: [], pairings: [], legsMade: 0 };
}

/** Returns the tournament after a command, and the effects that the caller must carry out, in order. */
export function runCommand(tournament: Tournament, command: Command): CommandResult {
  switch (command.type) {
    case "enter":
      return enter(tournament, command.entrants);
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
    case "report":
      return report(tournament, command.legKey, command.report);
    case "rule":
      return applyRuling(tournament, command.pairingId, command.winner);
  }
}

function start(tournament: Tournament): CommandResult {
  const { structure, entrants } = tournament;
  if (tournament.pairings.length > 0) return unchanged(tournament);
  if (tournament.status !== "registering") return wrongStatus(tournament, "Create a new one.");
  if (entrants.length < 2) {
    return {
      code: "wrong_status",
      detail: `A tournament needs two entrants to start, and this has ${entrants.length}. Enter more players first.`,
    };
  }

  const players = inSeedOrder(entrants, structure.seeding).map(({ playerId }) => playerId);
  const seeds = new Map(players.map((playerId, place) => [playerId, place + 1]));
  return withWorkingCopy(tournament, (copy) => {
    copy.status = "running";
    if (structure.format === "swiss") {
      copy.structure = { ...structure, rounds: swissRounds(structure.rounds, players.length) };
    }
    copy.entrants = entrants.map((entrant) => {
      const seed = seeds.get(entrant.playerId) ?? null;
      return seed === entrant.seed ? entrant : { ...entrant, seed };
    });
    copy.pairings = INITIAL_PAIRINGS[structure.format](players);
    copy.effects.push({ type: "tournament.started" });
    advance(copy);
  });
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
  const entrant = entrantOf(tournament, playerId);
  if (tournament.status === "registering") {
    const entrants = tournament.entrants.filter((each) => each !== entrant);
    return entrant ? { tournament: { ...tournament, entrants }, effects: [] } : unchanged(tournament);
  }
  if (!entrant) {
    return {
      code: "not_found",
      detail: `Player ${playerId} is not in this tournament. Take an id from its standings.`,
    };
  }
  // Withdrawing must not replace a disqualification.
  if (entrant.status === status || entrant.status === "disqualified") return unchanged(tournament);
  if (tournament.status === "cancelled")
    return wrongStatus(tournament, "Nobody has to play, so nobody need be removed.");
  if (tournament.status === "finished") return wrongStatus(tournament, "To change a result, rule on its pairing.");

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

function unchanged(tournament: Tournament): CommandResult {
  return { tournament, effects: [] };
}

function wrongStatus({ status }: Tournament, advice: string): TournamentRefusal {
  return { code: "wrong_status", detail: `The tournament is ${status}. ${advice}` };
}
