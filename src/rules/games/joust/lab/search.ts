// A local search for numbers that meet the targets of targets.ts.
import { type Dice, draw } from "../../../game/index.ts";
import { ARCHETYPES, JOUST_ATTACKS, SPEEDS, STATS } from "../names.ts";
import { type JoustRules, rulesetSchema } from "../ruleset-schema.ts";
import { type Balance, balanceOf, MATCHUPS, type Matchup, type Survey } from "../solver/survey.ts";
import { shortfallOf } from "./targets.ts";

/** Amounts to add to a ruleset's numbers. */
type Edit = [path: string[], amount: number][];

export interface Candidate {
  rules: JoustRules;
  balance: Balance;
  shortfall: number;
}

export interface SearchOptions {
  steps: number;
  dice: Dice;
  survey(rules: JoustRules, matchup: Matchup): Survey | Promise<Survey>;
  /** Called for the starting ruleset as step 0, and then for each better one. */
  onBetter?(best: Candidate, step: number): void;
}

/** The numbers that every archetype plays by, and the most that one step changes each. */
const SHARED: [path: string, stride: number][] = [
  ...SPEEDS.flatMap((id) => stridesOf(`speeds.${id}`, { momentum: 3, control: 3, stamina: 1, shiftAt: 6 })),
  ...JOUST_ATTACKS.flatMap((id) => stridesOf(`joustAttacks.${id}`, { momentum: 4, control: 4, guard: 4, stamina: 1 })),
  ...["sameStance", "crossStance"].flatMap((id) => stridesOf(`shift.${id}`, { stamina: 2, initiative: 5 })),
  ["accuracy.counter", 3],
  ["unseat.base", 3],
];

/** The most that an archetype's stat may move from where the search started. */
const MAX_DRIFT = 10;

function stridesOf(row: string, strides: Record<string, number>): [string, number][] {
  return Object.entries(strides).map(([field, stride]) => [`${row}.${field}`, stride]);
}

function pick<T>(dice: Dice, choices: readonly T[]): T {
  return choices[Math.floor(dice() * choices.length)] as T;
}

function edited(rules: JoustRules, edit: Edit): JoustRules {
  const copy = JSON.parse(JSON.stringify(rules));
  for (const [path, amount] of edit)
    path.slice(0, -1).reduce((row, key) => row[key], copy)[path.at(-1) ?? ""] += amount;
  return copy;
}

/** Helps an archetype that loses, hinders one that wins, or trades one of its stats for another. */
function archetypeEdit(dice: Dice, { matchups, averages }: Balance): Edit {
  const unevenness = ARCHETYPES.map((a) => ARCHETYPES.reduce((sum, b) => sum + (matchups[a][b] - 0.5) ** 2, 1e-6));
  const archetype = draw(dice, ARCHETYPES, unevenness);
  const change = (sign: number): Edit[number] => {
    const stat = pick(dice, STATS);
    return [["archetypes", archetype, stat], sign * (stat === "stamina" ? 1 : pick(dice, [1, 1, 2, 3]))];
  };
  return dice() < 0.5 ? [change(averages[archetype] < 0.5 ? 1 : -1)] : [change(1), change(-1)];
}

function sharedEdit(dice: Dice): Edit {
  return Array.from({ length: pick(dice, [1, 2]) }, () => {
    const [path, stride] = pick(dice, SHARED);
    return [path.split("."), pick(dice, [-1, 1]) * (1 + Math.floor(dice() * stride))];
  });
}

function keepsOrder<Row>(before: Record<string, Row>, after: Record<string, Row>, fields: readonly (keyof Row)[]) {
  const rows = Object.keys(before).map((id) => [before[id], after[id]] as [Row, Row]);
  return fields.every((field) =>
    rows.every(([x, newX]) => rows.every(([y, newY]) => x[field] <= y[field] || newX[field] > newY[field])),
  );
}

/** Whether each archetype and speed that had more of something than another still has, and no archetype moved far. */
export function keepsIdentities(start: JoustRules, rules: JoustRules): boolean {
  return (
    keepsOrder(start.archetypes, rules.archetypes, STATS) &&
    keepsOrder(start.speeds, rules.speeds, ["momentum", "control", "stamina", "shiftAt"]) &&
    ARCHETYPES.every((id) =>
      STATS.every((stat) => Math.abs(rules.archetypes[id][stat] - start.archetypes[id][stat]) <= MAX_DRIFT),
    )
  );
}

/** Tries one edit in each step, and keeps it if it helps. It stops early once every target is met with room to spare. */
export async function search(start: JoustRules, { steps, dice, survey, onBetter }: SearchOptions): Promise<Candidate> {
  // An edit to one archetype leaves ten of the fifteen matchups as they were.
  async function judge(rules: JoustRules, kept: (matchup: Matchup, index: number) => Survey | undefined) {
    const surveys = await Promise.all(MATCHUPS.map((matchup, i) => kept(matchup, i) ?? survey(rules, matchup)));
    const balance = balanceOf(surveys);
    return { rules, surveys, balance, shortfall: shortfallOf(balance) };
  }
  let best = await judge(start, () => undefined);
  onBetter?.(best, 0);
  let helped: Edit | null = null;
  for (let step = 1; step <= steps && best.shortfall > 0; step++) {
    const edit: Edit = helped ?? (dice() < 0.65 ? archetypeEdit(dice, best.balance) : sharedEdit(dice));
    const rules = edited(best.rules, edit);
    helped = null;
    if (!keepsIdentities(start, rules) || !rulesetSchema.safeParse(rules).success) continue;
    const { surveys } = best;
    const tried = await judge(rules, (matchup, i) =>
      edit.every(([[table, id]]) => table === "archetypes" && !matchup.some((each) => each === id))
        ? surveys[i]
        : undefined,
    );
    if (tried.shortfall >= best.shortfall) continue;
    [best, helped] = [tried, edit];
    onBetter?.(best, step);
  }
  return best;
}
