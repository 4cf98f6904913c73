import type { Card } from "../../api/players.ts";
import type { Bot } from "../../rules/bots/context.ts";
import type { BySeat } from "../../rules/game/seats.ts";
import type { Bracket } from "../../rules/ladder/brackets.ts";
import type { Entry, Setup } from "../../rules/referee/match.ts";
import type { Region } from "../../rules/regions.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Cursors } from "../base/outbox.ts";
import { hasTable } from "../base/tables.ts";

const FORMAT = 1;
/** Deleting is billed by the row, so entries share one until it fills a page. */
const ROW_CHARACTERS = 3500;

/** Where a match belongs on this server. The referee has no use for it. */
export interface MatchContext {
  region: Region;
  bracket?: Bracket;
  bot?: Bot;
  leg?: {
    tournamentId: string;
    key: string;
    /** The organizer's, who alone is told the refs. */
    keyId: string;
    refs: Record<string, string>;
    /** The loadouts given at entry. */
    entered: BySeat<unknown>;
    locked: boolean;
    normalized: boolean;
  };
}

export interface MatchHeader {
  setup: Setup;
  fixture: MatchContext;
  /** Of the request that made the match, to tell a repeat from a reused Idempotency-Key. */
  requestHash: string | null;
}

/** The one row that changes. */
export interface Notes {
  /** Kept only while the match runs, so that a move needs no D1 and a deleted account leaves no name. */
  cards: Card[];
  subscribers: Subscriber[];
  cursors: Cursors;
}

export interface StoredMatch extends MatchHeader {
  notes: Notes;
  entries: Entry[];
}

/** A match on disk. Row 0 is the notes, row 1 the founding with its first entries, and the later rows the rest. */
export class MatchStorage {
  constructor(private readonly sql: SqlStorage) {}

  load(): StoredMatch | null {
    if (!hasTable(this.sql, "log")) return null;
    const rows = this.sql.exec<{ body: string }>("SELECT body FROM log ORDER BY n").toArray();
    const [notes, { format, entries, ...founding }, ...later] = rows.map(({ body }, n) =>
      JSON.parse(n < 2 ? body : `[${body}]`),
    );
    if (format !== FORMAT) throw new Error(`This match is stored in format ${format}, which needs a newer Tiltyard`);
    return { ...founding, notes, entries: [...entries, ...later.flat()] };
  }

  create({ notes, ...first }: StoredMatch): void {
    this.sql.exec("CREATE TABLE log (n INTEGER PRIMARY KEY, body TEXT NOT NULL)");
    this.sql.exec(
      "INSERT INTO log VALUES (0, ?), (1, ?)",
      JSON.stringify(notes),
      JSON.stringify({ format: FORMAT, ...first }),
    );
  }

  append(entries: Entry[]): void {
    const text = JSON.stringify(entries).slice(1, -1);
    const { rowsWritten } = this.sql.exec(
      `UPDATE log SET body = body || ',' || ? WHERE n = (SELECT max(n) FROM log) AND n > 1 AND length(body) < ${ROW_CHARACTERS}`,
      text,
    );
    if (rowsWritten === 0) this.sql.exec("INSERT INTO log (body) VALUES (?)", text);
  }

  note(notes: Notes): void {
    this.sql.exec("UPDATE log SET body = ? WHERE n = 0", JSON.stringify(notes));
  }
}
