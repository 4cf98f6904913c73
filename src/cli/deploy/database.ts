// `wrangler deploy` can create a database by itself, but that is unsafe here. The code would go live before the
// migrations, and an existing Worker whose database is not found would silently get an empty one.
import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "smol-toml";
import { type Config, databaseIn, type WranglerToml } from "../config/read.ts";
import { messageOf } from "../failure.ts";
import { jurisdictionIn } from "./jurisdiction.ts";
import type { Wrangler } from "./wrangler.ts";

export function databaseName({ path, toml }: Config): string {
  const name = databaseIn(toml)?.database_name;
  if (!name) throw new Error(`${path} needs a [[d1_databases]] entry with binding = "DB" and a database_name.`);
  return name;
}

/** Wrangler's remote D1 commands need the id in the file, and Wrangler will not edit a TOML file with comments. */
function saveDatabaseId({ path }: Config, id: string): void {
  const line = `database_id = "${id}"`;
  const text = readFileSync(path, "utf8").replace(/^[ \t]*binding *= *["']DB["'].*(\r?\n)/m, `$&${line}$1`);
  try {
    if (databaseIn(parse(text) as WranglerToml)?.database_id !== id) throw new Error("its layout is unusual");
    writeFileSync(path, text);
  } catch (error) {
    throw new Error(`Put ${line} in the [[d1_databases]] entry of ${path}. It could not be added: ${messageOf(error)}`);
  }
}

/** Creates the database only for a Worker that does not exist yet. */
export function findOrCreateDatabase(
  wrangler: Wrangler,
  config: Config,
  { workerExists, location }: { workerExists: boolean; location?: string },
): void {
  const [name, id] = [databaseName(config), databaseIn(config.toml)?.database_id];
  const jurisdiction = jurisdictionIn(config);
  const flags = [
    ...(location ? ["--location", location] : []),
    ...(jurisdiction ? ["--jurisdiction", jurisdiction] : []),
  ];
  const find = () =>
    wrangler
      .json<{ uuid: string; name: string; jurisdiction?: string | null }[]>("d1", "list", "--json")
      .find((each) => (id ? each.uuid === id : each.name === name));
  let database = find();
  if (!database && id) {
    throw new Error(`This account has no database ${id}. Check the account, and the database_id in ${config.path}.`);
  }
  if (!database && workerExists) {
    throw new Error(
      `The Worker ${config.toml.name} exists, but no database is named ${name}, and a new one would have none of its ` +
        `players. Put its database_id in ${config.path}, or start afresh with "npx wrangler d1 create ${[name, ...flags].join(" ")}". ` +
        "If that Worker is not a Tiltyard server, give this one another name.",
    );
  }
  if (!database) {
    wrangler.run("capture", ["d1", "create", name, ...flags]);
    console.log(`Made the database ${name}`);
    database = find();
    if (!database) throw new Error(`Cloudflare does not list the new database ${name} yet.`);
  }
  if (jurisdiction && database.jurisdiction !== jurisdiction) {
    throw new Error(
      `JURISDICTION is "${jurisdiction}", but the database ${database.name} was not made in that jurisdiction, and cannot ` +
        `be moved. Give ${config.path} a new database_name and no database_id.`,
    );
  }
  if (!id) saveDatabaseId(config, database.uuid);
  console.log(`Database ${database.name}, ${database.uuid}${id ? "" : `, now noted in ${config.path}`}`);
}
