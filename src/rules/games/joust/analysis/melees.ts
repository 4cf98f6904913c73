import type { BySeat } from "../../../game/index.ts";
import type { JoustSetup, Modifiers } from "../clash.ts";
import { MeleeGame } from "../solver/melee-game.ts";
import type { SliceBudget } from "../solver/slice-budget.ts";

/** The melees of one matchup: one solver for each set of penalties. */
export class Melees {
  private readonly games = new Map<string, MeleeGame>();

  constructor(
    private readonly setup: JoustSetup,
    private readonly spacing: number,
    private readonly budget?: SliceBudget,
  ) {}

  with(penalties: BySeat<Modifiers>): MeleeGame {
    const key = JSON.stringify(penalties);
    const game = this.games.get(key) ?? new MeleeGame(this.setup, penalties, this.spacing, this.budget);
    this.games.set(key, game);
    return game;
  }
}

/** How coarsely to round staminas so that a melee has at most about this many positions. */
export function meleeSpacing({ rules, stats }: JoustSetup, maxPositions: number): number {
  const positions = (stats.a.stamina + 1) * (stats.b.stamina + 1) * rules.melee.hitsToWin ** 2;
  return Math.ceil(Math.sqrt(positions / maxPositions));
}
