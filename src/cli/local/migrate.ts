import { readdirSync, readFileSync } from "node:fs";
import type { Miniflare } from "miniflare";
import { Failure } from "../failure.ts";
import { packagePath } from "../package.ts";

/** The table in which Wrangler records migrations, so that either tool can migrate the same database. */
const CREATE_MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`;

export async function migrate(miniflare: Miniflare): Promise<void> {
  const db = await miniflare.getD1Database("DB");
  await db.prepare(CREATE_MIGRATIONS_TABLE).run();
  const applied = ((await db.prepare("SELECT name FROM d1_migrations").raw()) as string[][]).flat();
  const known = readdirSync(packagePath("migrations")).filter((name) => name.endsWith(".sql"));
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown)
    throw new Failure(`The data is from a newer Tiltyard (it has ${unknown}). Upgrade, or choose another --data.`);
  for (const name of known.sort().filter((each) => !applied.includes(each))) {
    const change = db.prepare(readFileSync(packagePath(`migrations/${name}`), "utf8"));
    await db.batch([change, db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name)]);
  }
}
