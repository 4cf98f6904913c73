// An object's part in a backup and in a restore.
import type { ExportedObject } from "../../api/backup.ts";
import { accept, invalidField, type Outcome, refuse } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import type { Restore } from "../../store/restores.ts";
import { type BackupHooks, dumpTables, hasData, loadTables } from "./dump.ts";

export type ObjectExport = Omit<ExportedObject, "name">;
/** `kept` means that the object has data of its own, which was left alone. */
export type ImportResult = Outcome<"restored" | "kept">;

/** The key under which a restored object has its backup's id, so that a repeat can tell that data from any other. */
const RESTORED_FROM = "restoredFrom";
/** A link is a kind and an id, in quotes. */
const LINK_CHARACTERS = 80;

export function exportObject(
  storage: DurableObjectStorage,
  env: Env,
  hooks: BackupHooks | undefined,
  maxCharacters: number,
): ObjectExport {
  if (!hasData(storage.sql)) return { dump: null, links: [] };
  const { links = [], region = null, extra } = hooks?.describe(storage, env) ?? {};
  const chunks = links.length * LINK_CHARACTERS <= maxCharacters && dumpTables(storage.sql, extra, maxCharacters);
  if (chunks) return { dump: { region, chunks }, links };
  return { dump: null, links: [], failure: `It is larger than ${maxCharacters} bytes, even when compressed.` };
}

export function restoredFrom(storage: DurableObjectStorage): string | undefined {
  return storage.kv.get<string>(RESTORED_FROM);
}

/** An object reads its storage only when it starts. So a load ends by resetting it, and the call then throws. */
export async function importObject(
  ctx: DurableObjectState,
  env: Env,
  hooks: BackupHooks | undefined,
  { backupId, takenAt }: Restore,
  chunks: string[],
): Promise<ImportResult> {
  const { storage } = ctx;
  if (hasData(storage.sql)) return accept(restoredFrom(storage) === backupId ? "restored" : "kept");
  try {
    storage.transactionSync(() => {
      const extra = loadTables(storage.sql, chunks);
      hooks?.afterLoad?.(storage, env, { takenAt, extra });
      storage.kv.put(RESTORED_FROM, backupId);
    });
  } catch (error) {
    return refuse(invalidField("dump", `Cannot be loaded: ${error}`));
  }
  await ctx.blockConcurrencyWhile(async () => {
    await storage.sync();
    ctx.abort("Restarting with the restored data");
  });
  return accept("restored");
}
