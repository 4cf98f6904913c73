import type { BySeat, Seat } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import { carryover } from "../melee.ts";
import { fallenOf, MAX_PROFILES, marginOf, type PassOptions, passOptionsOf } from "../solver/attack-profiles.ts";
import type { Position } from "../solver/exact-solver.ts";
import { LazyArray } from "../solver/lazy-array.ts";
import type { MeleeGame } from "../solver/melee-game.ts";
import { PassGame } from "../solver/pass-game.ts";
import { QuickSolver } from "../solver/quick-solver.ts";
import { type StaminaGrid, staminaGridsOf } from "../solver/stamina-grid.ts";
import type { Chances, MeleePosition } from "./chances.ts";
import { Melees, meleeSpacing } from "./melees.ts";
import { solveRounded, toLevel } from "./rounding.ts";

/** Limits on the work: pairs of staminas with a curve, and positions for the quick solver and for each melee. */
const MAX_CURVES = 1500;
const MAX_QUICK_POSITIONS = 30_000;
const MAX_MELEE_POSITIONS = 8000;

/** The expected leads at which a curve is solved: up to 100 points, and closest near 0, where chances change fastest. */
const SIDE = 16;
const LEADS = Array.from({ length: 2 * SIDE + 1 }, (_, i) => 3 * Math.sinh(((i - SIDE) / SIDE) * 4.2));

/** Seat a's chance at each of `LEADS`. */
type Curve = Float64Array;

/** What follows one pair of attacks. */
interface Outcome {
  /** Its index in a `PassGame`'s outcomes. */
  at: number;
  /** What it adds to seat a's lead, in points. If another pass follows, that includes what a can expect later. */
  gain: number;
  next: Curve | null;
  /** If no pass follows: a's chance when behind on points, and when ahead. */
  behind: number;
  ahead: number;
}

function interpolate(curve: Curve, lead: number): number {
  let low = 0;
  let high = LEADS.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((LEADS[middle] as number) <= lead) low = middle;
    else high = middle;
  }
  const share = (lead - (LEADS[low] as number)) / ((LEADS[high] as number) - (LEADS[low] as number));
  return (curve[low] as number) + Math.max(0, Math.min(1, share)) * ((curve[high] as number) - (curve[low] as number));
}

/**
 * Estimates chances with a bounded amount of work. For a coarse grid of staminas, it solves the chance as a curve over
 * the expected lead: the lead so far, plus the points that the quick solver expects from the passes to come. A stamina
 * between grid points borrows the nearest curve but keeps its own expected lead, which corrects most of the rounding.
 */
export class EstimatedChances implements Chances {
  private readonly quick: QuickSolver;
  private readonly grids: StaminaGrid[];
  private readonly curves: (Curve | undefined)[];
  private readonly passOptions: BySeat<LazyArray<PassOptions>>;
  private readonly melees: Melees;
  private readonly falls: BySeat<LazyArray<MeleeGame>>;
  private readonly game = new PassGame();
  private solved = 0;

  /** `onProgress` gets the share of all curves that is solved. A match needs only some of them. */
  constructor(
    private readonly setup: JoustSetup,
    private readonly onProgress?: (share: number) => void,
  ) {
    const { grids, positions } = staminaGridsOf(setup, MAX_CURVES);
    this.quick = new QuickSolver(setup, MAX_QUICK_POSITIONS);
    this.grids = grids;
    this.curves = Array.from({ length: positions });
    this.melees = new Melees(setup, meleeSpacing(setup, MAX_MELEE_POSITIONS));
    const options = (seat: Seat) => new LazyArray((stamina) => passOptionsOf(setup, seat, stamina));
    const falls = (unseated: Seat) =>
      new LazyArray((points) =>
        this.melees.with(carryover(setup, { unseated, margin: roundedMargin(points) * setup.one })),
      );
    this.passOptions = { a: options("a"), b: options("b") };
    this.falls = { a: falls("a"), b: falls("b") };
  }

  beforePass({ passesRidden, stamina: { a, b }, lead }: Position): number {
    return interpolate(
      this.curveNear(passesRidden, a, b),
      lead / this.setup.one + this.quick.value(passesRidden, a, b),
    );
  }

  beforeRound({ penalties, stamina, hits, ahead }: MeleePosition): number {
    return this.melees.with(penalties).next(stamina, hits, ahead).solve();
  }

  private curveNear(passesRidden: number, a: number, b: number): Curve {
    const grid = this.grids[passesRidden] as StaminaGrid;
    const i = grid.a.nearest[a] as number;
    const j = grid.b.nearest[b] as number;
    const at = grid.from + i * grid.b.staminas.length + j;
    this.curves[at] ??= this.solveCurve(passesRidden, grid.a.staminas[i] as number, grid.b.staminas[j] as number);
    return this.curves[at];
  }

  private solveCurve(passesRidden: number, a: number, b: number): Curve {
    const [own, other] = [this.passOptions.a.at(a), this.passOptions.b.at(b)];
    const outcomes = this.outcomesOf(passesRidden, own, other);
    const expected = this.quick.value(passesRidden, a, b);
    const { game } = this;
    const solveAt = (lead: number) =>
      solveRounded((levels) => {
        game.reset(own, other);
        for (const { at, gain, next, behind, ahead } of outcomes) {
          const chance = next ? interpolate(next, lead + gain) : lead + gain > 0 ? ahead : behind;
          game.outcomes[at] = toLevel(chance, levels);
        }
        return game.solve();
      });
    const curve = new Float64Array(LEADS.length);
    // A greater lead never hurts, so once the chance is 0 or 1 it stays there.
    for (let i = SIDE, last = 0; i < LEADS.length; i++) {
      curve[i] = last = last > 1 - 1e-4 ? 1 : solveAt((LEADS[i] as number) - expected);
    }
    for (let i = SIDE - 1, last = curve[SIDE] as number; i >= 0; i--) {
      curve[i] = last = last < 1e-4 ? 0 : solveAt((LEADS[i] as number) - expected);
    }
    this.onProgress?.(++this.solved / this.curves.length);
    return curve;
  }

  private outcomesOf(passesRidden: number, own: PassOptions, other: PassOptions): Outcome[] {
    const isLast = passesRidden + 1 === this.grids.length;
    const outcomes: Outcome[] = [];
    own.profiles.forEach((a, i) => {
      other.profiles.forEach((b, j) => {
        const margin = marginOf(a, b);
        const fallen = fallenOf(a, b, margin);
        const gain = margin / this.setup.one;
        const outcome: Outcome = { at: i * MAX_PROFILES + j, gain, next: null, behind: 0, ahead: 1 };
        if (fallen) {
          const melee = this.falls[fallen].at(Math.floor(Math.abs(gain)));
          outcome.behind = this.meleeChance(melee, a.staminaLeft, b.staminaLeft, -1);
          outcome.ahead = this.meleeChance(melee, a.staminaLeft, b.staminaLeft, 1);
        } else if (!isLast) {
          outcome.next = this.curveNear(passesRidden + 1, a.staminaLeft, b.staminaLeft);
          outcome.gain += this.quick.value(passesRidden + 1, a.staminaLeft, b.staminaLeft);
        }
        outcomes.push(outcome);
      });
    });
    return outcomes;
  }

  private meleeChance(melee: MeleeGame, a: number, b: number, ahead: number): number {
    if (melee.known(a, b, ahead) < 0) melee.solveStart(a, b, ahead);
    return melee.known(a, b, ahead);
  }
}

/** Rounds the margin of an unseat to within 5%, so that there are few melees to solve. */
function roundedMargin(points: number): number {
  return Math.round(1.1 ** Math.round(Math.log(points) / Math.log(1.1)));
}
