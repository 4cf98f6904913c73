import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { standingsOf } from "../../../src/rules/tournament/standings.ts";
import { DRAW_RULES, FORMATS } from "../../../src/rules/tournament/tournament.ts";
import { DOUBLE, diceFrom, open, SINGLE } from "./fixtures.ts";

const SIZES = Array.from({ length: 32 }, (_, i) => i + 2);
const LIVES = { [SINGLE]: 1, [DOUBLE]: 2 };
const MOST_COMMANDS = 10_000;

const resultsIn = ({ wins, losses, draws }) => wins + losses + draws;
const playersOf = ({ a, b }) => [a, b].filter(Boolean);
const inactiveIn = ({ entrants }) => new Set(entrants.filter((e) => e.status !== "in").map((e) => e.playerId));

/** Mostly results. `mishaps` in a hundred commands are something else. */
function nextCommand(state, out, mishaps, roll) {
  const pick = (items) => items[roll(items.length)];
  if (state.status === "paused" && (out.size === 0 || roll(5) === 0)) return { type: "resume" };
  const report = (report) => ({ type: "report", legKey: pick([...out.keys()]) ?? "unknown", report });
  if (roll(100) >= mishaps) return report({ kind: "played", winner: pick(["a", "a", "b", "b", null]) });

  const rule = (pairings) => {
    const { id, a, b } = pick(pairings.length > 0 ? pairings : state.pairings);
    return { type: "rule", pairingId: id, winner: pick([a, b, a, b, null]) };
  };
  return pick([
    () => report({ kind: "void" }),
    () => report({ kind: "forfeit", absent: pick([["a"], ["b"], ["a", "b"]]) }),
    () => ({ type: "remove", playerId: pick(state.entrants).playerId, status: pick(["withdrawn", "disqualified"]) }),
    () => ({ type: "reinstate", playerId: pick([...inactiveIn(state)]) ?? "p1" }),
    () => ({ type: "enter", entrants: [{ playerId: `p${state.entrants.length + 1}`, seed: null, rating: 0 }] }),
    () => ({ type: "pause" }),
    () => rule(state.pairings),
    () => rule(state.pairings.filter(({ status }) => status === "finished").slice(-4)),
    () => rule(state.pairings.filter(({ decision }) => decision === "double-forfeit")),
  ])();
}

/** Follows the legs from the effects alone, as the server does. */
function checkEffects(state, effects, out, keys) {
  const inactive = inactiveIn(state);
  for (const effect of effects) {
    if (effect.type === "stop") assert(out.delete(effect.legKey), "only a leg that is out is stopped");
    if (effect.type === "make" || effect.type === "pairing.ready") assert.notEqual(state.status, "paused");
    if (effect.type !== "make") continue;
    assert(!keys.has(effect.legKey), "no leg key is reused");
    keys.add(effect.legKey);
    out.set(effect.legKey, playersOf(effect));
  }
  const busy = [...out.values()].flat();
  assert.equal(new Set(busy).size, 2 * out.size, "nobody is in two legs at once");
  assert(!busy.some((player) => inactive.has(player)), "nobody who has gone is in a leg");
  assert.equal(out.size, state.pairings.filter(({ legs }) => legs.at(-1)?.report === null).length);
  if (state.status !== "paused") assert.equal(out.size > 0, state.status === "running", "it never stalls");
}

function checkChange(before, after, command) {
  const inactive = inactiveIn(after);
  for (const [index, pairing] of after.pairings.entries()) {
    const old = before.pairings[index];
    if (pairing === old || command.type === "start") continue;
    if (old) assert.equal(pairing.id, old.id);
    // A ruling or a reinstatement may reset a pairing and arrive at the same one again.
    if (!["rule", "reinstate"].includes(command.type))
      assert.notDeepEqual(pairing, old, "an untouched pairing is the same object");
    const newcomers = playersOf(pairing).filter((player) => !old || !playersOf(old).includes(player));
    assert(!newcomers.some((player) => inactive.has(player)), "nobody who has gone is paired again");
  }
}

function checkStandings(state) {
  const { format, rulesVersion } = state.structure;
  const standings = standingsOf(state);
  const ids = (rows) => rows.map(({ playerId }) => playerId).sort();
  assert.deepEqual(ids(standings), ids(state.entrants));
  assert(state.pairings.every(({ status }) => status === "finished"));

  // An early leaver of a round robin or a group has no results at all.
  const omitted = standings
    .filter((row) => ["round-robin", "groups"].includes(format) && resultsIn(row.group ?? row) === 0)
    .map(({ playerId }) => playerId);
  const isOmitted = (pairing) =>
    (format === "round-robin" || pairing.group) && playersOf(pairing).some((player) => omitted.includes(player));
  const counted = state.pairings.filter((each) => (each.decision !== "bye" || format === "swiss") && !isOmitted(each));
  const pointsOf = new Map(standings.map(({ playerId, points }) => [playerId, points]));
  for (const [place, { rank, playerId, group: _, buchholz, ...record }] of standings.entries()) {
    const own = counted.filter(({ a, b }) => a === playerId || b === playerId);
    const wins = own.filter(({ winner }) => winner === playerId).length;
    const draws = own.filter(({ winner, decision }) => !winner && ["played", "ruling"].includes(decision)).length;
    const opponents = own.flatMap(playersOf).filter((player) => player !== playerId);
    const plain = format === "swiss" ? opponents.reduce((sum, player) => sum + pointsOf.get(player), 0) : null;
    if (format !== "swiss" || rulesVersion === 1) assert.equal(buchholz, plain);
    assert.deepEqual(record, { wins, losses: own.length - wins - draws, draws, points: wins + draws / 2 });
    assert(rank === place + 1 || rank === standings[place - 1].rank);
    if (format in LIVES) assert(record.losses <= LIVES[format] + Number(state.structure.thirdPlace) && draws === 0);
    if (format === "round-robin" && !omitted.includes(playerId))
      assert.equal(new Set(opponents).size, standings.length - omitted.length - 1);
  }

  if (format in LIVES) {
    const inactive = inactiveIn(state);
    const left = standings.filter(({ playerId, losses }) => !inactive.has(playerId) && losses < LIVES[format]);
    const champions = [state.pairings.at(-1).winner].filter((player) => player && !inactive.has(player));
    assert.deepEqual(ids(left), champions, "only the champion is left");
    if (left.length > 0) assert.deepEqual(ids(standings.filter(({ rank }) => rank === 1)), ids(left));
  } else if (format === "groups") {
    const { side, winner } = state.pairings.at(-1);
    if (side === "main" && winner && !inactiveIn(state).has(winner))
      assert.deepEqual(ids(standings.filter(({ rank }) => rank === 1)), [winner]);
  } else {
    const barred = ids(state.entrants.filter(({ status }) => status === "disqualified"));
    const points = standings.filter(({ playerId }) => !barred.includes(playerId)).map((row) => row.points);
    assert(points.every((each, place) => place === 0 || each <= points[place - 1]));
  }
}

function simulate(format, size, structure, mishaps, seed) {
  const roll = diceFrom(seed);
  const cup = open(format, size, structure);
  const out = new Map();
  const keys = new Set();
  let commands = 0;

  function send(command) {
    assert(++commands < MOST_COMMANDS, "it ends");
    const before = cup.state;
    const { effects = [] } = cup.send(command);
    if (command.type === "report") out.delete(command.legKey);
    checkEffects(cup.state, effects, out, keys);
    checkChange(before, cup.state, command);
  }

  send({ type: "start" });
  // Twice more after the end, as a late ruling may reopen it.
  for (let ending = 0; ending < 3; ending++) {
    if (ending > 0) send(nextCommand(cup.state, out, 100, roll));
    while (cup.state.status !== "finished") send(nextCommand(cup.state, out, mishaps, roll));
    checkStandings(cup.state);
  }
}

test.each(FORMATS)("%s ends with consistent standings at every size from 2 to 33, whatever happens", (format) => {
  const structures = fc.record({
    rulesVersion: fc.constantFrom(2, 1),
    bestOf: fc.constantFrom(1, 1, 3),
    onDraw: fc.constantFrom(...DRAW_RULES),
    thirdPlace: fc.constantFrom(false, format === SINGLE || format === "groups"),
    lateEntry: fc.constant(format === "swiss"),
    ...(format === "groups" && { groupSize: fc.integer({ min: 3, max: 6 }), advance: fc.constantFrom(1, 2) }),
  });
  const seeds = fc.noBias(fc.integer({ min: 1, max: 2_000_000_000 }));
  for (const size of SIZES) {
    for (const mishaps of [5, 50]) {
      fc.assert(
        fc.property(structures, seeds, (structure, seed) => simulate(format, size, structure, mishaps, seed + size)),
        { numRuns: format === "round-robin" && size > 12 ? 1 : 4, endOnFailure: true },
      );
    }
  }
});
