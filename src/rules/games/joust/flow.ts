import {
  type BySeat,
  bySeat,
  leader,
  type Moves,
  objectionUnlessListed,
  type Result,
  SEATS,
  type Seat,
  type Step,
} from "../../game/index.ts";
import { type JoustSetup, joustSetupOf, type Modifiers } from "./clash.ts";
import type { FixedPoint } from "./fixed-point.ts";
import { type Loadout, startingStats } from "./loadout.ts";
import { carryover, meleeResult, type Round, resolveRound } from "./melee.ts";
import { HOLD, MELEE_ATTACKS, type MeleeAttackId } from "./names.ts";
import { type Charge, DECLARATIONS, declare, type Pass, resolvePass, shift, shiftMoves, shiftOrder } from "./pass.ts";
import type { JoustRules } from "./ruleset-schema.ts";
import { headStartOf } from "./strength.ts";

type Phase =
  | { name: "declare" }
  | { name: "shift"; charges: BySeat<Charge>; asked: Seat[]; later: Seat[][] }
  | { name: "melee"; penalties: BySeat<Modifiers> }
  | { name: "over"; result: Result };

export interface Joust {
  setup: JoustSetup;
  loadouts: BySeat<Loadout>;
  phase: Phase;
  /** After the last exchange. During a shift step, the current amounts are in the phase's `charges`. */
  stamina: BySeat<number>;
  passes: Pass[];
  rounds: Round[];
  /** Includes any head start, from the first step. */
  score: BySeat<FixedPoint>;
  hits: BySeat<number>;
}

export function start(rules: JoustRules, loadouts: BySeat<Loadout>): Joust {
  const stats = bySeat((seat) => startingStats(rules, loadouts[seat]));
  const setup = joustSetupOf(rules, stats);
  const headStart = headStartOf(rules, loadouts, stats);
  return {
    setup,
    loadouts,
    phase: { name: "declare" },
    stamina: bySeat((seat) => stats[seat].stamina),
    passes: [],
    rounds: [],
    score: bySeat((seat) => headStart[seat] * setup.one),
    hits: { a: 0, b: 0 },
  };
}

export function next({ phase }: Joust): Step | Result {
  if (phase.name === "over") return phase.result;
  if (phase.name !== "shift") return { name: phase.name, kind: "sealed", seats: [...SEATS] };
  return { name: "shift", kind: phase.asked.length > 1 ? "sealed" : "open", seats: phase.asked, silence: HOLD };
}

export function legal({ phase }: Joust, seat: Seat): string[] {
  switch (phase.name) {
    case "declare":
      return DECLARATIONS;
    case "shift":
      return shiftMoves(phase.charges[seat]);
    case "melee":
      return [...MELEE_ATTACKS];
    case "over":
      return [];
  }
}

export function objection(joust: Joust, seat: Seat, move: string): string | null {
  return objectionUnlessListed(legal(joust, seat), move);
}

export function play(joust: Joust, moves: Moves): Joust {
  const { setup, phase } = joust;
  switch (phase.name) {
    case "declare": {
      const charges = bySeat((seat) => declare(setup, joust.stamina[seat], (moves as BySeat<string>)[seat]));
      return continuePass(joust, charges, shiftOrder(setup, charges));
    }
    case "shift": {
      const charges = bySeat((seat) => shift(setup, phase.charges[seat], moves[seat] ?? HOLD));
      return continuePass(joust, charges, phase.later);
    }
    case "melee":
      return fightRound(joust, phase.penalties, moves as BySeat<MeleeAttackId>);
    case "over":
      throw new Error("The joust is over");
  }
}

/** Asks the next rider to shift or, if nobody is left to ask, resolves the pass. */
function continuePass(joust: Joust, charges: BySeat<Charge>, [asked, ...later]: Seat[][]): Joust {
  if (asked) return { ...joust, phase: { name: "shift", charges, asked, later } };
  const pass = resolvePass(joust.setup, charges);
  const passes = [...joust.passes, pass];
  const score = bySeat((seat) => joust.score[seat] + pass.blows[seat].impact);
  const stamina = bySeat((seat) => pass.blows[seat].stamina);
  return { ...joust, passes, score, stamina, phase: afterPass(joust.setup, pass, passes.length, score) };
}

function afterPass(setup: JoustSetup, pass: Pass, passesRidden: number, score: BySeat<FixedPoint>): Phase {
  if (!pass.unseated) {
    if (passesRidden < setup.rules.passes) return { name: "declare" };
    const winner = leader(score);
    if (winner) return { name: "over", result: { winner, reason: "points" } };
  }
  return { name: "melee", penalties: carryover(setup, pass) };
}

function fightRound(joust: Joust, penalties: BySeat<Modifiers>, attacks: BySeat<MeleeAttackId>): Joust {
  const round = resolveRound(joust.setup, joust.stamina, penalties, attacks);
  const hits = bySeat((seat) => joust.hits[seat] + Number(round.winner === seat));
  const result = meleeResult(joust.setup, round, hits, joust.score);
  return {
    ...joust,
    rounds: [...joust.rounds, round],
    hits,
    stamina: bySeat((seat) => round.blows[seat].stamina),
    phase: result ? { name: "over", result } : joust.phase,
  };
}
