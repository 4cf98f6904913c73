import type { Observation } from "../../../game/index.ts";
import { type BySeat, bySeat, other, SEATS } from "../../../game/index.ts";
import { type Blow, type Lists, type Modifiers, raiseLists } from "../clash.ts";
import { type Loadout, startingStats } from "../loadout.ts";
import { resolveRound } from "../melee.ts";
import { HOLD, STATS } from "../names.ts";
import { type Charge, declare, resolvePass, shift } from "../pass.ts";
import type { JoustRules, Stats } from "../ruleset.ts";
import type { JoustView, PassView } from "../view-schema.ts";

export type JoustSight = Observation<JoustRules, Loadout, JoustView>;

/** The match as a bot believes it to stand. */
export interface Belief {
  lists: Lists;
  /** As the last exchange left it. */
  stamina: BySeat<number>;
}

const EXCHANGES_STUDIED = 6;
const STRIDES = [16, 8, 4, 2, 1];
const SWEEPS = 6;
/** Of several guesses that fit, the nearest to the first is kept. */
const PULL = 1e-4;
/** One for each stat, and two trades that the blows barely show, along which single steps would get stuck. */
const DIRECTIONS: Partial<Stats>[] = [
  ...STATS.map((stat) => ({ [stat]: 1 })),
  { control: -1, initiative: 2 },
  { momentum: 1, control: -1 },
];

export function chargeFrom(
  lists: Lists,
  stamina: number,
  { speed, declared, attack }: Pick<Charge, "speed" | "declared" | "attack">,
): Charge {
  return shift(lists, declare(lists, stamina, `${speed}/${declared}`), attack === declared ? HOLD : attack);
}

export function penaltiesIn({ passes }: JoustView): BySeat<Modifiers> {
  const fall = passes.at(-1);
  const none = { momentum: 0, control: 0, guard: 0, initiative: 0 };
  return bySeat((seat) => ({ ...none, ...(fall?.unseated === seat && fall.carryover) }));
}

/** Rides the exchanges again with these stats, and sums how far accuracy and impact are from what was seen. */
function retrace(rules: JoustRules, stats: BySeat<Stats>, view: JoustView, most: number): Belief & { miss: number } {
  const lists = raiseLists(rules, stats);
  let stamina = bySeat((seat) => stats[seat].stamina);
  let miss = 0;
  const compare = (blows: BySeat<Blow>, seen: BySeat<Pick<PassView["a"], "accuracy" | "impact">>) => {
    for (const seat of SEATS) {
      miss += (blows[seat].accuracy / lists.one - seen[seat].accuracy) ** 2;
      miss += (blows[seat].impact / lists.one - seen[seat].impact) ** 2;
    }
    stamina = bySeat((seat) => blows[seat].stamina);
  };
  for (const pass of view.passes.slice(0, most)) {
    compare(
      resolvePass(
        lists,
        bySeat((seat) => chargeFrom(lists, stamina[seat], pass[seat])),
      ).blows,
      pass,
    );
  }
  for (const round of view.rounds.slice(0, Math.max(0, most - view.passes.length))) {
    compare(
      resolveRound(
        lists,
        stamina,
        penaltiesIn(view),
        bySeat((seat) => round[seat].attack),
      ).blows,
      round,
    );
  }
  return { lists, stamina, miss };
}

/** Walks downhill from a first guess, in a fixed number of steps. */
function descend(first: Stats, missOf: (stats: Stats) => number): Stats {
  const cost = (stats: Stats) =>
    missOf(stats) + PULL * STATS.reduce((sum, stat) => sum + (stats[stat] - first[stat]) ** 2, 0);
  let [best, least] = [first, cost(first)];
  for (const stride of STRIDES) {
    for (let sweep = 0, before = Infinity; sweep < SWEEPS && least < before && least > PULL; sweep++) {
      before = least;
      for (const direction of DIRECTIONS) {
        for (const step of [stride, -stride]) {
          const tried = { ...best };
          for (const stat of STATS) tried[stat] += (direction[stat] ?? 0) * step;
          const triedCost = tried.stamina > 0 && tried.stamina <= 600 ? cost(tried) : Infinity;
          if (triedCost < least) [best, least] = [tried, triedCost];
        }
      }
    }
  }
  return best;
}

/** Until the opponent's gear shows, it is taken to be like the bot's own, and then fitted to the blows seen. */
export function believe({ rules, seat, loadout, view }: JoustSight): Belief {
  const own = startingStats(rules, loadout);
  const pair = (theirs: Stats) => bySeat((each) => (each === seat ? own : theirs));
  const { archetype, slots, stats } = view.riders[other(seat)];
  const first = startingStats(rules, { archetype, gear: slots?.length === 0 ? {} : loadout.gear });
  const theirs = stats ?? descend(first, (tried) => retrace(rules, pair(tried), view, EXCHANGES_STUDIED).miss);
  return retrace(rules, pair(theirs), view, Infinity);
}
