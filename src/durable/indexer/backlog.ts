import type { IndexEntry } from "../../store/player-index.ts";
import { Tables } from "../base/tables.ts";

/** At one batch a second, this lasts over a day. When the backlog is full, callers keep their entries and retry. */
const MAX_BATCHES = 100_000;
/** These limit the memory and time that one call to `oldest` takes. */
const MAX_READ = { batches: 400, entries: 50_000 };

const FORMATS = ["CREATE TABLE backlog (n INTEGER PRIMARY KEY, body TEXT NOT NULL)"];

/** Entries with the same key write the same rows of D1. */
function keyOf({ playerId, account, ratings }: IndexEntry): string {
  return [playerId, account ? "account" : "", ...Object.keys(ratings)].join(" ");
}

/** Batches of entries that an indexer has accepted and not yet written to D1. They are numbered in order. */
export class Backlog {
  private readonly tables: Tables;

  constructor(storage: DurableObjectStorage) {
    this.tables = new Tables(storage, FORMATS);
  }

  /** The numbers of the first and last batch. Null if there are none. */
  get range(): { first: number; last: number } | null {
    const [row] = this.tables.query<{ first: number; last: number }>(
      "SELECT (SELECT min(n) FROM backlog) AS first, (SELECT max(n) FROM backlog) AS last",
    );
    return row?.first ? row : null;
  }

  add(entries: IndexEntry[]): void {
    const { first = 0, last = 0 } = this.range ?? {};
    if (last - first >= MAX_BATCHES) throw new Error("The backlog for D1 is full");
    this.tables.write("INSERT INTO backlog (body) VALUES (?)", JSON.stringify(entries));
  }

  /** Merges the oldest batches, up to number `upTo`, and leaves out each entry that a newer one replaces. */
  oldest(): { entries: IndexEntry[]; upTo: number } {
    const newest = new Map<string, IndexEntry>();
    let upTo = 0;
    for (let read = 0; read < MAX_READ.batches && newest.size < MAX_READ.entries; read++) {
      const [batch] = this.tables.query<{ n: number; body: string }>(
        "SELECT n, body FROM backlog WHERE n > ? ORDER BY n LIMIT 1",
        upTo,
      );
      if (!batch) break;
      upTo = batch.n;
      for (const entry of JSON.parse(batch.body) as IndexEntry[]) {
        const key = keyOf(entry);
        if (entry.version > (newest.get(key)?.version ?? -1)) newest.set(key, entry);
      }
    }
    return { entries: [...newest.values()], upTo };
  }

  deleteUpTo(n: number): void {
    this.tables.write("DELETE FROM backlog WHERE n <= ?", n);
  }
}
