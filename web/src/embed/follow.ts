import { type ReadonlySignal, signal } from "@preact/signals";
import { memoryStore, Tiltyard, TiltyardError, type TournamentPreview, type TournamentView } from "tiltyard/client";
import { hasPreview } from "../tournament/places.ts";

const RETRY_MS = 10_000;
/** A popular page has many viewers, so each takes at most one view in this time. */
const UPDATE_MS = 1000;

export interface BracketState {
  tournament?: TournamentView;
  preview?: TournamentPreview;
  problem?: "missing" | "unreachable";
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Follows a tournament as a stranger, whoever is signed in to the page, until it is cancelled or deleted. */
export function followBracket(id: string): ReadonlySignal<BracketState> {
  const { tournaments } = new Tiltyard({ url: location.origin, store: memoryStore() });
  const state = signal<BracketState>(id ? {} : { problem: "missing" });

  async function watch() {
    for await (const tournament of tournaments.watch(id, { followRulings: true })) {
      // The preview is refused if the tournament has just started. The next view then has the real pairings.
      const preview = hasPreview(tournament) ? await tournaments.preview(id).catch(() => undefined) : undefined;
      state.value = { tournament, preview };
      document.title = tournament.name;
      await sleep(UPDATE_MS);
    }
  }

  async function keepWatching() {
    while (state.value.problem !== "missing") {
      try {
        return await watch();
      } catch (error) {
        const isMissing = error instanceof TiltyardError && error.code === "not_found";
        state.value = isMissing ? { problem: "missing" } : { ...state.value, problem: "unreachable" };
        await sleep(RETRY_MS);
      }
    }
  }

  void keepWatching();
  return state;
}
