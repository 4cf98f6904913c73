import { readdirSync, readFileSync } from "node:fs";
import type { Miniflare } from "miniflare";
import { Failure } from "../failure.ts";
import { packagePath } from "../package.ts";
import { runBatch } from "./database.ts";

/** The table in which Wrangler records migrations, so that either tool can migrate the same database. */
const CREATE_MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`;

/** Applies the migrations that are missing. The runtime must include `databaseWorker`. */
export async function migrate(miniflare: Miniflare): Promise<void> {
  const [, rows = []] = await runBatch(miniflare, [[CREATE_MIGRATIONS_TABLE], ["SELECT name FROM d1_migrations"]]);
  const applied = rows.map(({ name }) => String(name));
  const known = readdirSync(packagePath("migrations")).filter((name) => name.endsWith(".sql"));
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown)
    throw new Failure(`The data is from a newer Tiltyard (it has ${unknown}). Upgrade, or choose another --data.`);
  for (const name of known.sort().filter((each) => !applied.includes(each))) {
    const change = readFileSync(packagePath(`migrations/${name}`), "utf8");
    await runBatch(miniflare, [[change], ["INSERT INTO d1_migrations (name) VALUES (?)", name]]);
  }
}
