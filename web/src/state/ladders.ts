// The server's ladders, closed ones too. The operator can change them at any time, so each screen loads them again.
import { type Signal, signal } from "@preact/signals";
import type { LadderView } from "tiltyard/client";
import { lookUp } from "../format.ts";
import { hostedGame } from "./catalog.ts";
import { client } from "./client.ts";
import { storedSignal } from "./local-storage.ts";

export const ladders: Signal<LadderView[]> = signal([]);
const chosen = storedSignal<Record<string, string>>("ladders", {});

export async function loadLadders(): Promise<void> {
  ladders.value = await client.ladder.list({ closed: true });
}

/** Open ones first. Among those, the game's own ladders lead, then any on its fairest ruleset. */
export function laddersOf(game: string): LadderView[] {
  const fairest = hostedGame(game)?.recommendedRuleset;
  const order = ({ closed, id, ruleset }: LadderView) =>
    closed ? 3 : id === game || id === `${game}-geared` ? 0 : ruleset === fairest ? 1 : 2;
  return ladders.value.filter((ladder) => ladder.game === game).sort((x, y) => order(x) - order(y));
}

export function ladderWithBracket(bracket: string): LadderView | undefined {
  return ladders.value.find(({ brackets }) => brackets.includes(bracket));
}

export function chooseLadder({ game, id }: LadderView): void {
  chosen.value = { ...chosen.value, [game]: id };
}

/** It is a closed one only if the game has no open one. */
export function chosenLadder(game: string): LadderView | undefined {
  const all = laddersOf(game);
  return all.find(({ id, closed }) => !closed && id === lookUp(chosen.value, game)) ?? all[0];
}

/** Without a season, the address shows whichever is the current one. */
export function ladderAddress(bracket: string, season?: number): string {
  return season ? `/ladders/${bracket}/seasons/${season}` : `/ladders/${bracket}`;
}
