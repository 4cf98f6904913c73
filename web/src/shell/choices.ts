import type { Signal } from "@preact/signals";
import type { Loadout, RulesetGuide } from "tiltyard/client";
import { GAMES } from "../games/index.ts";
import { client } from "./client.ts";
import { remembered } from "./store.ts";

const loadouts = remembered<Record<string, Loadout>>("loadouts", {});
export const rulesetId: Signal<string | null> = remembered<string | null>("ruleset", null);

export function loadoutFor(guide: RulesetGuide): Loadout {
  return loadouts.value[guide.game] ?? guide.exampleLoadout;
}

export function equip(byGame: Record<string, Loadout>): void {
  loadouts.value = { ...loadouts.value, ...byGame };
}

let offered: RulesetGuide[] | undefined;

/** The server's rulesets, of the games that this page can draw. */
export async function offeredRulesets(): Promise<RulesetGuide[]> {
  offered ??= (await client.rulesets()).items.filter(({ game }) => game in GAMES);
  if (offered.length === 0) throw new Error("This server hosts no game that this page can show.");
  return offered;
}

export function chosenAmong(guides: RulesetGuide[]): RulesetGuide {
  const chosen = guides.find(({ id }) => id === rulesetId.value) ?? guides.find((guide) => guide.default);
  return chosen ?? (guides[0] as RulesetGuide);
}

export async function guideTo(id: string): Promise<RulesetGuide> {
  return offered?.find((guide) => guide.id === id) ?? client.ruleset(id);
}
