import type { Loadout, RulesetGuide } from "../api-types.ts";
import { lookUp } from "../format.ts";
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

export function loadoutFor(guide: RulesetGuide): Loadout {
  return lookUp(loadouts.value, guide.game) ?? guide.exampleLoadout;
}

export function saveLoadouts(byGame: Record<string, Loadout>): void {
  loadouts.value = { ...loadouts.value, ...byGame };
}

/** The server lists each game's default ruleset before its others. */
export function chosenRuleset(guides: RulesetGuide[]): RulesetGuide {
  const first = (guides.find((guide) => guide.game === game.value) ?? guides[0]) as RulesetGuide;
  return guides.find(({ id }) => id === rulesets.value[first.game]) ?? first;
}
