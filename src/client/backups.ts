// The operator's routes behind `tiltyard backup`, `restore` and `rebuild`. The package does not export this.
import type {
  Backup,
  ExportedObject,
  NamedDump,
  RebuildRequest,
  Rebuilt,
  RestoreStatus,
  Rows,
  TablePage,
} from "../api/backup.ts";
import { Http, path, type RequestOptions } from "./http.ts";

export { BACKUP_FORMAT, BACKUP_LIMITS } from "../api/backup.ts";
export type { Backup, ExportedObject, NamedDump, Rows };

/** A request may carry 16 MiB over a slow connection. */
const TIMEOUT_MS = 120_000;
const RETRY_FOR_MS = 300_000;
/** Until the server has answered once, a failure more likely means a wrong address than a brief outage. */
const FIRST_RETRY_FOR_MS = 3000;

export class Backups {
  private readonly http: Http;
  private hasAnswered = false;

  constructor(
    url: string,
    private readonly key: string,
  ) {
    this.http = new Http({ url, timeoutMs: TIMEOUT_MS, retryForMs: RETRY_FOR_MS });
  }

  describe(): Promise<Backup> {
    return this.request("GET", "/v1/backup");
  }

  exportTable(table: string, cursor?: string): Promise<TablePage> {
    return this.request("GET", path`/v1/backup/tables/${table}`, { query: { cursor } });
  }

  async exportObjects(names: string[]): Promise<ExportedObject[]> {
    return (await this.post<{ items: ExportedObject[] }>("/v1/backup/objects", { names })).items;
  }

  async beginRestore(backup: Backup, newSecrets: boolean): Promise<RestoreStatus> {
    return (await this.post<{ status: RestoreStatus }>("/v1/restores", { backup, newSecrets })).status;
  }

  /** Returns the names of the objects that kept data of their own. */
  async restoreObjects(id: string, objects: NamedDump[]): Promise<string[]> {
    return (await this.post<{ kept: string[] }>(path`/v1/restores/${id}/objects`, { objects })).kept;
  }

  restoreRows(id: string, table: string, rows: Rows): Promise<void> {
    return this.post(path`/v1/restores/${id}/tables/${table}`, rows);
  }

  resumeObjects(id: string, names: string[]): Promise<void> {
    return this.post(path`/v1/restores/${id}/resume`, { names });
  }

  finishRestore(id: string): Promise<void> {
    return this.post(path`/v1/restores/${id}/finish`);
  }

  rebuildPlayers(request: RebuildRequest): Promise<Rebuilt> {
    return this.post("/v1/rebuild/players", request);
  }

  rebuildRanks(): Promise<void> {
    return this.post("/v1/rebuild/ranks");
  }

  private post<T>(to: string, body?: unknown): Promise<T> {
    return this.request("POST", to, { body });
  }

  private async request<T>(method: string, to: string, options: RequestOptions = {}): Promise<T> {
    const giveUpAt = this.hasAnswered ? undefined : Date.now() + FIRST_RETRY_FOR_MS;
    const reply = await this.http.request<T>(method, to, { ...options, giveUpAt }, async () => this.key);
    this.hasAnswered = true;
    return reply;
  }
}
