import { openTournament, runCommand } from "../../../src/rules/tournament/commands.ts";
import { standingsOf } from "../../../src/rules/tournament/standings.ts";
import { FIRST_RELEASE_STRUCTURE, RULES_VERSION } from "../../../src/rules/tournament/tournament.ts";

const DEFAULTS = {
  ...FIRST_RELEASE_STRUCTURE,
  rulesVersion: RULES_VERSION,
  bestOf: 1,
  rounds: null,
  seeding: "manual",
  onDraw: "replay",
};

export const SINGLE = "single-elimination";
export const DOUBLE = "double-elimination";

export const entry = (playerId, seed = null, rating = 1500) => ({ playerId, seed, rating });
export const field = (size) => Array.from({ length: size }, (_, i) => entry(`p${i + 1}`));
export const seedOf = (playerId) => Number(playerId.slice(1));
export const favourite = ({ a, b }) => (seedOf(a) < seedOf(b) ? a : b);
export const types = ({ effects }) => effects.map(({ type }) => type);

export const meeting = ({ a, b }) => [a, b].sort().join();

/** Returns a seeded roll of a die with any number of sides, from 0. */
export function diceFrom(seed) {
  let state = seed;
  return (sides) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % sides;
  };
}

/** Frozen throughout, so that any change to an argument throws. */
function freeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const each of Object.values(value)) freeze(each);
  return Object.freeze(value);
}

/** A tournament that is taking entries, with p1 to p`size` entered in that order. */
export function open(format, size, structure = {}) {
  const cup = {
    state: openTournament({
      ...DEFAULTS,
      format,
      ...(format === "groups" && { groupSize: 4, advance: 2 }),
      ...structure,
    }),
    send(command) {
      const progress = runCommand(freeze(cup.state), freeze(command));
      cup.state = progress.tournament ?? cup.state;
      return progress;
    },
    ignores(command) {
      const before = cup.state;
      const { tournament, effects } = cup.send(command);
      return tournament === before && effects.length === 0;
    },
    pairing: (id) => cup.state.pairings.find((pairing) => pairing.id === id),
    playing: () => cup.state.pairings.filter(({ legs }) => legs.at(-1)?.report === null),
    pairingOf: (player) => cup.playing().find(({ a, b }) => a === player || b === player),
    report: (id, report) => cup.send({ type: "report", legKey: cup.pairing(id).legs.at(-1).key, report }),
    win(player) {
      const { id, a } = cup.pairingOf(player);
      return cup.report(id, { kind: "played", winner: a === player ? "a" : "b" });
    },
    draw: (id) => cup.report(id, { kind: "played", winner: null }),
    miss: (id, ...absent) => cup.report(id, { kind: "forfeit", absent }),
    remove: (playerId, status = "withdrawn") => cup.send({ type: "remove", playerId, status }),
    reinstate: (playerId) => cup.send({ type: "reinstate", playerId }),
    rule: (pairingId, winner) => cup.send({ type: "rule", pairingId, winner }),
    playOut(pick = favourite) {
      while (cup.playing().length > 0) cup.win(pick(cup.playing()[0]));
      return cup;
    },
    round: (number) => cup.state.pairings.filter(({ round }) => round === number).map(({ a, b }) => `${a}-${b}`),
    statusOf: (player) => cup.state.entrants.find(({ playerId }) => playerId === player).status,
    standing: (player) => standingsOf(cup.state).find(({ playerId }) => playerId === player),
    ranks: () => standingsOf(cup.state).map(({ rank, playerId }) => `${rank} ${playerId}`),
  };
  cup.send({ type: "enter", entrants: field(size) });
  return cup;
}

export function begin(format, size, structure = {}) {
  const cup = open(format, size, structure);
  cup.send({ type: "start" });
  return cup;
}
