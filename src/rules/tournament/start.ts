import { advance } from "./advance.ts";
import { buildBracket } from "./bracket.ts";
import { buildGroups } from "./groups.ts";
import { withWaitingList } from "./registration.ts";
import { unchanged, wrongStatus } from "./results.ts";
import { buildRoundRobin } from "./round-robin.ts";
import { inSeedOrder } from "./seeding.ts";
import { swissRounds } from "./swiss.ts";
import type { CommandResult, Entrant, Format, Pairing, Structure, Tournament } from "./tournament.ts";
import { withWorkingCopy } from "./working-copy.ts";

/** The pairings that are known at the start, from the players in seed order. */
const INITIAL_PAIRINGS: Record<Format, (players: string[], structure: Structure) => Pairing[]> = {
  "single-elimination": (players, { thirdPlace }) => buildBracket(players, { thirdPlace }),
  "double-elimination": (players) => buildBracket(players, { double: true }),
  swiss: () => [],
  "round-robin": buildRoundRobin,
  groups: buildGroups,
};

export function start(tournament: Tournament): CommandResult {
  const { structure, entrants } = tournament;
  if (tournament.pairings.length > 0) return unchanged(tournament);
  if (tournament.status !== "registering") return wrongStatus(tournament, "Create a new one.");
  const present = structure.checkIn ? entrants.filter(({ checkedIn }) => checkedIn) : entrants;
  if (present.length < 2) {
    const detail = structure.checkIn
      ? `A tournament needs two entrants to start, and ${present.length} of its ${entrants.length} checked in. Check more players in first.`
      : `A tournament needs two entrants to start, and this has ${entrants.length}. Enter more players first.`;
    return { code: "wrong_status", detail };
  }
  return startWith(tournament, present);
}

/**
 * The tournament as it would be if it started now, with no match made. Unless `checkedInOnly`, it assumes that everyone
 * checks in.
 */
export function previewOf(tournament: Tournament, checkedInOnly: boolean): CommandResult {
  if (tournament.status !== "registering") return wrongStatus(tournament, "Read its real pairings instead.");
  const checkIn = tournament.structure.checkIn && checkedInOnly;
  const started = start({ ...tournament, structure: { ...tournament.structure, checkIn } });
  if ("code" in started) return started;
  const pairings = started.tournament.pairings.map(
    (pairing): Pairing => (pairing.status === "playing" ? { ...pairing, status: "waiting", legs: [] } : pairing),
  );
  return { tournament: { ...started.tournament, pairings }, effects: [] };
}

/** The waiting list fills the places of those who are not present, and whoever is left on it is dropped. */
function startWith(tournament: Tournament, present: Entrant[]): CommandResult {
  const { structure } = tournament;
  const field = withWaitingList(present, structure).filter(({ status }) => status === "in");
  const players = inSeedOrder(field, structure.seeding).map(({ playerId }) => playerId);
  const seeds = new Map(players.map((playerId, place) => [playerId, place + 1]));
  const entrants = field.map((entrant) => {
    const seed = seeds.get(entrant.playerId) ?? null;
    return seed === entrant.seed ? entrant : { ...entrant, seed };
  });
  return withWorkingCopy({ ...tournament, entrants }, (copy) => {
    copy.status = "running";
    if (structure.format === "swiss") {
      copy.structure = { ...structure, rounds: swissRounds(structure.rounds, players.length) };
    }
    copy.pairings = INITIAL_PAIRINGS[structure.format](players, structure);
    copy.effects.push({ type: "tournament.started" });
    advance(copy);
  });
}
