import { Buffer } from "node:buffer";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Json } from "../../api/json.ts";
import type { Metadata } from "../../api/matches.ts";
import type { Card } from "../../api/players.ts";
import type { Refund } from "../../api/voids.ts";
import type { Bot } from "../../rules/bots/context.ts";
import type { AnySeat, ByAnySeat } from "../../rules/game/seats.ts";
import type { Opponent } from "../../rules/ladder/rating.ts";
import type { Queueing } from "../../rules/ladder/tally.ts";
import type { Draw } from "../../rules/referee/dice.ts";
import type { Entry, Setup } from "../../rules/referee/match.ts";
import type { RecordedStep } from "../../rules/referee/recorded-game.ts";
import type { TeamTranscript } from "../../rules/referee/transcript.ts";
import type { Region } from "../../rules/regions.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Cursors } from "../base/outbox.ts";
import { hasTable } from "../base/tables.ts";
import type { SubscriberLookup } from "../indexer/actor.ts";
import type { FinalRecord } from "./final-record.ts";

const FORMAT = 2;
/** Writes and deletes are billed by the row, so a match stays in one until its records pass this size. */
const TAIL_CHARACTERS = 12_000;

/** Where a match belongs on this server. The referee does not use it. */
export interface MatchContext {
  region: Region;
  bracket?: string;
  /** Missing from a ladder match that was paired in format 1, which counts in the first season. */
  ladder?: { id: string; season: number; carryOver: number; queueing: ByAnySeat<Queueing | undefined> };
  bot?: Bot;
  /** With teams, there may be more than one. */
  otherBots?: Bot[];
  metadata?: Metadata;
  /** Chosen by a key. The players cannot replace these, and need not own their items. */
  fixedLoadouts?: ByAnySeat<unknown>;
  leg?: {
    tournamentId: string;
    key: string;
    /** The organizer's key. Only its webhooks are sent the refs. */
    keyId: string;
    refs: Record<string, string>;
    /** The loadouts given at entry. */
    entered: ByAnySeat<unknown>;
    locked: boolean;
    normalized: boolean;
    spectatorDelaySeconds?: number;
  };
}

export function botsOf({ bot, otherBots = [] }: MatchContext): Bot[] {
  return bot ? [bot, ...otherBots] : [];
}

export function botFields([bot, ...otherBots]: Bot[]): Pick<MatchContext, "bot" | "otherBots"> {
  return { bot, ...(otherBots.length > 0 && { otherBots }) };
}

/** What is fixed when a match is made. */
export interface MatchHeader {
  setup: Setup;
  fixture: MatchContext;
  /** Of the request that made the match, to tell a repeat from a reused Idempotency-Key. */
  requestHash: string | null;
}

/** The data of a `rating.changed` event. */
export interface RatingEvent {
  playerId: string;
  bracket: string;
  season?: number;
  before: number;
  rating: number;
  deviation: number;
}

/** What changes in a match apart from its log. */
export interface Notes {
  /** Kept only while the match runs, so that a move needs no other call and a deleted account leaves no name. */
  cards: Card[];
  /** The owners whose webhooks get the match's events, and the webhooks that have been found so far. */
  lookups?: SubscriberLookup[];
  subscribers: Subscriber[];
  /** For a rated match: each player's rating at pairing. */
  ratings?: Partial<Record<AnySeat, Opponent>>;
  /** Once its players have the result: what it did to their ratings, for webhooks. */
  ratingChanges?: RatingEvent[];
  /** The operator has voided it. `refunds` is set once its players have been told. */
  voided?: { at: number; refunds?: Refund[] };
  /** The tournament ended the match itself, so it is not told. */
  stoppedByTournament?: true;
  cursors: Cursors;
}

/** What one write adds to the log. */
export interface Additions {
  entries: Entry[];
  steps: RecordedStep[];
  draws?: Draw[];
  final?: FinalRecord;
}

export interface StoredMatch extends MatchHeader, Additions {
  notes: Notes;
}

type Packed = { type: "final" | "transcript"; packed: string };
type LogRecord = Entry | ({ type: "step" } & RecordedStep) | { type: "draws"; draws: Draw[] } | Packed;

// A long match's transcript is over the platform's 2 MB for a row unless it is compressed.
const pack = (json: string) => deflateRawSync(json).toString("base64");
const unpack = ({ packed }: Packed) => inflateRawSync(Buffer.from(packed, "base64")).toString();

function recordsOf({ entries, steps, draws = [], final }: Additions): LogRecord[] {
  return [
    ...entries,
    ...steps.map((step) => ({ type: "step" as const, ...step })),
    ...(draws.length > 0 ? [{ type: "draws" as const, draws }] : []),
    ...(final ? [{ type: "final" as const, packed: pack(JSON.stringify(final)) }] : []),
  ];
}

const textOf = (records: LogRecord[]) => JSON.stringify(records).slice(1, -1);

/** Format 1 had the notes in row 0, the header and first entries in row 1, and only the referee's entries after. */
function fromFormat1(notes: Notes, [first = "", ...later]: string[]): Notes & Row0 {
  const { format, entries, ...header } = JSON.parse(first);
  return { ...notes, format, header, tail: [entries, ...later.map((body) => JSON.parse(`[${body}]`))].flat() };
}

interface Row0 {
  format: number;
  header: MatchHeader;
  /** The latest records. */
  tail: LogRecord[];
  blocks?: string[];
}

/**
 * A match on disk. Row 0 has its header, its notes and the latest records of its log, and every write replaces it.
 * When it grows too large its records move to a row of their own.
 */
export class MatchStorage {
  private format = FORMAT;
  /** Row 0's parts, as JSON. */
  private header = "";
  private notes = "";
  private tail = "";
  private signed: Packed | undefined;
  /** Whom the maker of an open challenge has blocked. It is kept only until the match starts. */
  blocks: string[] = [];

  constructor(private readonly storage: DurableObjectStorage) {}

  /** Whether the log has only the referee's entries, and so cannot be read without its game. */
  get isFormat1(): boolean {
    return this.format === 1;
  }

  load(): StoredMatch | null {
    const { sql } = this.storage;
    if (!hasTable(sql, "log")) return null;
    const [first = "", ...later] = sql
      .exec<{ body: string }>("SELECT body FROM log ORDER BY n")
      .toArray()
      .map(({ body }) => body);
    const row0 = JSON.parse(first);
    const {
      format,
      header,
      tail,
      blocks = [],
      ...notes
    } = "format" in row0 ? (row0 as Notes & Row0) : fromFormat1(row0, later.splice(0));
    if (format > FORMAT) throw new Error(`This match is stored in format ${format}, which needs a newer Tiltyard`);
    [this.format, this.header, this.tail] = [format, JSON.stringify(header), textOf(tail)];
    [this.notes, this.blocks] = [JSON.stringify(notes), blocks];
    const draws: Draw[] = [];
    const stored: StoredMatch = { ...header, notes, entries: [], steps: [], draws };
    for (const record of [...later.flatMap((body) => JSON.parse(`[${body}]`) as LogRecord[]), ...tail]) {
      if (record.type === "step") stored.steps.push(record);
      else if (record.type === "draws") draws.push(...record.draws);
      else if (!("packed" in record)) stored.entries.push(record);
      else if (record.type === "final") stored.final = JSON.parse(unpack(record));
      else this.signed = record;
    }
    return stored;
  }

  create({ notes, setup, fixture, requestHash, ...additions }: StoredMatch): void {
    [this.format, this.header, this.tail, this.signed] = [
      FORMAT,
      JSON.stringify({ setup, fixture, requestHash }),
      "",
      undefined,
    ];
    this.storage.transactionSync(() => {
      this.storage.sql.exec("CREATE TABLE log (n INTEGER PRIMARY KEY, body TEXT NOT NULL)");
      this.write(JSON.stringify(notes), recordsOf(additions));
    });
  }

  /** All or nothing. A match in format 1 moves to this format, so `additions` must then have all its steps. */
  save(notes: Notes, additions?: Additions): void {
    if (additions?.final || additions?.steps.length) this.blocks = [];
    this.write(JSON.stringify(notes), additions ? recordsOf(additions) : []);
  }

  saveBlocks(blocks: string[]): void {
    this.blocks = blocks;
    this.write(this.notes, []);
  }

  saveFixture(fixture: MatchContext): void {
    this.header = JSON.stringify({ ...JSON.parse(this.header), fixture });
    this.write(this.notes, []);
  }

  sync(): Promise<void> {
    return this.storage.sync();
  }

  transcript(): Json<TeamTranscript> | undefined {
    return this.signed && (unpack(this.signed) as Json<TeamTranscript>);
  }

  saveTranscript(notes: Notes, json: Json<TeamTranscript>): void {
    const record = { type: "transcript" as const, packed: pack(json) };
    this.write(JSON.stringify(notes), [record]);
    this.signed = record;
  }

  private write(notes: string, records: LogRecord[]): void {
    const { sql } = this.storage;
    const spills = this.tail.length > TAIL_CHARACTERS;
    const tail = [spills ? "" : this.tail, textOf(records)].filter(Boolean).join(",");
    const blocks = this.blocks.length > 0 ? `,"blocks":${JSON.stringify(this.blocks)}` : "";
    const row0 = `${notes.slice(0, -1)}${blocks},"format":${FORMAT},"header":${this.header},"tail":[${tail}]}`;
    const replaceRow0 = () => sql.exec("INSERT OR REPLACE INTO log VALUES (0, ?)", row0);
    if (!spills && !this.isFormat1) replaceRow0();
    else {
      this.storage.transactionSync(() => {
        if (this.isFormat1) sql.exec("DELETE FROM log WHERE n > 0");
        replaceRow0();
        if (spills) sql.exec("INSERT INTO log (body) VALUES (?)", this.tail);
      });
    }
    [this.format, this.notes, this.tail] = [FORMAT, notes, tail];
  }
}
