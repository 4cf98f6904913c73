// Copies an object's SQL tables out and in, whatever its class. Each is one synchronous step, so that a dump shows one
// moment and a load is all or nothing.
import { Buffer } from "node:buffer";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Env } from "../../platform/env.ts";
import type { Region } from "../../rules/regions.ts";

/** What a backup needs to know of one class of object, beyond its tables. */
export interface BackupHooks {
  /** `links` are the names of the objects that this one refers to. Objects cannot be listed, so a backup follows these. */
  describe(storage: DurableObjectStorage, env: Env): { links: string[]; region?: Region | null; extra?: unknown };
  /** Runs in the transaction that loads the tables. `extra` is what `describe` gave. */
  afterLoad?(storage: DurableObjectStorage, env: Env, backup: { takenAt: number; extra: unknown }): void;
}

/** The first chunk. Each of the others is `[table, ...rows]`. */
interface Head {
  schema: string[];
  extra?: unknown;
}

/** A chunk is closed once its JSON passes this size, so that only a little is ever in memory uncompressed. */
const CHUNK_CHARACTERS = 1_000_000;
/** Leaves room for a last row of the platform's 2 MB, however it is escaped. */
const MAX_CHUNK_BYTES = 16 * 1024 * 1024;

const pack = (json: string) => deflateRawSync(json).toString("base64");
const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

function unpack<T>(chunk: string): T {
  return JSON.parse(inflateRawSync(Buffer.from(chunk, "base64"), { maxOutputLength: MAX_CHUNK_BYTES }).toString());
}

/** Tables come before their indexes. Those of SQLite and of the runtime are left out. */
function schemaOf(sql: SqlStorage): { type: string; name: string; sql: string }[] {
  return sql
    .exec<{ type: string; name: string; sql: string }>(
      "SELECT type, name, sql FROM sqlite_master WHERE name NOT GLOB '_*' AND name NOT GLOB 'sqlite_*' ORDER BY type <> 'table'",
    )
    .toArray();
}

export function hasData(sql: SqlStorage): boolean {
  return schemaOf(sql).length > 0;
}

function* chunksOf(sql: SqlStorage, extra: unknown): Generator<string> {
  const schema = schemaOf(sql);
  yield JSON.stringify({ schema: schema.map((each) => each.sql), extra } satisfies Head);
  for (const { name } of schema.filter(({ type }) => type === "table")) {
    let rows = "";
    for (const row of sql.exec(`SELECT * FROM ${quoted(name)}`).raw()) {
      if (row.some((value) => value instanceof ArrayBuffer)) throw new Error(`A dump cannot hold the BLOB in ${name}`);
      rows += `,${JSON.stringify(row)}`;
      if (rows.length < CHUNK_CHARACTERS) continue;
      yield `[${JSON.stringify(name)}${rows}]`;
      rows = "";
    }
    if (rows) yield `[${JSON.stringify(name)}${rows}]`;
  }
}

/** Null if the chunks would have more than `maxCharacters` in all. */
export function dumpTables(sql: SqlStorage, extra: unknown, maxCharacters: number): string[] | null {
  const chunks: string[] = [];
  let characters = 0;
  for (const json of chunksOf(sql, extra)) {
    const chunk = pack(json);
    characters += chunk.length;
    if (characters > maxCharacters) return null;
    chunks.push(chunk);
  }
  return chunks;
}

/** Call it in a transaction, on an object without data. Returns the dump's `extra`, and throws if it is damaged. */
export function loadTables(sql: SqlStorage, [head = "", ...chunks]: string[]): unknown {
  const { schema, extra } = unpack<Head>(head);
  for (const statement of schema) sql.exec(statement);
  for (const chunk of chunks) {
    const [table, ...rows] = unpack<[string, ...SqlStorageValue[][]]>(chunk);
    for (const row of rows) sql.exec(`INSERT INTO ${quoted(table)} VALUES (${row.map(() => "?")})`, ...row);
  }
  return extra;
}
