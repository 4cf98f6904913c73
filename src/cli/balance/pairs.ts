// Seeded pairs of loadouts that a geared ladder would match.
import { type BySeat, type Dice, diceFrom, draw } from "../../rules/game/index.ts";
import { joust } from "../../rules/games/joust/index.ts";
import type { Gear, Loadout } from "../../rules/games/joust/loadout.ts";
import { ARCHETYPES, RARITIES, SLOTS } from "../../rules/games/joust/names.ts";
import type { JoustRules } from "../../rules/games/joust/ruleset-schema.ts";
import { gearFits, placeInBracket } from "../../rules/ladder/brackets.ts";

/** The fit and the check draw from different seeds, so the check is on pairs that the fit never saw. */
export type Purpose = "first fit" | "second fit" | "check";

const RARITY_STEPS = [null, -1, 0, 1];
const STEP_WEIGHTS = [1, 4, 11, 4];
/** If this many loadouts give no opponent for one, another takes its place. */
const TRIES = 100;

const pick = <T>(dice: Dice, choices: readonly T[]) => choices[Math.floor(dice() * choices.length)] as T;

/** Any archetype and secondaries. Most pieces share a rarity. Some are one above or below it, and a few are missing. */
function randomLoadout(rules: JoustRules, dice: Dice): Loadout {
  const level = Math.floor(dice() * RARITIES.length);
  const gear: Gear = {};
  for (const slot of SLOTS) {
    const step = draw(dice, RARITY_STEPS, STEP_WEIGHTS);
    const rarity = step === null ? undefined : RARITIES[Math.min(RARITIES.length - 1, level + step)];
    if (rarity) gear[slot] = { rarity, secondary: pick(dice, rules.slots[slot].secondaries) };
  }
  return { archetype: pick(dice, ARCHETYPES), gear };
}

/** By the ladder's own code. */
export function wouldMatch(rules: JoustRules, { a, b }: BySeat<Loadout>): boolean {
  const place = (loadout: Loadout) => placeInBracket(joust, rules, { id: "geared", gear: "geared" }, loadout);
  const [x, y] = [place(a), place(b)];
  return x.bracket === y.bracket && gearFits(x.gearScore, y.gearScore);
}

export function matchedPairs(rules: JoustRules, purpose: Purpose, count: number): BySeat<Loadout>[] {
  const dice = diceFrom(purpose);
  const pairs: BySeat<Loadout>[] = [];
  while (pairs.length < count) {
    const a = randomLoadout(rules, dice);
    for (let tries = 0; tries < TRIES; tries++) {
      const pair = { a, b: randomLoadout(rules, dice) };
      if (!wouldMatch(rules, pair)) continue;
      pairs.push(pair);
      break;
    }
  }
  return pairs;
}
