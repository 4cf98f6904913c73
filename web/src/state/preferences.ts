import type { Loadout, RulesetGuide } from "../api-types.ts";
import { lookUp } from "../format.ts";
import { playableLoadout } from "../games/index.ts";
import { hostedGame } from "./catalog.ts";
import { storedSignal } from "./local-storage.ts";

const loadouts = storedSignal<Record<string, Loadout>>("loadouts", {});
const game = storedSignal<string | null>("game", null);
const rulesets = storedSignal<Record<string, string>>("rulesets", {});

export function chooseGame(id: string): void {
  game.value = id;
}

export function chooseRuleset(gameId: string, id: string): void {
  rulesets.value = { ...rulesets.value, [gameId]: id };
}

/** Undefined until the player saves one. It may use items that they have since lost. */
export function savedLoadout(game: string): Loadout | undefined {
  return lookUp(loadouts.value, game);
}

/** What the player brings to a match. */
export function loadoutFor(guide: RulesetGuide): Loadout {
  return playableLoadout(savedLoadout(guide.game) ?? guide.exampleLoadout, guide);
}

export function saveLoadouts(byGame: Record<string, Loadout>): void {
  loadouts.value = { ...loadouts.value, ...byGame };
}

/** Until the player chooses one, it is the game's fairest, which need not be the API's default. */
export function chosenRuleset(guides: RulesetGuide[]): RulesetGuide {
  const first = (guides.find((guide) => guide.game === game.value) ?? guides[0]) as RulesetGuide;
  const withId = (id: string | undefined) => guides.find((guide) => guide.game === first.game && guide.id === id);
  return withId(lookUp(rulesets.value, first.game)) ?? withId(hostedGame(first.game)?.recommendedRuleset) ?? first;
}
