// A backup file has one JSON value on each line: a header, then pages of rows and objects, and last a checksum.
import { createHash } from "node:crypto";
import {
  closeSync,
  createReadStream,
  existsSync,
  fsyncSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createInterface } from "node:readline";
import { BACKUP_FORMAT, type Backup, type NamedDump, type Rows } from "../../client/backups.ts";
import { EXIT, Failure, messageOf } from "../failure.ts";

export type Entry = ({ table: string } & Rows) | NamedDump;

interface Trailer {
  sha256: string;
  /** The names of the objects that could not be read. */
  leftOut: string[];
}

const HEADER_START = '{"tiltyardBackup":';
const TRAILER_START = '{"end":';

/** Writes under another name until it is finished, so that a backup which was cut short never looks like a whole one. */
export class BackupWriter {
  private readonly draft: string;
  private readonly descriptor: number;
  private readonly hash = createHash("sha256");

  constructor(private readonly file: string) {
    if (existsSync(file)) throw new Failure(`${file} exists. Choose another name, or delete it.`, EXIT.usage);
    this.draft = `${file}.${process.pid}.partial`;
    try {
      this.descriptor = openSync(this.draft, "wx", 0o600);
    } catch (error) {
      throw new Failure(`Cannot write ${file}: ${messageOf(error)}`, EXIT.usage);
    }
  }

  write(value: { tiltyardBackup: Backup } | Entry | { end: Trailer }): void {
    // Some readers, and some versions of Node, end a line at these two characters.
    const line = JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
    this.hash.update(line);
    writeFileSync(this.descriptor, `${line}\n`);
  }

  finish(leftOut: string[]): void {
    this.write({ end: { sha256: this.hash.copy().digest("hex"), leftOut } });
    fsyncSync(this.descriptor);
    closeSync(this.descriptor);
    renameSync(this.draft, this.file);
  }

  discard(): void {
    rmSync(this.draft, { force: true });
  }
}

/** Files that are easily taken for a backup, by how they begin when read as Latin-1. */
const MISTAKES: [start: RegExp, cause: string][] = [
  [/^$/, "is empty"],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the bytes that begin gzip and zip files
  [/^(\x1f\x8b|PK\x03\x04)/, "is compressed. Unpack it first"],
  [/^(\xff\xfe|\xfe\xff)/, "was saved as UTF-16. Use the original, or convert it to UTF-8"],
  [/^(PRAGMA|CREATE TABLE)/, 'is an export of D1. Import it with "wrangler d1 execute", and run "tiltyard rebuild"'],
];

/** Looks at the first bytes alone, since another kind of file may be one huge line. */
function checkStart(file: string): void {
  const bytes = Buffer.alloc(64);
  let start: string;
  try {
    const descriptor = openSync(file, "r");
    start = bytes.toString("latin1", 0, readSync(descriptor, bytes));
    closeSync(descriptor);
  } catch (error) {
    throw new Failure(`Cannot read ${file}: ${messageOf(error)}`, EXIT.usage);
  }
  if (start.replace(/^\xef\xbb\xbf/, "").startsWith(HEADER_START)) return;
  const cause = MISTAKES.find(([pattern]) => pattern.test(start))?.[1] ?? 'was not made by "tiltyard backup"';
  throw new Failure(`${file} ${cause}.`, EXIT.usage);
}

/** Line ends, blank lines and a byte order mark make no difference. */
async function* linesOf(file: string): AsyncGenerator<string> {
  for await (const line of createInterface({ input: createReadStream(file) })) if (line.trim()) yield line.trim();
}

function parsed(line: string): { tiltyardBackup?: Backup; end?: Trailer } {
  try {
    return JSON.parse(line);
  } catch {
    return {};
  }
}

/** Reads the whole file, and throws unless it is a complete and unchanged backup that this version can read. */
export async function checkBackup(file: string): Promise<{ backup: Backup; leftOut: string[] }> {
  checkStart(file);
  const refusal = (cause: string) => new Failure(`${file} ${cause}. Nothing was restored.`, EXIT.usage);
  const hash = createHash("sha256");
  let backup: Backup | undefined;
  let last: string | undefined;
  for await (const line of linesOf(file)) {
    if (last === undefined) backup = parsed(line).tiltyardBackup;
    else hash.update(last);
    if (backup && backup.format > BACKUP_FORMAT)
      throw refusal(`is from a newer Tiltyard (${backup.version}), in format ${backup.format}. Upgrade this one`);
    last = line;
  }
  const { end } = parsed(last ?? "");
  if (!end) throw refusal("is cut short: it does not end with its checksum");
  if (!backup || end.sha256 !== hash.digest("hex")) throw refusal("is damaged or was edited: its checksum is wrong");
  return { backup, leftOut: end.leftOut };
}

/** For a file that has passed `checkBackup`. */
export async function* entriesOf(file: string): AsyncGenerator<Entry> {
  for await (const line of linesOf(file)) {
    if (!line.startsWith(HEADER_START) && !line.startsWith(TRAILER_START)) yield JSON.parse(line);
  }
}
