// `tiltyard restore`. Every step is idempotent, so a second run finishes what the first began.
import { BACKUP_LIMITS, Backups, type NamedDump } from "../../client/backups.ts";
import { Failure, messageOf, printable } from "../failure.ts";
import { type Target, withKey } from "../operator-client.ts";
import { checkBackup, entriesOf } from "./file.ts";
import { Tally } from "./tally.ts";

/** The file's objects, in batches that each fit one request. */
async function* batchesOf(file: string): AsyncGenerator<NamedDump[]> {
  let batch: NamedDump[] = [];
  let characters = 0;
  for await (const entry of entriesOf(file)) {
    if ("table" in entry) continue;
    const size = entry.dump.chunks.reduce((sum, { length }) => sum + length, 0);
    const isFull = batch.length === BACKUP_LIMITS.objectsPerRequest || characters + size > BACKUP_LIMITS.dumpCharacters;
    if (isFull && batch.length > 0) {
      yield batch;
      [batch, characters] = [[], 0];
    }
    batch.push(entry);
    characters += size;
  }
  if (batch.length > 0) yield batch;
}

/**
 * Objects go before rows, because a player's empty object fills itself from D1 when it is called. None is resumed until
 * all are loaded, for the same reason. Returns the names of the objects that kept data of their own.
 */
async function sendAll(server: Backups, id: string, file: string, tally: Tally): Promise<string[]> {
  const kept: string[] = [];
  for await (const batch of batchesOf(file)) {
    const keptNow = await server.restoreObjects(id, batch);
    kept.push(...keptNow);
    for (const { name } of batch) if (!keptNow.includes(name)) tally.addObject(name);
  }
  for await (const entry of entriesOf(file)) {
    if (!("table" in entry)) continue;
    const { table, ...page } = entry;
    await server.restoreRows(id, table, page);
    tally.addRows(page.rows.length);
  }
  console.error("All is loaded. Resuming the objects.");
  for await (const batch of batchesOf(file)) {
    const names = batch.map(({ name }) => name);
    await server.resumeObjects(id, names);
  }
  await server.finishRestore(id);
  return kept;
}

const listOf = (names: string[]) => names.map((name) => `\n  ${name}`).join("");

export async function restore(file: string, options: Target & { check?: true; newSecrets?: true }): Promise<void> {
  const { backup, leftOut } = await checkBackup(file);
  console.log(printable(`${file} is intact. It was taken at ${backup.takenAt} by Tiltyard ${backup.version}.`));
  if (leftOut.length > 0)
    console.error(printable(`It lacks these objects, which could not be read:${listOf(leftOut)}`));
  if (options.check) return;
  await withKey(options, async (key) => {
    const server = new Backups(options.url, key);
    const status = await server.beginRestore(backup, options.newSecrets ?? false);
    if (status === "finished") return console.log(`${options.url} was restored from it before. Nothing was changed.`);
    if (status === "resumed") console.log("Resuming an earlier restore.");
    const tally = new Tally();
    const kept = await sendAll(server, backup.id, file, tally).catch((error) => {
      throw new Failure(`${messageOf(error)}\nThe restore is not finished. Run the same command again to resume it.`);
    });
    console.log(`Restored to ${options.url}\n${tally}`);
    if (kept.length > 0) throw new Failure(`These objects had data of their own, and kept it:${listOf(kept)}`);
  });
}
