// Turns a wrangler.toml into Miniflare's options.
import { dirname } from "node:path";
import type { WorkerOptions } from "miniflare";
import { databaseIn, packageConfig, pathIn, type WranglerToml } from "../config/read.ts";
import { packagePath } from "../package.ts";
import { defaultWorker, type LocalWorker } from "./worker.ts";

/** Settings whose default on a developer's machine differs from a deployment's. */
const LOCAL_DEFAULTS: Record<string, string> = {
  EDGE_CACHE: "off",
  PLAYER_WEBHOOKS: "on",
  RATED_PER_PAIR_PER_DAY: "off",
};

const OPTIONAL_SECRETS = ["TILTYARD_FCM_SERVICE_ACCOUNT"];

/** The environment variable TILTYARD_NAME overrides the setting NAME. A secret's name already has that prefix. */
function settingsFor(toml: WranglerToml, environment: NodeJS.ProcessEnv): WranglerToml["vars"] {
  const settings = { ...toml.vars, ...LOCAL_DEFAULTS };
  // The package's names too, since a project's file may leave a setting out.
  for (const name of [...Object.keys({ ...packageConfig().toml.vars, ...settings }), ...OPTIONAL_SECRETS]) {
    const value = environment[name.startsWith("TILTYARD_") ? name : `TILTYARD_${name}`];
    if (value !== undefined) settings[name] = value;
  }
  return settings;
}

/** The paths that go to the Worker. A static asset answers any other that it can. */
function workerPaths(...tomls: WranglerToml[]): string[] {
  const paths = tomls.flatMap(({ assets }) => (Array.isArray(assets?.run_worker_first) ? assets.run_worker_first : []));
  return [...new Set(paths)];
}

/** The Worker as its wrangler.toml would deploy it. `overrides` take precedence over every other setting. */
export function workerOptions(
  environment: NodeJS.ProcessEnv,
  overrides: Record<string, string>,
  { config, code }: LocalWorker = defaultWorker(),
): WorkerOptions {
  const { toml } = config;
  const main = pathIn(config, toml.main);
  // The names of the Worker and its database decide where the data is stored. Every local server uses the default
  // server's names, so that a data folder can move between them.
  const defaults = packageConfig().toml;
  const databases = toml.d1_databases.map(({ binding, database_name }) => [
    binding,
    (binding === "DB" ? databaseIn(defaults)?.database_name : database_name) ?? binding,
  ]);
  return {
    name: defaults.name,
    modulesRoot: dirname(main),
    modules: [{ type: "ESModule", path: main, contents: code }],
    compatibilityDate: toml.compatibility_date,
    compatibilityFlags: toml.compatibility_flags,
    bindings: { ...settingsFor(toml, environment), LOCAL: "on", ...overrides },
    d1Databases: Object.fromEntries(databases),
    durableObjects: Object.fromEntries(
      toml.durable_objects.bindings.map(({ name, class_name }) => [name, { className: class_name, useSQLite: true }]),
    ),
    ratelimits: Object.fromEntries(toml.ratelimits.map(({ name, simple }) => [name, { simple }])),
    routes: workerPaths(defaults, toml).map((path) => `*${path}`),
  };
}

/**
 * A second Worker, which serves the static assets. If the main Worker had them, Miniflare would send every API request
 * through two more Workers of its own. Cloudflare routes between the two before any Worker runs.
 */
export function assetOptions({ config }: LocalWorker): WorkerOptions {
  const { name, compatibility_date } = packageConfig().toml;
  const { assets } = config.toml;
  return {
    name: `${name}-assets`,
    modules: true,
    script: "export default { fetch: (request, env) => env.WORKER.fetch(request) };",
    compatibilityDate: compatibility_date,
    serviceBindings: { WORKER: name },
    assets: {
      directory: assets ? pathIn(config, assets.directory) : packagePath("dist/assets"),
      routerConfig: { has_user_worker: true },
    },
  };
}
