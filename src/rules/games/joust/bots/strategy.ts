import type { BotChoice, BotContext, BotStrategy } from "../../../game/index.ts";
import {
  type BySeat,
  bySeat,
  chooseFromSolution,
  draw,
  LEVELS,
  type MatrixGame,
  other,
  type Seat,
  type SolvedStep,
  solvedStepOf,
  solveMatrix,
} from "../../../game/index.ts";
import type { Loadout } from "../loadout.ts";
import { HOLD, JOUST_ATTACKS, MELEE_ATTACKS } from "../names.ts";
import { type Charge, DECLARATIONS, mayShift, resolvePass, shift, shiftMoves } from "../pass.ts";
import type { JoustRules } from "../ruleset.ts";
import { MOST_TILTS } from "../solver/attack-profiles.ts";
import { MeleeGame } from "../solver/melee-game.ts";
import type { PassGame } from "../solver/pass-game.ts";
import type { JoustView } from "../view-schema.ts";
import { type Belief, believe, chargeFrom, type JoustSight, penaltiesIn } from "./estimate-opponent.ts";
import { noviceMove } from "./novice.ts";
import { solverFor } from "./solver-cache.ts";

const MOST_MELEE_POSITIONS = 60_000;

/** What a declaration is worth, with the best shift after it, if the opponent will not shift. */
function againstHolder({ own: a, other: b, outcomes }: PassGame, seat: Seat): SolvedStep["worth"] {
  const worth = (tilt: number, held: number) =>
    seat === "a" ? (outcomes[tilt * MOST_TILTS + held] as number) : -(outcomes[held * MOST_TILTS + tilt] as number);
  return (own, theirs) => Math.max(...({ a, b }[seat].shifts[own] ?? []).map((tilt) => worth(tilt, theirs)));
}

function meleeRound({ rules, view }: JoustSight, { lists, stamina }: Belief): MatrixGame {
  const positions = (stamina.a + 1) * (stamina.b + 1) * rules.melee.hitsToWin ** 2;
  const grain = Math.ceil(Math.sqrt(positions / MOST_MELEE_POSITIONS));
  return new MeleeGame(lists, penaltiesIn(view), grain).next(
    stamina,
    view.hits,
    Math.sign(view.score.a - view.score.b),
  );
}

function shiftMove(
  { seat, view, step, past }: JoustSight,
  { lists, stamina }: Belief,
  { dice, read }: BotContext,
): BotChoice {
  const current = view.current as NonNullable<JoustView["current"]>;
  const charges = bySeat((each) => chargeFrom(lists, stamina[each], current[each]));
  const rival = other(seat);
  const solver = solverFor(lists);
  const worth = (own: string, theirs: string) => {
    const final: BySeat<Charge> = bySeat((each) => shift(lists, charges[each], each === seat ? own : theirs));
    const { blows, unseated } = resolvePass(lists, final);
    const toA = solver.worth(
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
  const mayAnswer = sealed || (past.at(-1)?.name === "declare" && mayShift(lists, rival, charges[rival]));
  // Only a hold is read: any other shift answers what was declared, and is no habit.
  const holds = !mayAnswer || read("shift") === HOLD;
  if (sealed && !holds) {
    const game = solveMatrix(moves.map((own) => answers.map((theirs) => worth(own, theirs))));
    return { move: draw(dice, moves, game.rowMix) };
  }
  const worths = moves.map((own) => Math.min(...(holds ? [HOLD] : answers).map((theirs) => worth(own, theirs))));
  return { move: moves[worths.indexOf(Math.max(...worths))] as string, ...(mayAnswer && holds && { expected: HOLD }) };
}

export const mind: BotStrategy<JoustRules, Loadout, JoustView> = {
  levels: LEVELS,
  habits: { declare: DECLARATIONS, shift: [HOLD, ...JOUST_ATTACKS], melee: MELEE_ATTACKS },
  choose(sight, wits) {
    if (wits.level === "novice") return { move: noviceMove(sight, wits) };
    const { seat, view, step } = sight;
    const belief = believe(sight);
    if (step.name === "shift") return shiftMove(sight, belief, wits);
    if (step.name === "melee")
      return chooseFromSolution(solvedStepOf(meleeRound(sight, belief), seat, MELEE_ATTACKS), step.name, wits);
    const pass = solverFor(belief.lists).pass(view.passes.length, belief.stamina.a, belief.stamina.b);
    const counsel = solvedStepOf(pass.declarations, seat, DECLARATIONS);
    return chooseFromSolution(
      wits.read("shift") === HOLD ? { ...counsel, worth: againstHolder(pass, seat) } : counsel,
      step.name,
      wits,
    );
  },
};
