import { describe, expect, test } from "vitest";
import { bot, player, playMatch } from "../../../../bench/bots/play-match.js";
import { anySquad, EVERY_TERM, survey } from "../../../../bench/bots/tactics-matches.js";
import { botEntry } from "../../../../src/rules/bots/take-turn.ts";
import { isResult } from "../../../../src/rules/game/contract.ts";
import { diceFrom } from "../../../../src/rules/game/dice.ts";
import { tactics } from "../../../../src/rules/games/tactics/index.ts";
import { inCover } from "../../../../src/rules/games/tactics/line-of-sight.ts";
import { ACTIONS } from "../../../../src/rules/games/tactics/names.ts";
import { verifyTranscript } from "../../../../src/rules/verify-transcript.ts";
import { Table } from "../../support/table.ts";
import { deploy, PLAIN, played, RULES, seen, stage, unit } from "./fixtures.ts";

const EXAMPLES = { a: tactics.exampleLoadout, b: tactics.exampleLoadout };

/** The bot plays seat a's turn. */
function turnOf(staged, seed = "seed") {
  const dice = diceFrom(seed);
  const moves = [];
  let battle = staged;
  for (let step = tactics.next(battle); !isResult(step) && battle.active === "a"; step = tactics.next(battle)) {
    moves.push(tactics.bots.choose({ rules: battle.rules, seat: "a", view: seen(battle), step }, { dice }).move);
    battle = played(battle, moves.at(-1));
  }
  return { battle, moves };
}

describe("the novice", () => {
  test.each(["one", "two", "three"])("leaves open ground for cover, and shoots from there (dice %s)", (seed) => {
    const staged = stage({ a1: "3,3", b1: "3,-3", b2: "4,-3", b3: "2,-3" }, { obstacles: "6,0" });
    const { battle, moves } = turnOf(staged, seed);
    const covered = ({ board, units: [own, ...enemies] }) => enemies.map(({ at }) => inCover(board, own.at, at));
    expect(covered(staged)).toEqual([false, false, false]);
    expect(covered(battle)).toEqual([true, true, true]);
    expect(moves.join()).toContain("shoot");
  });

  const squad = { a1: "0,3", a2: "-1,3", a3: "1,2" };
  const targetsOf = ({ moves }) => moves.filter((move) => move.startsWith("shoot")).map((move) => move.slice(-2));

  test("turns the whole squad's fire on one of three equal enemies, until it is out", () => {
    const turn = turnOf(stage({ ...squad, b1: "0,-2", b2: "1,-2", b3: "2,-2" }));
    const targets = targetsOf(turn);
    expect(new Set(targets.slice(0, 9)).size).toBe(1);
    expect(unit(turn.battle, targets[0]).health).toBe(0);
  });

  test("shoots a wounded enemy before a nearer, healthy one", () => {
    const turn = turnOf(stage({ ...squad, b1: "1,-2", b2: { at: "0,-3", health: 60 } }));
    expect(targetsOf(turn).slice(0, 5)).toEqual(Array(5).fill("b2"));
  });

  test.each([
    ["stuns an enemy that has come close", { a1: "0,0", b1: "0,-2" }, "", "stun/a1/b1"],
    ["pins an enemy in the open from cover", { a1: "3,0", b1: "3,4" }, "4,0", "suppress/a1/b1"],
    ["uses psi gear", { a1: { at: "0,0", traits: ["psi-gear"] }, b1: "0,-5" }, "", "psi/a1/b1"],
    ["rallies a panicked friend", { a1: "0,0", a2: { at: "1,0", morale: 1 }, b1: "0,-5" }, "", "rally/a1/a2"],
    [
      "recovers if it can do no better",
      { a1: { at: "0,0", states: ["stunned", "suppressed"] }, b1: "0,-9" },
      "",
      "recover/a1",
    ],
  ])("%s", (_, placed, obstacles, move) => expect(turnOf(stage(placed, { obstacles })).moves).toContain(move));

  test("finishes off an enemy rather than stun it", () => {
    expect(turnOf(stage({ a1: "0,0", b1: { at: "0,-2", health: 10 } })).moves).toEqual(["shoot/a1/b1"]);
  });

  const passive = (...wanted) => player((legal) => wanted.find((move) => legal.includes(move)) ?? legal.at(-1));

  test.each([
    ["idle", passive()],
    ["hiding in a corner", passive("left-flank", "move/a1/-10,10", "move/a2/-9,10", "move/a3/-10,9")],
  ])("seeks out and destroys a squad that is %s", (_, opponent) => {
    const { ending } = playMatch(opponent, bot("novice", "seed"), {
      game: tactics,
      loadouts: { ...EXAMPLES, b: PLAIN },
    });
    expect(ending.result).toEqual({ winner: "b", reason: "elimination" });
  });

  test("plays the same turn with the same dice, and not with all others", () => {
    const staged = deploy();
    const [first, again, ...others] = ["x", "x", "y", "z"].map((seed) => turnOf(staged, seed).moves.join());
    expect(again).toBe(first);
    expect(others).not.toEqual([first, first]);
  });
});

test("a match between bots verifies, and does not once a move in it is changed", () => {
  const table = new Table({ game: tactics }).start(EXAMPLES.a, EXAMPLES.b);
  const entryOf = (seat) => botEntry(table.match, { seat, level: "novice", seed: seat, memory: [] }, table.now);
  while (!table.outcome) table.write(entryOf("a") ?? entryOf("b"));
  const transcript = table.transcript();
  expect(verifyTranscript(transcript)).toMatchObject({ ok: true, builtInRuleset: true });
  transcript.steps[1].moves.a.move = "shoot/a1/b1";
  expect(verifyTranscript(transcript).fault).toContain("out of range");
});

test("20 matches between bots use every action and every term of the AP sum, and favour neither seat", () => {
  const { terms, actions, wins, totals, unitTurns } = survey(RULES.normal, anySquad, 20);
  expect(Object.keys(terms).sort()).toEqual(EVERY_TERM.toSorted());
  expect(Object.keys(actions).sort()).toEqual(ACTIONS.toSorted());
  // Fair seats stay within this in 24 samples of 25. The benchmark allows 60% over 500 matches.
  expect(Math.max(wins.a, wins.b)).toBeLessThanOrEqual(14);
  expect(totals[5] / unitTurns).toBeLessThan(0.3);
});
