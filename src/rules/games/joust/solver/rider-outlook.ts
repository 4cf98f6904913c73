import type { Seat } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import { JOUST_ATTACKS, SPEEDS, STATS } from "../names.ts";
import type { JoustRules } from "../ruleset-schema.ts";
import { type PassOptions, passOptionsOf } from "./attack-profiles.ts";
import { LazyArray } from "./lazy-array.ts";

/** What a rider can do and expect at each stamina, whoever the opponent is. */
export class RiderOutlook {
  readonly options: LazyArray<PassOptions>;
  private readonly totals: LazyArray<number>[];

  constructor(
    private readonly setup: JoustSetup,
    seat: Seat,
  ) {
    this.options = new LazyArray((stamina) => passOptionsOf(setup, seat, stamina));
    this.totals = Array.from(
      { length: setup.rules.passes },
      (_, passesRidden) => new LazyArray((stamina) => this.bestTotal(passesRidden, stamina)),
    );
  }

  /** The rider's side of the margins of all remaining passes, in points, with random attacks at the best speeds. */
  points(passesRidden: number, stamina: number): number {
    return this.totals[passesRidden]?.at(stamina) ?? 0;
  }

  private bestTotal(passesRidden: number, stamina: number): number {
    const { length } = JOUST_ATTACKS;
    const { profiles } = this.options.at(stamina);
    const totals = SPEEDS.map((_, speed) =>
      profiles.slice(speed * length, (speed + 1) * length).reduce((total, { edge, staminaLeft }) => {
        const now = edge.reduce((sum, each) => sum + each, 0) / length / this.setup.one;
        return total + now + this.points(passesRidden + 1, staminaLeft);
      }, 0),
    );
    return Math.max(...totals) / length;
  }
}

/** A table of matchups meets each rider several times. The limit keeps a long run over many loadouts small. */
const MAX_CACHED = 16;
const cached = new WeakMap<JoustRules, Map<string, RiderOutlook>>();

export function outlookOf(setup: JoustSetup, seat: Seat): RiderOutlook {
  const outlooks = cached.get(setup.rules) ?? new Map<string, RiderOutlook>();
  cached.set(setup.rules, outlooks);
  const key = [setup.one, ...STATS.map((stat) => setup.stats[seat][stat])].join();
  const outlook = outlooks.get(key) ?? new RiderOutlook(setup, seat);
  if (outlooks.size >= MAX_CACHED) outlooks.clear();
  outlooks.set(key, outlook);
  return outlook;
}
