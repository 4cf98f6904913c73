// The server fixes a loadout when a challenge is made or a tournament entered. The page notes what it sent, so that it
// can say when the armoury has changed since.
import type { Loadout, RulesetGuide } from "../api-types.ts";
import { storedSignal } from "./local-storage.ts";
import { loadoutFor } from "./preferences.ts";
import { playerId } from "./session.ts";

const KEPT = 30;

export interface SentLoadout {
  /** A match's id, or a tournament's. */
  id: string;
  kind: "match" | "tournament";
  game: string;
  loadout: Loadout;
}

const sent = storedSignal<(SentLoadout & { player?: string })[]>("sent-loadouts", []);

export function noteSentLoadout(entry: SentLoadout): void {
  sent.value = [{ ...entry, player: playerId.value }, ...sent.value.filter(({ id }) => id !== entry.id)].slice(0, KEPT);
}

export function sentLoadouts(): SentLoadout[] {
  return sent.value.filter(({ player }) => player === playerId.value);
}

export function sentLoadout(id: string): SentLoadout | undefined {
  return sentLoadouts().find((each) => each.id === id);
}

export function isOutdated(id: string, guide: RulesetGuide): boolean {
  const entry = sentLoadout(id);
  return entry !== undefined && JSON.stringify(entry.loadout) !== JSON.stringify(loadoutFor(guide));
}
