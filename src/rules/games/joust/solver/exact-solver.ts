import { type BySeat, bySeat, other, SEATS, type Seat } from "../../../game/index.ts";
import type { Lists } from "../clash.ts";
import { type Exact, floorDivide } from "../fixed-point.ts";
import { carryover } from "../melee.ts";
import { fallenOf, MOST_TILTS, marginOf, type Repertoire, repertoireOf, type Tilt } from "./attack-profiles.ts";
import { Shelf } from "./lazy-array.ts";
import { MeleeGame } from "./melee-game.ts";
import { PassGame } from "./pass-game.ts";
import { Stairs } from "./step-function.ts";

/** The floors have met when they are this close, which allows for rounding in the matrix games. */
const SETTLED = 1e-6;

/** A position of the melee takes less memory than one of the joust. */
const MELEE_ROUNDS_PER_PASS = 5;

/** Before a pass. */
export interface Position {
  ridden: number;
  stamina: BySeat<number>;
  /** The score of a less that of b. */
  lead: Exact;
}

/** One way that a pass can go. */
export interface Line {
  tilts: BySeat<number>;
  chance: number;
}

/** A pass in which whatever is not yet known goes against one rider, so that its value is what they are sure of. */
class Floor extends PassGame {
  /** For each outcome, how much smaller the rider's lead could be without its worth falling. */
  readonly slack = new Float64Array(MOST_TILTS ** 2);
}

export interface Analysis {
  /** Each rider's chance of winning, with a draw as half. */
  sure: BySeat<number>;
  /** Each rider's own view of the pass. Playing by it secures `sure`. They are good until the next call. */
  floors: BySeat<PassGame>;
}

/**
 * Plays for the chance of winning. With the score in the position there are far too many to list, so it keeps a
 * proved floor under each rider's chance, and raises the two only where an optimist would play, until they meet.
 */
export class ExactSolver {
  private readonly repertoires: BySeat<Shelf<Repertoire>>;
  private readonly stairs: Shelf<Shelf<BySeat<Stairs>>>[];
  private readonly floors: BySeat<Floor>[];
  private readonly falls: BySeat<Shelf<MeleeGame>>;
  private readonly melees = new Map<string, MeleeGame>();
  private work = 0;

  constructor(
    private readonly lists: Lists,
    private readonly mostWork = 2_000_000,
  ) {
    const passes = Array.from({ length: lists.rules.passes });
    this.repertoires = bySeat((seat) => new Shelf((stamina) => repertoireOf(lists, seat, stamina)));
    this.stairs = passes.map(() => new Shelf(() => new Shelf(() => ({ a: new Stairs(), b: new Stairs() }))));
    this.floors = passes.map(() => bySeat(() => new Floor()));
    this.falls = bySeat(
      (unseated) =>
        new Shelf((points) => {
          const penalties = carryover(lists, { unseated, margin: points * lists.one });
          const key = JSON.stringify(penalties);
          const melee = this.melees.get(key) ?? new MeleeGame(lists, penalties);
          this.melees.set(key, melee);
          return melee;
        }),
    );
  }

  analyse(position: Position): Analysis {
    const floors = this.floors[position.ridden] as BySeat<Floor>;
    const a = this.repertoires.a.at(position.stamina.a);
    const b = this.repertoires.b.at(position.stamina.b);
    floors.a.lay(a, b);
    floors.b.lay(b, a);
    if (++this.work > this.mostWork) throw new RangeError(`it needs more than ${this.mostWork} positions`);
    for (let i = 0; i < a.tilts.length; i++) {
      for (let j = 0; j < b.tilts.length; j++) this.look(position, floors, i, j);
    }
    for (;;) {
      const sure = { a: floors.a.solve(), b: floors.b.solve() };
      if (1 - sure.a - sure.b <= SETTLED) {
        for (const seat of SEATS) this.record(position, seat, floors[seat], sure[seat]);
        return { sure, floors };
      }

      for (const { tilts } of linesOf(floors, "hopeful")) {
        this.explore(position, floors, tilts.a, tilts.b);
        this.look(position, floors, tilts.a, tilts.b);
        floors.a.touch(tilts.a, tilts.b);
        floors.b.touch(tilts.b, tilts.a);
      }
    }
  }

  /** The melee that follows a pass, if one does. */
  private meleeAfter({ ridden, lead }: Position, a: Tilt, b: Tilt, margin: Exact): MeleeGame | null {
    const fallen = fallenOf(a, b, margin);
    if (fallen) return (fallen === "a" ? this.falls.a : this.falls.b).at(floorDivide(Math.abs(margin), this.lists.one));
    return ridden + 1 === this.lists.rules.passes && lead + margin === 0 ? this.falls.a.at(0) : null;
  }

  /** Writes what is known of one outcome into both floors. */
  private look(position: Position, floors: BySeat<Floor>, i: number, j: number): void {
    const a = floors.a.own.tilts[i] as Tilt;
    const b = floors.b.own.tilts[j] as Tilt;
    const margin = marginOf(a, b);
    const lead = position.lead + margin;
    const melee = this.meleeAfter(position, a, b, margin);
    const atA = i * MOST_TILTS + j;
    const atB = j * MOST_TILTS + i;
    if (!melee && position.ridden + 1 < this.stairs.length) {
      const stairs = (this.stairs[position.ridden + 1] as Shelf<Shelf<BySeat<Stairs>>>).at(a.left).at(b.left);
      readStairs(stairs.a, lead, floors.a, atA);
      readStairs(stairs.b, -lead, floors.b, atB);
      return;
    }
    const chance = melee ? melee.known(a.left, b.left, Math.sign(lead)) : Number(lead > 0);
    floors.a.outcomes[atA] = Math.max(0, chance);
    floors.b.outcomes[atB] = chance < 0 ? 0 : 1 - chance;
    // From here on only the lead's sign counts.
    floors.a.slack[atA] = lead < 0 ? Infinity : Math.max(0, lead - 1);
    floors.b.slack[atB] = lead > 0 ? Infinity : Math.max(0, -lead - 1);
  }

  private explore(position: Position, floors: BySeat<Floor>, i: number, j: number): void {
    this.look(position, floors, i, j);
    const known = (floors.a.outcomes[i * MOST_TILTS + j] as number) + (floors.b.outcomes[j * MOST_TILTS + i] as number);
    if (1 - known <= SETTLED) return;
    const a = floors.a.own.tilts[i] as Tilt;
    const b = floors.b.own.tilts[j] as Tilt;
    const margin = marginOf(a, b);
    const lead = position.lead + margin;
    const melee = this.meleeAfter(position, a, b, margin);
    if (melee) this.work += melee.open(a.left, b.left, Math.sign(lead)) / MELEE_ROUNDS_PER_PASS;
    else this.analyse({ ridden: position.ridden + 1, stamina: { a: a.left, b: b.left }, lead });
  }

  /** A floor holds for every smaller lead too, down to where an outcome that the rider relies on would change. */
  private record({ ridden, stamina, lead }: Position, seat: Seat, floor: Floor, sure: number): void {
    if (sure <= 0) return;
    let slack = Infinity;
    const answers = floor.other.tilts.length;
    floor.declarations.rowMix.forEach((chance, i) => {
      if (chance === 0) return;
      for (const tilt of floor.own.shifts[i] as number[]) {
        for (let at = tilt * MOST_TILTS, end = at + answers; at < end; at++) {
          if ((floor.outcomes[at] as number) > 0) slack = Math.min(slack, floor.slack[at] as number);
        }
      }
    });
    this.stairs[ridden]
      ?.at(stamina.a)
      .at(stamina.b)
      [seat].add((seat === "a" ? lead : -lead) - slack, sure);
  }
}

function readStairs(stairs: Stairs, lead: Exact, floor: Floor, at: number): void {
  const under = stairs.under(lead);
  floor.outcomes[at] = stairs.chances[under] as number;
  floor.slack[at] = lead - (stairs.leads[under] as number);
}

/**
 * How the pass goes if both are wary, each playing by their own floor; or hopeful, each playing the part that the
 * opponent's floor fears. The gap between the floors is at most the mean gap along the hopeful lines.
 */
export function linesOf(floors: BySeat<PassGame>, temper: "wary" | "hopeful"): Line[] {
  const wary = temper === "wary";
  const mix = (seat: Seat) => (wary ? floors[seat].declarations.rowMix : floors[other(seat)].declarations.columnMix);
  const shift = (seat: Seat, own: number, theirs: number, seen?: number) =>
    wary ? floors[seat].ownShift(own, theirs, seen) : floors[other(seat)].otherShift(theirs, own, seen);
  const lines: Line[] = [];
  const [mixA, mixB] = [mix("a"), mix("b")];
  for (let i = 0; i < mixA.length; i++) {
    for (let j = 0; j < mixB.length && mixA[i]; j++) {
      const chance = (mixA[i] as number) * (mixB[j] as number);
      if (chance === 0) continue;
      const order = floors.a.lastWord(i, j);
      if (order > 0) {
        for (const [b] of shift("b", j, i))
          for (const [a] of shift("a", i, j, b)) lines.push({ tilts: { a, b }, chance });
      } else {
        for (const [a, p] of shift("a", i, j)) {
          for (const [b, q] of shift("b", j, i, order < 0 ? a : undefined))
            lines.push({ tilts: { a, b }, chance: chance * p * q });
        }
      }
    }
  }
  return lines;
}
