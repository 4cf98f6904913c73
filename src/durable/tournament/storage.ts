import { LATER_SETTINGS_DEFAULTS, type TournamentSettings } from "../../api/tournament-options.ts";
import type { Seat } from "../../rules/game/seats.ts";
import {
  type Entrant,
  FIRST_RELEASE_STRUCTURE,
  type Pairing,
  type Tournament,
} from "../../rules/tournament/tournament.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Cursors } from "../base/outbox.ts";
import { Tables } from "../base/tables.ts";
import type { Terms } from "../match/start.ts";
import type { EntryDetails } from "./entry-details.ts";

/** A tournament's identity and options. */
export interface TournamentConfig {
  id: string;
  keyId: string;
  requestHash: string;
  /** The ids of the tournament's matches, and of the players that its roster creates, are derived from this. */
  salt: string;
  conditions: TournamentSettings;
  terms: Terms;
  startsAt: number | null;
  createdAt: number;
}

export type MatchCommand =
  | { type: "make"; legKey: string; a: string; b: string }
  | { type: "stop"; legKey: string; winner: Seat | null; unlessStarted?: true }
  | { type: "eraseRef"; legKey: string; playerId: string };

/** A webhook event in the journal. `about` lists the players whose refs are sent to the organizer. */
export interface TournamentEvent {
  type: string;
  at: number;
  sequence: number;
  about: string[];
  data: Record<string, unknown>;
}

/** The actor's own bookkeeping, which the rules do not see. */
export interface Bookkeeping {
  version: number;
  sequence: number;
  /** Each subscriber gets the events after journal position `from`. */
  subscribers: (Subscriber & { from: number })[];
  cursors: Cursors;
  /** The last position in the journal of each lane. */
  tops: Record<string, number>;
  /** The legs whose matches do not exist yet, each with the journal position of its `make` command. */
  unmade: Record<string, number>;
  /** The players who were disqualified before the start, and so may not enter themselves again. */
  barred: string[];
  /** Rises whenever players are entered, which must be sent to D1. An older release's tournament lacks it. */
  entriesVersion?: number;
  /** Rises whenever the summary or the list of entrants changes. An older release's tournament lacks it. */
  listingVersion?: number;
}

export interface StoredTournament {
  config: TournamentConfig;
  tournament: Tournament;
  details: Map<string, EntryDetails>;
  notes: Bookkeeping;
}

const FORMATS = [
  `CREATE TABLE parts (kind TEXT NOT NULL, key ANY NOT NULL, body TEXT NOT NULL, PRIMARY KEY (kind, key)) STRICT, WITHOUT ROWID;
   CREATE TABLE journal (n INTEGER PRIMARY KEY, lane TEXT NOT NULL, body TEXT NOT NULL);`,
];

/**
 * Stores a tournament. Unlike a match, it is stored as state and not replayed from a log, so that a change to the
 * pairing algorithm cannot rewrite rounds already played. Rows of kind "charter" hold the config, and "papers" the
 * entry details.
 */
export class TournamentStorage {
  private readonly tables: Tables;

  constructor(storage: DurableObjectStorage) {
    this.tables = new Tables(storage, FORMATS);
  }

  load(): StoredTournament | null {
    const [config] = this.all<TournamentConfig>("charter");
    const [head] = this.all<{ notes: Bookkeeping } & Omit<Tournament, "entrants" | "pairings">>("head");
    if (!config || !head) return null;
    const { notes, ...rest } = head;
    const structure = { ...FIRST_RELEASE_STRUCTURE, ...rest.structure };
    const tournament = {
      ...rest,
      structure,
      entrants: this.all<Entrant>("entrants"),
      pairings: this.all<Pairing>("pairings"),
    };
    // The first spread keeps the stored order of the fields, so that a view is the same bytes after a reload.
    const conditions = { ...config.conditions, ...LATER_SETTINGS_DEFAULTS, ...config.conditions };
    return {
      config: { ...config, conditions },
      tournament,
      details: new Map(this.all<[string, EntryDetails]>("papers")),
      notes,
    };
  }

  /**
   * Writes the changes and the new journal entries in one transaction. Returns `after` with the new journal positions.
   */
  save(
    before: StoredTournament | null,
    after: StoredTournament,
    journal: [lane: string, MatchCommand | TournamentEvent][] = [],
  ): StoredTournament {
    return this.tables.transaction(() => {
      if (before?.config !== after.config) this.put("charter", 0, after.config);
      for (const kind of ["entrants", "pairings"] as const)
        this.putList(kind, before?.tournament[kind] ?? [], after.tournament[kind]);
      if (before?.details !== after.details) this.putDetails(before?.details ?? new Map(), after.details);
      const tops = { ...after.notes.tops };
      const unmade = { ...after.notes.unmade };
      let n = lastJournalPosition(after.notes);
      for (const [lane, line] of journal) {
        tops[lane] = ++n;
        if ("legKey" in line && line.type === "make") unmade[line.legKey] = n;
        this.tables.write("INSERT INTO journal VALUES (?, ?, ?)", n, lane, JSON.stringify(line));
      }
      const notes = { ...after.notes, tops, unmade };
      this.put("head", 0, { ...after.tournament, entrants: undefined, pairings: undefined, notes });
      return { ...after, notes };
    });
  }

  drop(): Promise<void> {
    return this.tables.drop();
  }

  lines<Line>(lane: string, after: number, count: number): { n: number; line: Line }[] {
    const query = "SELECT n, body FROM journal WHERE n > ? AND lane = ? ORDER BY n LIMIT ?";
    return this.tables
      .query<{ n: number; body: string }>(query, after, lane, count)
      .map(({ n, body }) => ({ n, line: JSON.parse(body) }));
  }

  /** Every leg for which a match has been ordered. */
  legKeys(): string[] {
    const query = "SELECT DISTINCT body ->> 'legKey' AS legKey FROM journal WHERE legKey IS NOT NULL";
    return this.tables.query<{ legKey: string }>(query).map(({ legKey }) => legKey);
  }

  /** Every leg that this player was given, including those that a ruling has undone. */
  legKeysOf(playerId: string): string[] {
    const query = `SELECT body ->> 'legKey' AS legKey FROM journal
      WHERE body ->> 'type' = 'make' AND ? IN (body ->> 'a', body ->> 'b')`;
    return this.tables.query<{ legKey: string }>(query, playerId).map(({ legKey }) => legKey);
  }

  /** The ids of the matches that came from a backup with this tournament. */
  restoredMatchIds(): [legKey: string, matchId: string][] {
    return this.all("matchIds");
  }

  saveRestoredMatchIds(pairs: [legKey: string, matchId: string][]): void {
    for (const pair of pairs) this.put("matchIds", pair[0], pair);
  }

  private all<T>(kind: string): T[] {
    return this.tables
      .query<{ body: string }>("SELECT body FROM parts WHERE kind = ? ORDER BY key", kind)
      .map(({ body }) => JSON.parse(body));
  }

  private put(kind: string, key: string | number, value: unknown): void {
    this.tables.write("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", kind, key, JSON.stringify(value));
  }

  private putList(kind: string, before: unknown[], after: unknown[]): void {
    for (const [i, item] of after.entries()) if (item !== before[i]) this.put(kind, i, item);
    if (after.length < before.length)
      this.tables.write("DELETE FROM parts WHERE kind = ? AND key >= ?", kind, after.length);
  }

  private putDetails(before: Map<string, EntryDetails>, after: Map<string, EntryDetails>): void {
    for (const entry of after) if (entry[1] !== before.get(entry[0])) this.put("papers", entry[0], entry);
    for (const id of before.keys())
      if (!after.has(id)) this.tables.write("DELETE FROM parts WHERE kind = 'papers' AND key = ?", id);
  }
}

export function lastJournalPosition({ tops }: Bookkeeping): number {
  return Math.max(0, ...Object.values(tops));
}
