import type { Habits } from "../../rules/bots/habits.ts";
import type { Region } from "../../rules/regions.ts";
import { Tables } from "../base/tables.ts";

export type Role = "seated" | "invited";
export type Place = { matchId: string; region: Region; role: Role };
export type Engagement = Place & { at: number };

export interface Meeting {
  matchId: string;
  opponent: string;
  rated: boolean;
  at: number;
}

export interface Entries {
  /** Unfinished ones and invitations. These three lists have the newest first. */
  matches: Engagement[];
  /** Ladder matches. */
  meetings: Meeting[];
  ticketIds: string[];
  /** By game, oldest first. */
  habits: Record<string, [matchId: string, habits: Habits][]>;
  /** Bot matches on the latest day that had any. */
  practice: { day: number; matches: number };
}

const FORMATS = ["CREATE TABLE ledger (one INTEGER PRIMARY KEY, body TEXT NOT NULL)"];
const BLANK: Entries = { matches: [], meetings: [], ticketIds: [], habits: {}, practice: { day: 0, matches: 0 } };
/** Far above the quotas, which tournaments pass over. It keeps the row under the platform's 2 MB. */
const LONGEST_LIST = 1000;

/** All that is known of a player, in one row: writes are billed by the row, and so are deletes. */
export class Ledger {
  entries: Entries;
  private readonly tables: Tables;

  constructor(storage: DurableObjectStorage) {
    this.tables = new Tables(storage, FORMATS);
    const [row] = this.tables.query<{ body: string }>("SELECT body FROM ledger");
    this.entries = row ? (JSON.parse(row.body) as Entries) : BLANK;
  }

  get isBlank(): boolean {
    return this.entries === BLANK;
  }

  write(change: Partial<Entries>): void {
    const { matches, meetings, ...rest } = { ...this.entries, ...change };
    const entries = { ...rest, matches: matches.slice(0, LONGEST_LIST), meetings: meetings.slice(0, LONGEST_LIST) };
    this.tables.write("INSERT OR REPLACE INTO ledger VALUES (1, ?)", JSON.stringify(entries));
    this.entries = entries;
  }

  erase(): Promise<void> {
    this.entries = BLANK;
    return this.tables.drop();
  }
}
