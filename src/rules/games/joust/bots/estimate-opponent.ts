// Estimates the opponent's stats while their gear is hidden, from the blows seen so far.
import type { Observation, Sliced } from "../../../game/index.ts";
import { type BySeat, bySeat, other, SEATS } from "../../../game/index.ts";
import { type Blow, type JoustSetup, joustSetupOf, type Modifiers } from "../clash.ts";
import { type Loadout, startingStats } from "../loadout.ts";
import { resolveRound } from "../melee.ts";
import { HOLD, STATS } from "../names.ts";
import { type Charge, declare, resolvePass, shift } from "../pass.ts";
import type { JoustRules, Stats } from "../ruleset-schema.ts";
import { headStartOf } from "../strength.ts";
import type { JoustView, PassView } from "../view-schema.ts";

export type JoustObservation = Observation<JoustRules, Loadout, JoustView>;

/** The bot's estimate of the match's true state. */
export interface MatchEstimate {
  setup: JoustSetup;
  /** After the last exchange. */
  stamina: BySeat<number>;
}

const EXCHANGES_FITTED = 6;
const STEP_SIZES = [16, 8, 4, 2, 1];
const SWEEPS = 6;
/** A small penalty for distance from the first guess, which breaks ties between estimates that fit equally well. */
const REGULARIZATION = 1e-4;
/**
 * One for each stat, and two pairs of stats whose effects nearly cancel, where changing one at a time would get stuck.
 */
const DIRECTIONS: Partial<Stats>[] = [
  ...STATS.map((stat) => ({ [stat]: 1 })),
  { control: -1, initiative: 2 },
  { momentum: 1, control: -1 },
];

export function chargeFrom(
  setup: JoustSetup,
  stamina: number,
  { speed, declared, attack }: Pick<Charge, "speed" | "declared" | "attack">,
): Charge {
  return shift(setup, declare(setup, stamina, `${speed}/${declared}`), attack === declared ? HOLD : attack);
}

export function penaltiesIn({ passes }: JoustView): BySeat<Modifiers> {
  const fall = passes.at(-1);
  const none = { momentum: 0, control: 0, guard: 0, initiative: 0 };
  return bySeat((seat) => ({ ...none, ...(fall?.unseated === seat && fall.carryover) }));
}

/** Seat a's lead in points. While the view leaves out the head start, it is worked out from the estimated stats. */
export function leadIn(view: JoustView, { setup }: MatchEstimate): number {
  const hidden = view.headStart ? { a: 0, b: 0 } : headStartOf(setup.rules, view.riders, setup.stats);
  return view.score.a - view.score.b + hidden.a - hidden.b;
}

/**
 * Replays the exchanges with these stats. `error` is the squared distance from the accuracy and impact that were seen.
 */
function replayWith(
  rules: JoustRules,
  stats: BySeat<Stats>,
  view: JoustView,
  maxExchanges: number,
): MatchEstimate & { error: number } {
  const setup = joustSetupOf(rules, stats);
  let stamina = bySeat((seat) => stats[seat].stamina);
  let error = 0;
  const compare = (blows: BySeat<Blow>, seen: BySeat<Pick<PassView["a"], "accuracy" | "impact">>) => {
    for (const seat of SEATS) {
      error += (blows[seat].accuracy / setup.one - seen[seat].accuracy) ** 2;
      error += (blows[seat].impact / setup.one - seen[seat].impact) ** 2;
    }
    stamina = bySeat((seat) => blows[seat].stamina);
  };
  for (const pass of view.passes.slice(0, maxExchanges)) {
    compare(
      resolvePass(
        setup,
        bySeat((seat) => chargeFrom(setup, stamina[seat], pass[seat])),
      ).blows,
      pass,
    );
  }
  for (const round of view.rounds.slice(0, Math.max(0, maxExchanges - view.passes.length))) {
    compare(
      resolveRound(
        setup,
        stamina,
        penaltiesIn(view),
        bySeat((seat) => round[seat].attack),
      ).blows,
      round,
    );
  }
  return { setup, stamina, error };
}

/** Improves a first guess by local search, in a bounded number of steps. */
function* localSearch(first: Stats, errorOf: (stats: Stats) => number, guessesPerSlice: number): Sliced<Stats> {
  const cost = (stats: Stats) =>
    errorOf(stats) + REGULARIZATION * STATS.reduce((sum, stat) => sum + (stats[stat] - first[stat]) ** 2, 0);
  let [best, bestCost] = [first, cost(first)];
  let guesses = 0;
  for (const stride of STEP_SIZES) {
    for (let sweep = 0, before = Infinity; sweep < SWEEPS && bestCost < before && bestCost > REGULARIZATION; sweep++) {
      before = bestCost;
      for (const direction of DIRECTIONS) {
        for (const step of [stride, -stride]) {
          const tried = { ...best };
          for (const stat of STATS) tried[stat] += (direction[stat] ?? 0) * step;
          const triedCost = tried.stamina > 0 && tried.stamina <= 600 ? cost(tried) : Infinity;
          if (triedCost < bestCost) [best, bestCost] = [tried, triedCost];
          if (++guesses % guessesPerSlice === 0) yield;
        }
      }
    }
  }
  return best;
}

/** While the opponent's gear is hidden, starts by assuming the bot's own gear, and fits the stats to the blows seen. */
export function* estimateMatch(
  { rules, seat, loadout, view }: JoustObservation,
  guessesPerSlice = Infinity,
): Sliced<MatchEstimate> {
  const own = startingStats(rules, loadout);
  const pair = (theirs: Stats) => bySeat((each) => (each === seat ? own : theirs));
  const { archetype, slots, stats } = view.riders[other(seat)];
  const first = startingStats(rules, { archetype, gear: slots?.length === 0 ? {} : loadout.gear });
  const theirs =
    stats ??
    (yield* localSearch(
      first,
      (tried) => replayWith(rules, pair(tried), view, EXCHANGES_FITTED).error,
      guessesPerSlice,
    ));
  return replayWith(rules, pair(theirs), view, Infinity);
}
