import { type BySeat, bySeat, MatrixGame } from "../../../game/index.ts";
import type { JoustSetup, Modifiers } from "../clash.ts";
import { outcomeOf } from "../melee.ts";
import { MELEE_ATTACKS } from "../names.ts";
import { type AttackProfile, marginOf, meleeProfiles, STAMINA_LIMIT } from "./attack-profiles.ts";
import { LazyArray } from "./lazy-array.ts";
import type { SliceBudget } from "./slice-budget.ts";

const SIZE = MELEE_ATTACKS.length;

/** Solves a melee with given penalties for seat a's chance of winning. A draw counts as half. */
export class MeleeGame {
  private readonly profiles: BySeat<LazyArray<AttackProfile[]>>;
  private readonly chances = new Map<number, number>();
  private readonly openings = new LazyArray(() => new LazyArray(() => [-1, -1, -1]));
  /** One reusable matrix for each depth of recursion, since a round's payoffs come from solving the next round. */
  private static readonly rounds: MatrixGame[] = [];

  /** With a `spacing` above 1, later staminas are rounded down to its multiples, which limits the work. */
  constructor(
    private readonly setup: JoustSetup,
    penalties: BySeat<Modifiers>,
    private readonly spacing = 1,
    private readonly budget?: SliceBudget,
  ) {
    this.profiles = bySeat((seat) => new LazyArray((stamina) => meleeProfiles(setup, seat, stamina, penalties[seat])));
  }

  /**
   * Seat a's chance at the start of the melee, or -1 if not solved yet. `ahead` is the sign of a's lead in the joust.
   */
  known(a: number, b: number, ahead: number): number {
    return this.openings.at(a).at(b)[ahead + 1] as number;
  }

  /** Solves the melee from its start, for `known` to return. Returns how many new positions that took. */
  solveStart(a: number, b: number, ahead: number): number {
    const before = this.chances.size;
    this.openings.at(a).at(b)[ahead + 1] = this.chance(a, b, 0, 0, ahead, 0);
    return this.chances.size - before;
  }

  /** Solves the next round, with seat a as the row player. Ties between attacks go to the one that hits hardest. */
  next(stamina: BySeat<number>, hits: BySeat<number>, ahead: number): MatrixGame {
    const game = this.round(stamina.a, stamina.b, hits.a, hits.b, ahead, 0);
    const answers = this.profiles.b.at(stamina.b);
    const margins = this.profiles.a.at(stamina.a).flatMap((own) => answers.map((other) => marginOf(own, other)));
    game.payoffs.set(margins.map((margin, at) => (game.payoffs[at] as number) + (1e-6 * margin) / this.setup.one));
    game.solve();
    return game;
  }

  private chance(a: number, b: number, hitsA: number, hitsB: number, ahead: number, depth: number): number {
    const key = keyOf(a, b, hitsA, hitsB, ahead);
    let chance = this.chances.get(key);
    if (chance === undefined) {
      chance = this.round(a, b, hitsA, hitsB, ahead, depth).solve();
      this.chances.set(key, chance);
      this.budget?.count();
    }
    return chance;
  }

  private round(a: number, b: number, hitsA: number, hitsB: number, ahead: number, depth: number): MatrixGame {
    const { setup, spacing } = this;
    const { hitsToWin } = setup.rules.melee;
    MeleeGame.rounds[depth] ??= new MatrixGame(SIZE);
    const game = MeleeGame.rounds[depth];
    const answers = this.profiles.b.at(b);
    let at = 0;
    for (const own of this.profiles.a.at(a)) {
      for (const other of answers) {
        const margin = marginOf(own, other);
        const outcome = outcomeOf(setup, Math.abs(margin));
        const nextA = hitsA + Number(outcome !== "draw" && margin > 0);
        const nextB = hitsB + Number(outcome !== "draw" && margin < 0);
        let chance: number;
        if (outcome === "critical" || nextA >= hitsToWin || nextB >= hitsToWin) chance = Number(margin > 0);
        else if (own.staminaLeft + other.staminaLeft === 0) chance = (1 + (Math.sign(nextA - nextB) || ahead)) / 2;
        else {
          const leftA = own.staminaLeft - (own.staminaLeft % spacing);
          chance = this.chance(
            leftA,
            other.staminaLeft - (other.staminaLeft % spacing),
            nextA,
            nextB,
            ahead,
            depth + 1,
          );
        }
        game.payoffs[at++] = chance;
      }
    }
    return game;
  }
}

function keyOf(a: number, b: number, hitsA: number, hitsB: number, ahead: number): number {
  return (((a * STAMINA_LIMIT + b) * 10 + hitsA) * 10 + hitsB) * 3 + ahead + 1;
}
