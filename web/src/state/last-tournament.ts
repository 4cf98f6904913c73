import { effect, type Signal } from "@preact/signals";
import { storedSignal } from "./local-storage.ts";
import { playerId } from "./session.ts";
import { unfinished } from "./unfinished.ts";

/** The tournament that the player last entered or was called to on this device. */
export const lastTournament: Signal<{ id: string; player: string } | null> = storedSignal("tournament", null);

export function noteTournament(id: string): void {
  lastTournament.value = { id, player: playerId.peek() ?? "" };
}

export function noteTournamentCalls(): void {
  effect(() => {
    const id = unfinished.value.find(({ tournamentId }) => tournamentId)?.tournamentId;
    if (id) noteTournament(id);
  });
}
