import { type BySeat, bySeat, isResult, type Moves, type Result, solveMatrix } from "../../../game/index.ts";
import { type Joust, legal, next, play } from "../flow.ts";
import type { Chances } from "./chances.ts";
import { solveRounded, toLevel } from "./rounding.ts";

/** One step as a zero-sum game. A rider who is not asked has one move, which is undefined. */
export interface StepPayoffs {
  moves: BySeat<(string | undefined)[]>;
  /** Seat a's chance after each pair of moves. Seat a chooses the row. */
  rows: number[][];
}

/** The value of a zero-sum game to the player who chooses the row, and an equilibrium for them. */
export function solveRows(rows: number[][]): { value: number; mix: number[] } {
  if (rows.length > 1 && rows.length === rows[0]?.length) {
    const game = solveRounded((levels) => solveMatrix(rows.map((row) => row.map((each) => toLevel(each, levels)))));
    return { value: game.solve(), mix: [...game.rowMix] };
  }
  // Only one rider chooses.
  const worst = rows.map((row) => Math.min(...row));
  const value = Math.max(...worst);
  return { value, mix: worst.map((_, i) => Number(i === worst.indexOf(value))) };
}

export function chanceOfResult({ winner }: Result): number {
  return winner ? Number(winner === "a") : 0.5;
}

/** Tries every move with the game's own `play`, through any shifts, and asks `chances` about the next exchange. */
export class StepSolver {
  /** Many shifts lead to the same position. */
  private readonly known = new Map<string, number>();

  constructor(private readonly chances: Chances) {}

  /** `onRow` gets the share of the rows that are done. */
  payoffs(joust: Joust, onRow?: (share: number) => void): StepPayoffs {
    const step = next(joust);
    if (isResult(step)) throw new Error("The joust is over");
    const moves = bySeat((seat) => (step.seats.includes(seat) ? legal(joust, seat) : [undefined]));
    const rows = moves.a.map((a, i) => {
      const row = moves.b.map((b) => this.chanceAt(play(joust, { a, b } as Moves)));
      onRow?.((i + 1) / moves.a.length);
      return row;
    });
    return { moves, rows };
  }

  private chanceAt(joust: Joust): number {
    const { phase, stamina, hits, score } = joust;
    const lead = score.a - score.b;
    switch (phase.name) {
      case "over":
        return chanceOfResult(phase.result);
      case "shift":
        return solveRows(this.payoffs(joust).rows).value;
      case "melee":
        return this.chances.beforeRound({ penalties: phase.penalties, stamina, hits, ahead: Math.sign(lead) });
      case "declare": {
        const passesRidden = joust.passes.length;
        const key = `${passesRidden} ${stamina.a} ${stamina.b} ${lead}`;
        const chance = this.known.get(key) ?? this.chances.beforePass({ passesRidden, stamina, lead });
        this.known.set(key, chance);
        return chance;
      }
    }
  }
}
