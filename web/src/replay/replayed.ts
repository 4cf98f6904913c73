import { type Signal, signal } from "@preact/signals";
import type { MatchView } from "../api-types.ts";

/** Every view of the match whose transcript was last replayed. */
export const replayed: Signal<{ id: string; views: MatchView[] } | null> = signal(null);
