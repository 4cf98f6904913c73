import type { Loadout, RulesetGuide } from "tiltyard/client";
import { GAMES } from "../games/index.ts";
import { client } from "./client.ts";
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

export function loadoutFor<Guide extends RulesetGuide>(guide: Guide): Guide["exampleLoadout"] {
  return loadouts.value[guide.game] ?? guide.exampleLoadout;
}

export function saveLoadouts(byGame: Record<string, Loadout>): void {
  loadouts.value = { ...loadouts.value, ...byGame };
}

let offered: RulesetGuide[] | undefined;

/** The server's rulesets, of the games that this page can draw. */
export async function offeredRulesets(): Promise<RulesetGuide[]> {
  offered ??= (await client.rulesets()).items.filter(({ game }) => game in GAMES);
  if (offered.length === 0) throw new Error("This server hosts no game that this page can show.");
  return offered;
}

/** The server lists each game's default ruleset before its others. */
export function chosenRuleset(guides: RulesetGuide[]): RulesetGuide {
  const first = (guides.find((guide) => guide.game === game.value) ?? guides[0]) as RulesetGuide;
  return guides.find(({ id }) => id === rulesets.value[first.game]) ?? first;
}

export async function loadGuide(id: string): Promise<RulesetGuide> {
  return offered?.find((guide) => guide.id === id) ?? client.ruleset(id);
}
