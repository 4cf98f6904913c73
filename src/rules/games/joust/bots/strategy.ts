import type { BotChoice, BotContext, BotStrategy } from "../../../game/index.ts";
import {
  type BySeat,
  bySeat,
  chooseFromSolution,
  draw,
  LEVELS,
  type MatrixGame,
  other,
  runAllSlices,
  type Seat,
  type Sliced,
  type SolvedStep,
  solvedStepOf,
  solveMatrix,
} from "../../../game/index.ts";
import type { Loadout } from "../loadout.ts";
import { HOLD, JOUST_ATTACKS, MELEE_ATTACKS } from "../names.ts";
import { type Charge, DECLARATIONS, mayShift, resolvePass, shift, shiftMoves } from "../pass.ts";
import type { JoustRules } from "../ruleset-schema.ts";
import { MAX_PROFILES } from "../solver/attack-profiles.ts";
import { MeleeGame } from "../solver/melee-game.ts";
import type { PassGame } from "../solver/pass-game.ts";
import { SliceBudget } from "../solver/slice-budget.ts";
import type { JoustView } from "../view-schema.ts";
import {
  chargeFrom,
  estimateMatch,
  type JoustObservation,
  leadIn,
  type MatchEstimate,
  penaltiesIn,
} from "./estimate-opponent.ts";
import { noviceMove } from "./novice.ts";
import { solverFor } from "./solver-cache.ts";

const MAX_MELEE_POSITIONS = 60_000;

/** The most work in one slice: positions solved, or guesses at the opponent's stats. */
interface SliceSize {
  passPositions: number;
  meleePositions: number;
  guesses: number;
}

/** Each takes a few milliseconds. */
export const SLICE: SliceSize = { passPositions: 16, meleePositions: 400, guesses: 60 };
const UNSLICED: SliceSize = { passPositions: Infinity, meleePositions: Infinity, guesses: Infinity };

/** The payoff of a declaration followed by its best shift, against an opponent who never shifts. */
function againstHolder({ own: a, other: b, outcomes }: PassGame, seat: Seat): SolvedStep["payoff"] {
  const payoff = (profile: number, held: number) =>
    seat === "a"
      ? (outcomes[profile * MAX_PROFILES + held] as number)
      : -(outcomes[held * MAX_PROFILES + profile] as number);
  return (own, theirs) => Math.max(...({ a, b }[seat].shifts[own] ?? []).map((profile) => payoff(profile, theirs)));
}

function meleeRound(
  { rules, view }: JoustObservation,
  estimate: MatchEstimate,
  budget: SliceBudget,
): Sliced<MatrixGame> {
  const { setup, stamina } = estimate;
  const positions = (stamina.a + 1) * (stamina.b + 1) * rules.melee.hitsToWin ** 2;
  const spacing = Math.ceil(Math.sqrt(positions / MAX_MELEE_POSITIONS));
  const melee = new MeleeGame(setup, penaltiesIn(view), spacing, budget);
  return budget.run(() => melee.next(stamina, view.hits, Math.sign(leadIn(view, estimate))));
}

function* shiftMove(
  { seat, view, step, past }: JoustObservation,
  { setup, stamina }: MatchEstimate,
  { dice, read }: BotContext,
  budget: SliceBudget,
): Sliced<BotChoice> {
  const current = view.current as NonNullable<JoustView["current"]>;
  const charges = bySeat((each) => chargeFrom(setup, stamina[each], current[each]));
  const rival = other(seat);
  const solver = solverFor(setup, budget);
  const payoff = (own: string, theirs: string) => {
    const final: BySeat<Charge> = bySeat((each) => shift(setup, charges[each], each === seat ? own : theirs));
    const { blows, unseated } = resolvePass(setup, final);
    const toA = solver.payoff(
      view.passes.length,
      blows.a.impact - blows.b.impact,
      unseated,
      blows.a.stamina,
      blows.b.stamina,
    );
    return seat === "a" ? toA : -toA;
  };
  const [moves, answers] = [shiftMoves(charges[seat]), shiftMoves(charges[rival])];
  const sealed = step.kind === "sealed";
  const mayAnswer = sealed || (past.at(-1)?.name === "declare" && mayShift(setup, rival, charges[rival]));
  // Only holding is predicted. Any other shift depends on what was declared, so it is not a habit.
  const holds = !mayAnswer || read("shift") === HOLD;
  if (sealed && !holds) {
    const game = solveMatrix(yield* budget.run(() => moves.map((own) => answers.map((theirs) => payoff(own, theirs)))));
    return { move: draw(dice, moves, game.rowMix) };
  }
  const payoffs = yield* budget.run(() =>
    moves.map((own) => Math.min(...(holds ? [HOLD] : answers).map((theirs) => payoff(own, theirs)))),
  );
  return {
    move: moves[payoffs.indexOf(Math.max(...payoffs))] as string,
    ...(mayAnswer && holds && { expected: HOLD }),
  };
}

function* think(observation: JoustObservation, context: BotContext, slice: SliceSize): Sliced<BotChoice> {
  if (context.level === "novice") return { move: noviceMove(observation, context) };
  const { seat, view, step } = observation;
  const estimate = yield* estimateMatch(observation, slice.guesses);
  const budget = new SliceBudget(step.name === "melee" ? slice.meleePositions : slice.passPositions);
  if (step.name === "shift") return yield* shiftMove(observation, estimate, context, budget);
  // The solvers share their matrices, so nothing may yield between solving one and reading it.
  if (step.name === "melee") {
    const round = yield* meleeRound(observation, estimate, budget);
    return chooseFromSolution(solvedStepOf(round, seat, MELEE_ATTACKS), step.name, context);
  }
  const solver = solverFor(estimate.setup, budget);
  const pass = yield* budget.run(() => solver.pass(view.passes.length, estimate.stamina.a, estimate.stamina.b));
  const solved = solvedStepOf(pass.declarations, seat, DECLARATIONS);
  return chooseFromSolution(
    context.read("shift") === HOLD ? { ...solved, payoff: againstHolder(pass, seat) } : solved,
    step.name,
    context,
  );
}

export const botStrategy: BotStrategy<JoustRules, Loadout, JoustView> = {
  levels: LEVELS,
  habits: { declare: DECLARATIONS, shift: [HOLD, ...JOUST_ATTACKS], melee: MELEE_ATTACKS },
  choose: (observation, context) => runAllSlices(think(observation, context, UNSLICED)),
  chooseInSlices: (observation, context) => think(observation, context, SLICE),
};
