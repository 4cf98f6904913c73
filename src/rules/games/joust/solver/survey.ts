// Measures a ruleset's balance under perfect play, for `tiltyard balance`.
import { diceFrom, SEATS } from "../../../game/index.ts";
import { type JoustSetup, joustSetupOf } from "../clash.ts";
import { ARCHETYPES, type Archetype, JOUST_ATTACKS, type JoustAttackId, SPEEDS, type SpeedId } from "../names.ts";
import { DECLARATIONS } from "../pass.ts";
import type { JoustRules } from "../ruleset-schema.ts";
import { type ChargeProfile, fallenOf, marginOf } from "./attack-profiles.ts";
import { ExactSolver, linesOf, type Position } from "./exact-solver.ts";
import { GRIDS, GridSolver } from "./grid-solver.ts";

export type Matchup = [Archetype, Archetype];

/** One matchup under perfect play, without gear. Except for `chance`, it counts only positions that are undecided. */
export interface Survey {
  matchup: Matchup;
  /** The first archetype's chance of winning. A draw counts as half. */
  chance: number;
  /** How often in a match each declaration is made, by either rider. */
  declared: number[];
  /** How often each attack is the one that lands, after any shift. */
  struck: number[];
  unseats: number;
}

export interface Balance {
  /** The row's chance of beating the column. */
  matchups: Record<Archetype, Record<Archetype, number>>;
  /** Each archetype's mean chance against the five others. */
  averages: Record<Archetype, number>;
  usage: {
    speeds: Record<SpeedId, number>;
    attacks: Record<JoustAttackId, number>;
    struck: Record<JoustAttackId, number>;
  };
  /** The share of matches with an unseat. */
  unseats: number;
}

/** An archetype against itself is even by symmetry, and is left out. */
export const MATCHUPS: Matchup[] = ARCHETYPES.flatMap((a, i) => ARCHETYPES.slice(i + 1).map((b): Matchup => [a, b]));

/** The quickest first. All but `exact` name a grid. */
export const PRECISIONS = ["rough", "close", "exact"] as const;
export type Precision = (typeof PRECISIONS)[number];

export function solverAt(precision: Precision, setup: JoustSetup): ExactSolver | GridSolver {
  return precision === "exact" ? new ExactSolver(setup) : new GridSolver(setup, GRIDS[precision]);
}

/** Every figure but the chance is sampled from this many matches, divided among the lines of play. */
const MATCHES: Record<Precision, number> = { rough: 100, close: 1000, exact: 4000 };
const DECIDED = 1e-4;

export function survey(rules: JoustRules, matchup: Matchup, precision: Precision = "exact"): Survey {
  const stats = { a: rules.archetypes[matchup[0]], b: rules.archetypes[matchup[1]] };
  const solver = solverAt(precision, joustSetupOf(rules, stats));
  const dice = diceFrom(matchup.join());
  const found = { declared: DECLARATIONS.map(() => 0), struck: JOUST_ATTACKS.map(() => 0), unseats: 0 };
  const add = (tally: number[], at: number, amount: number) => tally.splice(at, 1, (tally[at] ?? 0) + amount);

  function follow(position: Position, matches: number): number {
    const { guaranteed, bounds } = solver.analyse(position);
    if (Math.min(guaranteed.a, guaranteed.b) < DECIDED) return guaranteed.a;
    const share = matches / MATCHES[precision];
    for (const seat of SEATS) {
      for (const [i, chance] of bounds[seat].declarations.rowMix.entries()) add(found.declared, i, share * chance);
    }
    const lines = linesOf(bounds, "cautious").map(({ profiles, chance }) => ({
      a: bounds.a.own.profiles[profiles.a] as ChargeProfile,
      b: bounds.b.own.profiles[profiles.b] as ChargeProfile,
      chance,
    }));
    let assigned = dice();
    for (const { a, b, chance } of lines) {
      const followed = Math.floor(assigned + matches * chance) - Math.floor(assigned);
      assigned += matches * chance;
      for (const { attack } of [a, b]) add(found.struck, attack, share * chance);
      const margin = marginOf(a, b);
      const passesRidden = position.passesRidden + 1;
      if (fallenOf(a, b, margin)) found.unseats += share * chance;
      else if (followed > 0 && passesRidden < rules.passes) {
        follow(
          { passesRidden, stamina: { a: a.staminaLeft, b: b.staminaLeft }, lead: position.lead + margin },
          followed,
        );
      }
    }
    return guaranteed.a;
  }

  const chance = follow(
    { passesRidden: 0, stamina: { a: stats.a.stamina, b: stats.b.stamina }, lead: 0 },
    MATCHES[precision],
  );
  return { matchup, chance, ...found };
}

const sum = (amounts: number[]) => amounts.reduce((total, each) => total + each, 0);
const rounded = (share: number) => Math.max(0, Math.round(share * 1e4) / 1e4);

function table<Id extends string, T>(ids: readonly Id[], each: (id: Id, index: number) => T): Record<Id, T> {
  return Object.fromEntries(ids.map((id, index) => [id, each(id, index)])) as Record<Id, T>;
}

/** Combines the surveys, one for each of `MATCHUPS`. */
export function balanceOf(surveys: Survey[]): Balance {
  const find = (a: Archetype, b: Archetype) =>
    surveys.find(({ matchup }) => matchup[0] === a && matchup[1] === b)?.chance;
  const chance = (a: Archetype, b: Archetype) => find(a, b) ?? 1 - (find(b, a) ?? 0.5);
  const plays = sum(surveys.flatMap(({ declared }) => declared)) || 1;
  const declaring = (id: string) =>
    rounded(
      sum(surveys.flatMap(({ declared }) => declared.filter((_, i) => DECLARATIONS[i]?.split("/").includes(id)))) /
        plays,
    );
  return {
    matchups: table(ARCHETYPES, (a) => table(ARCHETYPES, (b) => rounded(chance(a, b)))),
    averages: table(ARCHETYPES, (a) =>
      rounded(sum(ARCHETYPES.map((b) => (a === b ? 0 : chance(a, b)))) / (ARCHETYPES.length - 1)),
    ),
    usage: {
      speeds: table(SPEEDS, declaring),
      attacks: table(JOUST_ATTACKS, declaring),
      struck: table(JOUST_ATTACKS, (_, i) => rounded(sum(surveys.map(({ struck }) => struck[i] ?? 0)) / plays)),
    },
    unseats: rounded(sum(surveys.map(({ unseats }) => unseats)) / surveys.length),
  };
}
