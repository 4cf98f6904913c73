import type { ArenaNotice, VariantId } from "tiltyard/rules";
import type { MatchProps } from "../../contract.ts";
import { type Guide, stateOf } from "../state.ts";
import { boss } from "./boss.tsx";
import { comboBreaker } from "./combo-breaker.tsx";
import type { NoticeWords, Settings, Shown, VariantScreens } from "./contract.ts";
import { draft } from "./draft.tsx";
import { mirror } from "./mirror.tsx";
import { permadeath } from "./permadeath.tsx";
import { prediction } from "./prediction.tsx";
import { quantum } from "./quantum.tsx";
import { roulette } from "./roulette.tsx";
import { teamFight } from "./team-fight.ts";
import { wager } from "./wager.tsx";

const BY_ID: { [Id in VariantId]: VariantScreens<Id, never> } = {
  boss,
  teamFight,
  draft,
  quantum,
  roulette,
  prediction,
  wager,
  permadeath,
  mirror,
  comboBreaker,
};
const ALL = Object.entries(BY_ID) as unknown as [VariantId, VariantScreens][];

interface Variant {
  id: VariantId;
  screens: VariantScreens;
  settings: Settings<VariantId>;
}

/** The variants that a ruleset turns on. A custom one may have several. */
export function variantsIn(guide: Guide): Variant[] {
  return ALL.flatMap(([id, screens]) => (guide[id] ? [{ id, screens, settings: guide[id] }] : []));
}

/** The same for a match that has started, each with what its screens are given. */
export function activeVariants(
  { view, guide }: MatchProps<"arena">,
  t: number,
): (Variant & { shown: Shown<VariantId> })[] {
  return variantsIn(guide).flatMap((variant) => {
    const own = stateOf(view).variants?.[variant.id];
    return own ? [{ ...variant, shown: { view, guide, settings: variant.settings, own, t } }] : [];
  });
}

/** Whether a choice comes between getting ready and the fight. */
export function hasOwnSteps(guide: Guide): boolean {
  return variantsIn(guide).some(({ screens }) => screens.steps);
}

export function noticeWords({ kind }: ArenaNotice): NoticeWords | undefined {
  return ALL.map(([, { notices }]) => notices?.[kind]).find(Boolean);
}
