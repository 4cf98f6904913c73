import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import type { Restore } from "../../store/restores.ts";
import { Alarm } from "./alarm.ts";
import { exportObject, type ImportResult, importObject, type ObjectExport, restoredFrom } from "./backup.ts";
import type { BackupHooks } from "./dump.ts";
import { closeQuietly } from "./sockets.ts";

const ALARM_RETRY_MS = 30_000;

/** What every Durable Object here shares: one alarm that survives failures, closing sockets, and backups. */
export abstract class Actor extends DurableObject<Env> {
  protected readonly wakeUp: Alarm = new Alarm(this.ctx);
  protected readonly backupHooks: BackupHooks | undefined;

  /** Does whatever is due, and sets the alarm for the rest. It may be called early, late or twice. */
  protected abstract onAlarm(): void | Promise<void>;

  override async alarm(): Promise<void> {
    this.wakeUp.fired();
    try {
      await this.onAlarm();
    } catch (error) {
      // The platform gives up after six retries, so the retry is set here.
      logFailure("error", "alarm", { objectId: this.ctx.id.toString() }, error);
      this.wakeUp.fireBy(Date.now() + ALARM_RETRY_MS);
    }
  }

  /** The client's close hangs unless the object closes its side too. */
  override webSocketClose(socket: WebSocket): void {
    closeQuietly(socket);
  }

  // For the operator's backup, restore and rebuild.

  exportData(maxCharacters: number): ObjectExport {
    return exportObject(this.ctx.storage, this.env, this.backupHooks, maxCharacters);
  }

  /** The ids of the objects of one kind that this one refers to. The object must have data. */
  linkedIds(kind: string): string[] {
    const links = this.backupHooks?.describe(this.ctx.storage, this.env).links ?? [];
    return links.flatMap((link) => (link.startsWith(`${kind}:`) ? [link.slice(kind.length + 1)] : []));
  }

  /** If it throws, `importedFrom` says whether the data was loaded. */
  importData(restore: Restore, chunks: string[]): Promise<ImportResult> {
    return importObject(this.ctx, this.env, this.backupHooks, restore, chunks);
  }

  importedFrom(): string | undefined {
    return restoredFrom(this.ctx.storage);
  }

  resumeAfterImport(): Promise<void> {
    return this.alarm();
  }
}
