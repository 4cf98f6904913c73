// Reads and checks wrangler.toml, and notes the database in it.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { parse } from "smol-toml";
import { makeSecrets, SECRETS } from "./secrets.js";

const databaseIn = (config) => config.d1_databases?.find(({ binding }) => binding === "DB");

export function readConfig(path) {
  const config = parse(readFileSync(path, "utf8"));
  const database = databaseIn(config);
  if (!config.name || !database?.database_name) {
    throw new Error(`${path} needs a name, and a [[d1_databases]] entry with binding = "DB" and a database_name.`);
  }
  return { path, name: config.name, accountId: config.account_id, vars: config.vars ?? {}, database };
}

/** By the Worker's own check, since one wrong setting would make a live service answer 503 to everything. */
export async function checkSettings({ path, vars }) {
  const misplaced = ["LOCAL", ...SECRETS].find((name) => name in vars);
  if (misplaced) throw new Error(`${misplaced} must not be under [vars] in ${path}.`);
  const { outputFiles } = await build({
    stdin: {
      contents: `export * from "./platform/settings.ts"; export * from "./rules/games/index.ts"; export * from "./rules/game/catalog.ts";`,
      resolveDir: fileURLToPath(new URL("../../src", import.meta.url)),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  const { settingsOf, GAMES, GameCatalog } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
  );
  try {
    settingsOf({ ...vars, ...makeSecrets(SECRETS), games: new GameCatalog(GAMES) });
  } catch (error) {
    throw new Error(`Under [vars] in ${path}, ${error.message}.`);
  }
}

/** Wrangler's remote D1 commands need it there. One line is added, so that comments survive. */
export function noteDatabase({ path }, id) {
  const line = `database_id = "${id}"`;
  const text = readFileSync(path, "utf8").replace(/^[ \t]*binding *= *["']DB["'].*(\r?\n)/m, `$&${line}$1`);
  try {
    if (databaseIn(parse(text)).database_id !== id) throw new Error("its layout is unusual");
    writeFileSync(path, text);
  } catch (error) {
    throw new Error(`Put ${line} in the [[d1_databases]] entry of ${path}. It could not be added: ${error.message}`);
  }
}
