import type { Habits } from "../../rules/bots/habits.ts";
import type { Region } from "../../rules/regions.ts";
import { Tables } from "../base/tables.ts";

export type Role = "seated" | "invited";
export type Seating = { matchId: string; region: Region; role: Role };
export type ActiveMatch = Seating & { at: number };

export interface LadderMeeting {
  matchId: string;
  opponent: string;
  rated: boolean;
  at: number;
}

export interface PlayerData {
  /** Unfinished ones and invitations. These three lists have the newest first. */
  matches: ActiveMatch[];
  /** Ladder matches. */
  meetings: LadderMeeting[];
  ticketIds: string[];
  /** By game, oldest first. */
  habits: Record<string, [matchId: string, habits: Habits][]>;
  /** Bot matches on the latest day that had any. */
  practice: { day: number; matches: number };
}

const FORMATS = ["CREATE TABLE ledger (one INTEGER PRIMARY KEY, body TEXT NOT NULL)"];
const BLANK: PlayerData = { matches: [], meetings: [], ticketIds: [], habits: {}, practice: { day: 0, matches: 0 } };
/** Far above the quotas, which tournaments pass over. It keeps the row under the platform's 2 MB. */
const LONGEST_LIST = 1000;

/** All that is known of a player, in one row: writes are billed by the row, and so are deletes. */
export class PlayerStorage {
  data: PlayerData;
  private readonly tables: Tables;

  constructor(storage: DurableObjectStorage) {
    this.tables = new Tables(storage, FORMATS);
    const [row] = this.tables.query<{ body: string }>("SELECT body FROM ledger");
    this.data = row ? (JSON.parse(row.body) as PlayerData) : BLANK;
  }

  get isBlank(): boolean {
    return this.data === BLANK;
  }

  write(change: Partial<PlayerData>): void {
    const { matches, meetings, ...rest } = { ...this.data, ...change };
    const entries = { ...rest, matches: matches.slice(0, LONGEST_LIST), meetings: meetings.slice(0, LONGEST_LIST) };
    this.tables.write("INSERT OR REPLACE INTO ledger VALUES (1, ?)", JSON.stringify(entries));
    this.data = entries;
  }

  erase(): Promise<void> {
    this.data = BLANK;
    return this.tables.drop();
  }
}
