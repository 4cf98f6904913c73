// Two loadouts under perfect play. Both riders know all the gear, and so any head start.
import type { BySeat } from "../../../game/index.ts";
import { start } from "../flow.ts";
import type { Loadout } from "../loadout.ts";
import type { JoustRules } from "../ruleset-schema.ts";
import { type Precision, solverAt } from "../solver/survey.ts";

/** Seat a's chance of winning. A draw counts as half. */
export function chanceBetween(rules: JoustRules, loadouts: BySeat<Loadout>, precision: Precision): number {
  const { setup, stamina, score } = start(rules, loadouts);
  return solverAt(precision, setup).analyse({ passesRidden: 0, stamina, lead: score.a - score.b }).guaranteed.a;
}

/** No lead helps a rider who will be unseated and lose the melee, so the search needs an end. */
export const MAX_ADVANTAGE = 256;

/** Seat a's advantage in points: the head start that seat b needs for an even match, in place of the ruleset's own. */
export function advantageBetween(rules: JoustRules, loadouts: BySeat<Loadout>, precision: Precision): number {
  const { setup, stamina } = start(rules, loadouts);
  const solver = solverAt(precision, setup);
  const favoured = (given: number) => {
    const { guaranteed } = solver.analyse({ passesRidden: 0, stamina, lead: -given * setup.one });
    return Math.abs(guaranteed.a - 0.5) < 1e-4 ? 0 : Math.sign(guaranteed.a - 0.5);
  };
  const side = favoured(0);
  if (side === 0) return 0;
  // Each lead that is tried costs new positions, so the range widens only if it has to.
  let reach = 16;
  while (reach < MAX_ADVANTAGE && favoured(side * reach) === side) reach *= 2;
  let points = (side * reach) / 2;
  for (let step = reach / 4; step >= 1 / 16; step /= 2) points += favoured(points) * step;
  return points;
}
