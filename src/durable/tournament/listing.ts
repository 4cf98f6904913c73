import type { Env } from "../../platform/env.ts";
import { withTimeout } from "../../platform/time.ts";
import { deleteListing, saveListing } from "../../store/tournaments.ts";
import { TaskQueue } from "../base/task-queue.ts";
import type { Bookkeeping, StoredTournament } from "./storage.ts";
import { summaryView } from "./view.ts";

export const LISTING_CURSOR = "listing";
const WRITE_TIMEOUT_MS = 5000;
/** How long a request waits for its change to reach the lists. After that it is left to the outbox. */
const WAIT_MS = 1000;

/** An older release's tournament has no version, and has its listing still to write. */
export function listingVersionOf(notes: Bookkeeping): number {
  return notes.listingVersion ?? 1;
}

export function changesListing(before: StoredTournament, after: StoredTournament): boolean {
  return (
    before.tournament.entrants.length !== after.tournament.entrants.length ||
    JSON.stringify(summaryView(before)) !== JSON.stringify(summaryView(after))
  );
}

/** Keeps D1's copy of a tournament's summary and entrants, from which the organizer's, public and players' lists are read. */
export class Listing {
  private readonly writes = new TaskQueue();
  private written: number;
  private isDeleted = false;

  constructor(
    private readonly env: Env,
    private readonly current: () => StoredTournament,
  ) {
    this.written = current().notes.cursors[LISTING_CURSOR]?.sent ?? 0;
  }

  update(): Promise<void> {
    return this.writes.run(async () => {
      const stored = this.current();
      const version = listingVersionOf(stored.notes);
      if (this.isDeleted || version <= this.written) return;
      const playerIds = stored.tournament.entrants.map(({ playerId }) => playerId);
      const listing = { keyId: stored.config.keyId, version, playerIds };
      await withTimeout(WRITE_TIMEOUT_MS, saveListing(this.env.DB, listing, summaryView(stored)));
      this.written = version;
    });
  }

  /** Never fails. The outbox logs a failure, and tries again. */
  async waitForUpdate(): Promise<void> {
    await withTimeout(WAIT_MS, this.update()).catch(() => undefined);
  }

  delete(): Promise<void> {
    return this.writes.run(async () => {
      await deleteListing(this.env.DB, this.current().config.id);
      this.isDeleted = true;
    });
  }
}
