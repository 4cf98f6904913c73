type Row = Record<string, SqlStorageValue>;

/** An actor's tables. They are made on its first write, so that a request for a mistyped id stores nothing. */
export class Tables {
  private made: boolean;

  /** `steps[n]` takes the tables from format n to n + 1. Add to the list, and never edit it. */
  constructor(
    private readonly storage: DurableObjectStorage,
    private readonly steps: string[],
  ) {
    this.made = hasTable(storage.sql, "format");
    if (this.made) this.migrate(storage.sql.exec<{ version: number }>("SELECT version FROM format").one().version);
  }

  /** For a statement that has nothing to do while there are no tables, such as a SELECT or a DELETE. */
  query<T extends Row>(sql: string, ...values: SqlStorageValue[]): T[] {
    return this.made ? this.storage.sql.exec<T>(sql, ...values).toArray() : [];
  }

  write(sql: string, ...values: SqlStorageValue[]): void {
    this.make();
    this.storage.sql.exec(sql, ...values);
  }

  /** All the writes in `work`, or none. */
  transaction<T>(work: () => T): T {
    this.make();
    return this.storage.transactionSync(work);
  }

  async drop(): Promise<void> {
    this.made = false;
    await this.storage.deleteAll();
  }

  private make(): void {
    if (!this.made) this.migrate(0);
    this.made = true;
  }

  private migrate(from: number): void {
    const { sql } = this.storage;
    const to = this.steps.length;
    if (from > to) throw new Error(`This object is stored in format ${from}, which needs a newer Tiltyard`);
    if (from === to) return;
    this.storage.transactionSync(() => {
      for (const step of this.steps.slice(from)) sql.exec(step);
      if (from === 0) sql.exec("CREATE TABLE format (version INTEGER NOT NULL); INSERT INTO format VALUES (?)", to);
      else sql.exec("UPDATE format SET version = ?", to);
    });
  }
}

export function hasTable(sql: SqlStorage, name: string): boolean {
  return sql.exec("SELECT 1 FROM sqlite_master WHERE name = ?", name).toArray().length > 0;
}
