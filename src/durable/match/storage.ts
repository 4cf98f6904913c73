import { Buffer } from "node:buffer";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Json } from "../../api/json.ts";
import type { Card } from "../../api/players.ts";
import type { Bot } from "../../rules/bots/context.ts";
import type { BySeat } from "../../rules/game/seats.ts";
import type { Entry, Setup } from "../../rules/referee/match.ts";
import type { RecordedStep } from "../../rules/referee/recorded-game.ts";
import type { Transcript } from "../../rules/referee/transcript.ts";
import type { Region } from "../../rules/regions.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Cursors } from "../base/outbox.ts";
import { hasTable } from "../base/tables.ts";
import type { FinalRecord } from "./final-record.ts";

/** Format 1 held only the referee's entries. Format 2 adds the steps, the final record and the signed transcript. */
const FORMAT = 2;
/** Writes and deletes are billed by the row, so records share one until it fills a database page. */
const ROW_CHARACTERS = 3500;

/** Where a match belongs on this server. The referee does not use it. */
export interface MatchContext {
  region: Region;
  bracket?: string;
  bot?: Bot;
  leg?: {
    tournamentId: string;
    key: string;
    /** The organizer's key. Only its webhooks are sent the refs. */
    keyId: string;
    refs: Record<string, string>;
    /** The loadouts given at entry. */
    entered: BySeat<unknown>;
    locked: boolean;
    normalized: boolean;
  };
}

/** What is fixed when a match is made. */
export interface MatchHeader {
  setup: Setup;
  fixture: MatchContext;
  /** Of the request that made the match, to tell a repeat from a reused Idempotency-Key. */
  requestHash: string | null;
}

/** The one row that is rewritten. */
export interface Notes {
  /** Kept only while the match runs, so that a move needs no D1 query and a deleted account leaves no name. */
  cards: Card[];
  subscribers: Subscriber[];
  cursors: Cursors;
}

/** What one write adds to the log. */
export interface Additions {
  entries: Entry[];
  steps: RecordedStep[];
  final?: FinalRecord;
}

export interface StoredMatch extends MatchHeader, Additions {
  notes: Notes;
}

type Packed = { type: "final" | "transcript"; packed: string };
type LogRecord = Entry | ({ type: "step" } & RecordedStep) | Packed;

// A long match's transcript is over the platform's 2 MB for a row unless it is compressed.
const pack = (json: string) => deflateRawSync(json).toString("base64");
const unpack = ({ packed }: Packed) => inflateRawSync(Buffer.from(packed, "base64")).toString();

function recordsOf({ entries, steps, final }: Additions): LogRecord[] {
  return [
    ...entries,
    ...steps.map((step) => ({ type: "step" as const, ...step })),
    ...(final ? [{ type: "final" as const, packed: pack(JSON.stringify(final)) }] : []),
  ];
}

/** A match on disk. Row 0 has the notes, row 1 the header and the first records, and later rows the other records. */
export class MatchStorage {
  private format = FORMAT;
  private signed: Packed | undefined;

  constructor(private readonly storage: DurableObjectStorage) {}

  /** Whether the log has only the referee's entries, and so cannot be read without its game. */
  get isFormat1(): boolean {
    return this.format === 1;
  }

  load(): StoredMatch | null {
    const { sql } = this.storage;
    if (!hasTable(sql, "log")) return null;
    const rows = sql.exec<{ body: string }>("SELECT body FROM log ORDER BY n").toArray();
    const [notes, { format, entries: first, ...header }, ...later] = rows.map(({ body }, n) =>
      JSON.parse(n < 2 ? body : `[${body}]`),
    );
    if (format > FORMAT) throw new Error(`This match is stored in format ${format}, which needs a newer Tiltyard`);
    this.format = format;
    const stored: StoredMatch = { ...header, notes, entries: [], steps: [] };
    for (const record of [first, ...later].flat() as LogRecord[]) {
      if (record.type === "step") stored.steps.push(record);
      else if (!("packed" in record)) stored.entries.push(record);
      else if (record.type === "final") stored.final = JSON.parse(unpack(record));
      else this.signed = record;
    }
    return stored;
  }

  create({ notes, setup, fixture, requestHash, ...additions }: StoredMatch): void {
    const first = { format: FORMAT, setup, fixture, requestHash, entries: recordsOf(additions) };
    const { sql } = this.storage;
    this.storage.transactionSync(() => {
      sql.exec("CREATE TABLE log (n INTEGER PRIMARY KEY, body TEXT NOT NULL)");
      sql.exec("INSERT INTO log VALUES (0, ?), (1, ?)", JSON.stringify(notes), JSON.stringify(first));
    });
    [this.format, this.signed] = [FORMAT, undefined];
  }

  /** All or nothing. */
  append(additions: Additions, notes?: Notes): void {
    const records = recordsOf(additions);
    if (!notes && this.format === FORMAT) {
      this.appendRecords(records);
      return;
    }
    this.storage.transactionSync(() => {
      this.appendRecords(records);
      if (notes) this.saveNotes(notes);
      if (this.isFormat1)
        this.storage.sql.exec(`UPDATE log SET body = json_set(body, '$.format', ${FORMAT}) WHERE n = 1`);
    });
    this.format = FORMAT;
  }

  saveNotes(notes: Notes): void {
    this.storage.sql.exec("UPDATE log SET body = ? WHERE n = 0", JSON.stringify(notes));
  }

  transcript(): Json<Transcript> | undefined {
    return this.signed && (unpack(this.signed) as Json<Transcript>);
  }

  saveTranscript(json: Json<Transcript>): void {
    const record = { type: "transcript" as const, packed: pack(json) };
    this.appendRecords([record]);
    this.signed = record;
  }

  private appendRecords(records: LogRecord[]): void {
    const text = JSON.stringify(records).slice(1, -1);
    const { sql } = this.storage;
    const { rowsWritten } = sql.exec(
      `UPDATE log SET body = body || ',' || ? WHERE n = (SELECT max(n) FROM log) AND n > 1 AND length(body) < ${ROW_CHARACTERS}`,
      text,
    );
    if (rowsWritten === 0) sql.exec("INSERT INTO log (body) VALUES (?)", text);
  }
}
