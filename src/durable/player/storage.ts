import type { Habits } from "../../rules/bots/habits.ts";
import type { NoShow } from "../../rules/ladder/conduct.ts";
import type { PlayerRating } from "../../rules/ladder/rating.ts";
import type { Region } from "../../rules/regions.ts";
import type { Account } from "../../store/players.ts";
import type { Owner, Subscriber } from "../../store/webhooks.ts";
import type { Cursors } from "../base/outbox.ts";
import { Tables } from "../base/tables.ts";
import type { StoredFeed } from "./feed-log.ts";
import { GRANTS_TABLE, GrantLedger } from "./grant-ledger.ts";
import { HISTORY_TABLE, History } from "./history.ts";
import { NO_PUSH, type PushState } from "./push.ts";
import { type MatchResult, withResult } from "./results.ts";
import type { StoredTicket } from "./tickets.ts";

export type Role = "seated" | "invited";

/** A player is entered just before the match is written. After this long, that write is not coming. */
export const ORPHAN_MS = 60_000;

export interface ActiveMatch {
  matchId: string;
  /** A location hint, in case this player is the first to call the match. */
  region: Region;
  role: Role;
  at: number;
  /** The position of the match's latest notice that the feed has. */
  notified?: number;
  /** A ladder match in which, when it was last asked, the player had not moved. */
  unmoved?: true;
  /** For an invitation: the player or key that sent it. */
  from?: Owner;
}

export interface StoredBlock {
  playerId: string;
  at: number;
}

/** A deletion, which the outbox carries out. */
export interface Erasure {
  at: number;
  /** The endpoints that have yet to hear of it. Missing until they have been looked up. */
  subscribers?: Subscriber[];
}

export interface LadderMeeting {
  matchId: string;
  opponent: string;
  rated: boolean;
  at: number;
}

export interface PlayerData {
  /** Null until it has been read from D1. */
  account: Account | null;
  /** The hashes of refresh tokens. This list and the next three have the newest first. */
  signIns: string[];
  /** Unfinished ones and invitations. */
  matches: ActiveMatch[];
  /** The last day's ladder matches. */
  meetings: LadderMeeting[];
  tickets: StoredTicket[];
  /** Format 1 kept tickets in lobbies, and only their ids here. */
  ticketIds: string[];
  /** The roster's sign-in link that was last used or replaced. */
  link: { nonce: string; used: boolean } | null;
  /** By `ratingKey`: the bracket and the season. */
  ratings: Record<string, PlayerRating>;
  /** Recent ones in ladder matches, newest first. */
  noShows: NoShow[];
  /** How many rated matches ended before the player had moved. */
  neverMoved: number;
  /** By game, oldest first. */
  habits: Record<string, [matchId: string, habits: Habits][]>;
  /** Bot matches on the latest day that had any. */
  practice: { day: number; matches: number };
  /** Null until the player first asks for it, so that one who never does costs no writes. */
  feed: StoredFeed | null;
  push: PushState;
  /** They have signed in with an ID token, and so are not a guest. */
  hasIdentity: boolean;
  /** The ids of the items that they own, sorted. */
  items: string[];
  /** Newest first. */
  blocks: StoredBlock[];
  /** Rises with each ban or change of blocks, which waiting challenges must hear of. */
  challengesVersion: number;
  erasure: Erasure | null;
  /** Rises with each change that the index must hear of. It follows the clock, so it also rises across a restore. */
  version: number;
  /** The version at which the account last changed, and how far the index has been told. */
  accountVersion: number;
  cursors: Cursors;
  /** When the latest result that this includes ended. */
  resultsUpTo: number;
}

const FORMATS = [
  "CREATE TABLE ledger (one INTEGER PRIMARY KEY, body TEXT NOT NULL)",
  `${HISTORY_TABLE}; CREATE TABLE requests (name TEXT PRIMARY KEY, matchId TEXT NOT NULL) WITHOUT ROWID`,
  GRANTS_TABLE,
];

export const BLANK: PlayerData = {
  account: null,
  signIns: [],
  matches: [],
  meetings: [],
  tickets: [],
  ticketIds: [],
  link: null,
  ratings: {},
  noShows: [],
  neverMoved: 0,
  habits: {},
  practice: { day: 0, matches: 0 },
  feed: null,
  push: NO_PUSH,
  hasIdentity: false,
  items: [],
  blocks: [],
  challengesVersion: 0,
  erasure: null,
  version: 0,
  accountVersion: 0,
  cursors: {},
  resultsUpTo: 0,
};
/** Far above the quotas, which tournaments ignore. It keeps the row under the platform's 2 MB. */
const LONGEST_LIST = 1000;

/** A player on disk. All but their history and grants is in one row, because writes are billed by the row. */
export class PlayerStorage {
  data: PlayerData;
  readonly history: History;
  readonly grants: GrantLedger;
  private readonly tables: Tables;

  constructor(storage: DurableObjectStorage) {
    this.tables = new Tables(storage, FORMATS);
    this.history = new History(this.tables);
    this.grants = new GrantLedger(this.tables);
    const [row] = this.tables.query<{ body: string }>("SELECT body FROM ledger");
    const saved: PlayerData = { ...BLANK, ...JSON.parse(row?.body ?? "{}") };
    this.data = this.history.after(saved.resultsUpTo).reduce(withResult, saved);
  }

  /** Saves a change, and anything that `alongside` writes, all or nothing. */
  write(change: Partial<PlayerData>, alongside?: () => void): void {
    const { matches, meetings, ...rest } = { ...this.data, ...change };
    const data = { ...rest, matches: matches.slice(0, LONGEST_LIST), meetings: meetings.slice(0, LONGEST_LIST) };
    const save = () => this.tables.write("INSERT OR REPLACE INTO ledger VALUES (1, ?)", JSON.stringify(data));
    if (alongside) this.tables.transaction(() => [alongside(), save()]);
    else save();
    this.data = data;
  }

  /** A result that is the latest so far needs only its own row, since loading applies any that the main row lacks. */
  addResult(result: MatchResult): void {
    const data = withResult(this.data, result);
    if (result.endedAt <= this.data.resultsUpTo) {
      this.write(data, () => this.history.add(result));
      return;
    }
    this.history.add(result);
    this.data = data;
  }

  /** The match that was made for an Idempotency-Key. */
  matchFor(request: string): string | undefined {
    return this.tables.query<{ matchId: string }>("SELECT matchId FROM requests WHERE name = ?", request)[0]?.matchId;
  }

  addRequest(request: string, matchId: string): void {
    this.tables.write("INSERT OR IGNORE INTO requests VALUES (?, ?)", request, matchId);
  }

  eraseHistory(): void {
    this.tables.write("DELETE FROM history; DELETE FROM requests; DELETE FROM grants");
  }
}
