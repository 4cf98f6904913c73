import { type BySeat, bySeat, other, type Seat } from "../../../game/index.ts";
import type { Lists } from "../clash.ts";
import type { Exact } from "../fixed-point.ts";
import { carryover } from "../melee.ts";
import { STATS } from "../names.ts";
import { fallenOf, MOST_TILTS, marginOf, meleeStrokes, type Repertoire, repertoireOf } from "./attack-profiles.ts";
import { Shelf } from "./lazy-array.ts";
import { PassGame } from "./pass-game.ts";
import { type Stage, stagesOf } from "./stamina-grid.ts";

/** One for each pass, since a pass's outcomes come from solving the next. */
const games: PassGame[] = [];

/** How a rider fares in an average melee round, on their feet and for each point of the margin that felled them. */
interface Footing {
  edge: number;
  lostPerPoint: number;
}

/**
 * Plays for the greatest score difference. That needs no score in the position, so a matchup has only thousands
 * of them. A fall is valued as if the melee were scored in points too.
 */
export class QuickSolver {
  private readonly repertoires: BySeat<Shelf<Repertoire>>;
  private readonly footings: BySeat<Shelf<Footing>>;
  private readonly stages: Stage[];
  /** Mirrors have the most sealed shifts, which are slow, but only half their positions need solving. */
  private readonly isMirror: boolean;
  /** NaN where not yet solved. It is all that is worth keeping: hand it to a later solver of the same matchup. */
  readonly values: Float64Array;

  /** Later staminas are rounded as finely as `mostPositions` allows, which bounds both work and memory. */
  constructor(
    private readonly lists: Lists,
    mostPositions = Infinity,
    values?: Float64Array,
  ) {
    this.repertoires = bySeat((seat) => new Shelf((stamina) => repertoireOf(lists, seat, stamina)));
    this.footings = bySeat((seat) => new Shelf((stamina) => footingOf(lists, seat, stamina)));
    const { stages, positions } = stagesOf(lists, mostPositions);
    this.stages = stages;
    this.isMirror = STATS.every((stat) => lists.stats.a[stat] === lists.stats.b[stat]);
    this.values = values ?? new Float64Array(positions).fill(Number.NaN);
  }

  /** The next pass, solved, with seat a as its `own`. It is good until the next call. */
  pass(ridden: number, a: number, b: number): PassGame {
    const game = this.lay(ridden, a, b);
    game.solve();
    return game;
  }

  /** The points by which a can expect to outscore b from here on. */
  value(ridden: number, a: number, b: number): number {
    if (ridden >= this.stages.length) return 0;
    const stage = this.stages[ridden] as Stage;
    const i = stage.a.nearest[a] as number;
    const j = stage.b.nearest[b] as number;
    if (this.isMirror && i <= j) return i === j ? 0 : -this.value(ridden, b, a);
    const at = stage.from + i * stage.b.staminas.length + j;
    const known = this.values[at] as number;
    if (!Number.isNaN(known)) return known;
    const value = this.workOut(ridden, stage, i, j);
    this.values[at] = value;
    return value;
  }

  /** Every second mark is the mean of its neighbours, which loses far less than rounding to them would. */
  private workOut(ridden: number, stage: Stage, i: number, j: number): number {
    const [a, b] = [stage.a.staminas[i] as number, stage.b.staminas[j] as number];
    // A mirror is decided by the smallest of margins, and is half the work as it is.
    if (this.isMirror) return this.lay(ridden, a, b).solve();
    const [aroundA, aroundB] = [neighboursOf(stage.a.staminas, i), neighboursOf(stage.b.staminas, j)];
    if (aroundA) return (this.value(ridden, aroundA[0], b) + this.value(ridden, aroundA[1], b)) / 2;
    if (aroundB) return (this.value(ridden, a, aroundB[0]) + this.value(ridden, a, aroundB[1])) / 2;
    return this.lay(ridden, a, b).solve();
  }

  /** What a pass is worth to a, with all that follows it. `margin` is a's impact less b's. */
  worth(ridden: number, margin: Exact, fallen: Seat | null, a: number, b: number): number {
    const points = margin / this.lists.one;
    if (!fallen) return points + this.value(ridden + 1, a, b);
    const footingA = this.footings.a.at(a);
    const footingB = this.footings.b.at(b);
    const perRound = footingA.edge - footingB.edge + points * (fallen === "a" ? footingA : footingB).lostPerPoint;
    return points + this.lists.rules.melee.hitsToWin * perRound;
  }

  private lay(ridden: number, a: number, b: number): PassGame {
    games[ridden] ??= new PassGame();
    const game = games[ridden];
    game.lay(this.repertoires.a.at(a), this.repertoires.b.at(b));
    let row = 0;
    for (const own of game.own.tilts) {
      let at = row;
      for (const answer of game.other.tilts) {
        const margin = marginOf(own, answer);
        game.outcomes[at++] = this.worth(ridden, margin, fallenOf(own, answer, margin), own.left, answer.left);
      }
      row += MOST_TILTS;
    }
    return game;
  }
}

function neighboursOf(staminas: number[], i: number): [number, number] | null {
  const [below, above] = [staminas[i - 1], staminas[i + 1]];
  return i % 2 === 1 && below !== undefined && above !== undefined ? [below, above] : null;
}

function footingOf(lists: Lists, seat: Seat, stamina: number): Footing {
  // A margin that the usual carryovers divide evenly.
  const points = 60;
  const [edge = 0, fallen = 0] = [other(seat), seat].map((unseated) => {
    const penalty = carryover(lists, { unseated, margin: points * lists.one })[seat];
    const edges = meleeStrokes(lists, seat, stamina, penalty).flatMap((stroke) => stroke.edge);
    return edges.reduce((sum, each) => sum + each / lists.one, 0) / edges.length;
  });
  return { edge, lostPerPoint: (edge - fallen) / points };
}
