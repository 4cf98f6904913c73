import type { Tables } from "../base/tables.ts";

/** A JSON value in one row, with a copy in memory. */
export class StoredDocument<T> {
  private json: string;
  private parsed: T | null;

  constructor(
    private readonly tables: Tables,
    private readonly name: string,
  ) {
    this.json = tables.query<{ body: string }>("SELECT body FROM documents WHERE name = ?", name)[0]?.body ?? "null";
    this.parsed = JSON.parse(this.json);
  }

  get value(): T | null {
    return this.parsed;
  }

  /** Writes nothing if the value is unchanged. */
  save(value: T): T {
    const json = JSON.stringify(value);
    if (json !== this.json) this.tables.write("INSERT OR REPLACE INTO documents VALUES (?, ?)", this.name, json);
    [this.json, this.parsed] = [json, value];
    return value;
  }

  delete(): void {
    this.tables.query("DELETE FROM documents WHERE name = ?", this.name);
    [this.json, this.parsed] = ["null", null];
  }
}
