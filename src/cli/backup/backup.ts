// `tiltyard backup`. Durable Objects cannot be listed, so it starts from D1's rows and follows each object's links.
import { setTimeout as sleep } from "node:timers/promises";
import { BACKUP_LIMITS, Backups, type ExportedObject } from "../../client/backups.ts";
import { Failure } from "../failure.ts";
import { type Target, withKey } from "../operator-client.ts";
import { interruption } from "../signals.ts";
import { BackupWriter } from "./file.ts";
import { type Kind, kindOf, Tally } from "./tally.ts";

/**
 * A match is copied after its players and its tournament, because it can repeat its result to them after a restore.
 * Webhooks come last, so that they have every event that the other copies count as sent.
 */
const ORDER: Kind[] = ["player", "tournament", "match", "ladders", "webhook", "lane"];
const RETRY_PAUSES_MS = [0, 500, 2000];

/** The names of the objects that are still to be copied. Each is given out once. */
class ObjectQueue {
  private readonly seen = new Set<string>();
  private readonly waiting = new Map(ORDER.map((kind): [Kind, string[]] => [kind, []]));

  add(names: string[]): void {
    for (const name of names) {
      if (!this.seen.has(name)) this.waiting.get(kindOf(name))?.push(name);
      this.seen.add(name);
    }
  }

  /** Empty once all are done. */
  take(): string[] {
    return [...this.waiting.values()].find(({ length }) => length > 0)?.splice(-BACKUP_LIMITS.objectsPerRequest) ?? [];
  }
}

/** An object that is asked for alone may fill the whole reply. The pauses outlast a restart. */
async function retried(server: Backups, first: ExportedObject): Promise<ExportedObject> {
  let object = first;
  for (const ms of RETRY_PAUSES_MS) {
    if (object.failure === undefined) break;
    await sleep(ms);
    [object = first] = await server.exportObjects([first.name]);
  }
  return object;
}

/** Returns the objects that could not be read. */
async function copyAll(server: Backups, writer: BackupWriter, tally: Tally): Promise<ExportedObject[]> {
  const header = await server.describe();
  writer.write({ tiltyardBackup: header });
  const queue = new ObjectQueue();
  queue.add(["ladders:all"]);
  for (const table of header.tables) {
    let cursor: string | undefined;
    do {
      const { columns, rows, links, next } = await server.exportTable(table, cursor);
      if (rows.length > 0) writer.write({ table, columns, rows });
      tally.addRows(rows.length);
      queue.add(links);
      cursor = next ?? undefined;
    } while (cursor);
  }
  const failed: ExportedObject[] = [];
  for (let names = queue.take(); names.length > 0; names = queue.take()) {
    for (const first of await server.exportObjects(names)) {
      const object = await retried(server, first);
      if (object.failure !== undefined) failed.push(object);
      queue.add(object.links);
      if (!object.dump) continue;
      writer.write({ name: object.name, dump: object.dump });
      tally.addObject(object.name);
    }
  }
  return failed;
}

export async function backup(file: string, target: Target): Promise<void> {
  const [writer, tally] = [new BackupWriter(file), new Tally()];
  try {
    const copying = withKey(target, (key) => copyAll(new Backups(target.url, key), writer, tally));
    const failed = await Promise.race([copying, interruption()]);
    if (!failed) throw new Failure("Stopped. No backup was written.");
    writer.finish(failed.map(({ name }) => name));
    console.log(`Backed up ${target.url} to ${file}\n${tally}\nThe file holds secrets, so keep it private.`);
    if (failed.length === 0) return;
    const list = failed.map(({ name, failure }) => `  ${name}: ${failure}`).join("\n");
    throw new Failure(`The backup can be restored, but it lacks these objects, which could not be read:\n${list}`);
  } finally {
    writer.discard();
  }
}
