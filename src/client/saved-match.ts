import type { Opening } from "../rules/referee/commitment.ts";
import type { SeenCommitments } from "./commitment-checks.ts";
import type { Session } from "./session.ts";
import type { StoredValue } from "./store.ts";

interface Stored {
  /** By commitment. A step can have several, if the app crashed without knowing whether the first had arrived. */
  openings: Record<string, Opening & { step: number }>;
  seen: SeenCommitments;
}

function only<T>(entries: Record<string, T> | undefined, isWhole: (value: T) => boolean): Record<string, T> {
  return Object.fromEntries(Object.entries(entries ?? {}).filter(([, value]) => isWhole(value)));
}

function salvage({ openings, seen }: Partial<Stored>): Stored {
  return {
    openings: only(openings, (each) => typeof each?.move === "string" && typeof each.salt === "string"),
    seen: only(seen, (each) => each === null || /^[0-9a-f]{64}$/.test(each)),
  };
}

const ignore = () => undefined;

/**
 * What an app needs after a restart. It is stored on the device, since the server is not trusted with it. The match's
 * clock runs whatever the store does, so only `saveSalt` rejects.
 */
export class SavedMatch {
  openings: Stored["openings"] = {};
  seen: SeenCommitments = {};
  private readonly storedValue: StoredValue<Stored>;

  constructor(session: Session, matchId: string, seat: string | null) {
    this.storedValue = session.storedValueFor(`match:${matchId}:${seat}`, salvage);
  }

  load(): Promise<void> {
    return this.merge().catch(ignore);
  }

  save(): Promise<void> {
    return this.write().catch(ignore);
  }

  /** Rejects with the store's error, unless the store has this commitment's salt. */
  async saveSalt(commitment: string): Promise<void> {
    try {
      await this.write();
    } catch (error) {
      if (!(await this.storedValue.read())?.openings[commitment]) throw error;
    }
  }

  clear(): Promise<void> {
    return this.storedValue.clear().catch(ignore);
  }

  /** The app may have another `Match` for the same seat. */
  private async merge(): Promise<void> {
    const stored = await this.storedValue.read();
    this.openings = { ...stored?.openings, ...this.openings };
    this.seen = { ...stored?.seen, ...this.seen };
  }

  private async write(): Promise<void> {
    await this.merge();
    await this.storedValue.write({ openings: this.openings, seen: this.seen });
  }
}
