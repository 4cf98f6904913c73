// The files of a new project that depend on its name or on this release. The others are copied from template/.
import { stringify } from "smol-toml";
import { withOwnNamespace } from "../config/rate-limits.ts";
import { classesIn, databaseIn, type WranglerToml } from "../config/read.ts";
import { MANIFEST } from "../package.ts";

const INSTALLED_AT = "node_modules/tiltyard";
const INSTALL = "node scripts/install.js";
const ENTRY = "src/worker.ts";
/** Within Cloudflare's limit for a Worker with preview URLs. */
const MAX_NAME_LENGTH = 50;

/** A name that is valid for an npm package, a Worker and a database alike. */
export function projectName(folderName: string): string {
  const name = folderName
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, MAX_NAME_LENGTH)
    .replace(/^-|-$/g, "");
  // A project named tiltyard would be deployed over the default server.
  return name === "" || name === "tiltyard" ? "tiltyard-project" : name;
}

export function packageJson(name: string, tiltyardSpec: string): string {
  const { engines, dependencies, devDependencies } = MANIFEST;
  const manifest = {
    name,
    private: true,
    type: "module",
    engines,
    tiltyard: { games: "src/games.ts" },
    scripts: {
      prestart: INSTALL,
      start: "tiltyard serve",
      pretest: INSTALL,
      test: "tsx --test test/*.test.ts",
      typecheck: "tsc",
      predeploy: INSTALL,
      deploy: "tiltyard deploy",
    },
    dependencies: { tiltyard: tiltyardSpec, zod: dependencies.zod },
    devDependencies: {
      "@types/node": devDependencies["@types/node"],
      tsx: "4.23.16",
      typescript: devDependencies.typescript,
    },
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

export function workerEntry(toml: WranglerToml): string {
  return `import { createServer } from "tiltyard/server";
import { games } from "./games.ts";

const server = createServer({ games });

// Cloudflare finds each Durable Object class of wrangler.toml among these exports.
export const { ${classesIn(toml).join(", ")} } = server;
export default server.worker;
`;
}

/** The package's wrangler.toml, under the project's name and pointing at the installed package. */
export function wranglerToml(name: string, toml: WranglerToml): string {
  // A clone builds itself, and its owner may have added their own account and domain.
  const { build, account_id, route, routes, workers_dev, env, ...shared } = toml;
  const migrations_dir = `${INSTALLED_AT}/${databaseIn(toml)?.migrations_dir}`;
  const text = stringify({
    ...shared,
    name,
    main: ENTRY,
    assets: { ...toml.assets, directory: `${INSTALLED_AT}/${toml.assets?.directory}` },
    // The fairest ruleset of the ladders' game, whichever games the project goes on to list.
    vars: { ...toml.vars, LADDER_RULESET: "recommended" },
    d1_databases: [{ binding: "DB", database_name: name, migrations_dir }],
    ratelimits: toml.ratelimits.map((limit) => withOwnNamespace(limit, name)),
  });
  return `# The manual in ${INSTALLED_AT}/docs explains the settings under [vars].\n${text}`;
}
