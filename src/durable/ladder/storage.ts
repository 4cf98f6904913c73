import type { LadderRecord } from "../../rules/ladder/ladders.ts";
import type { Cursors } from "../base/outbox.ts";
import { Tables } from "../base/tables.ts";

const FORMATS = [
  `CREATE TABLE ladders (n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL);
   CREATE TABLE outbox (one INTEGER PRIMARY KEY, cursors TEXT NOT NULL)`,
];

/** The stored ladders, oldest first. All are kept in memory too. */
export class LadderStorage {
  private readonly tables: Tables;
  private readonly byId: Map<string, LadderRecord>;

  constructor(storage: DurableObjectStorage) {
    this.tables = new Tables(storage, FORMATS);
    const rows = this.tables.query<{ id: string; body: string }>("SELECT id, body FROM ladders ORDER BY n");
    this.byId = new Map(rows.map(({ id, body }) => [id, JSON.parse(body)]));
  }

  get records(): LadderRecord[] {
    return [...this.byId.values()];
  }

  /** Writes nothing if the record has not changed. */
  save(record: LadderRecord): void {
    const body = JSON.stringify(record);
    if (body === JSON.stringify(this.byId.get(record.id))) return;
    const upsert = "INSERT INTO ladders (id, body) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body";
    this.tables.write(upsert, record.id, body);
    this.byId.set(record.id, record);
  }

  cursors(): Cursors {
    return JSON.parse(this.tables.query<{ cursors: string }>("SELECT cursors FROM outbox")[0]?.cursors ?? "{}");
  }

  saveCursors(cursors: Cursors): void {
    this.tables.write("INSERT OR REPLACE INTO outbox VALUES (1, ?)", JSON.stringify(cursors));
  }
}
