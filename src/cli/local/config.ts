import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { WorkerOptions } from "miniflare";
import { parse } from "smol-toml";
import { packagePath } from "../package.ts";

interface WranglerConfig {
  name: string;
  main: string;
  compatibility_date: string;
  compatibility_flags: string[];
  assets: { directory: string; run_worker_first: string[] };
  vars: Record<string, string>;
  d1_databases: { binding: string; database_name: string }[];
  durable_objects: { bindings: { name: string; class_name: string }[] };
  ratelimits: { name: string; simple: { limit: number; period: 10 | 60 } }[];
}

function wranglerConfig(): WranglerConfig {
  return parse(readFileSync(packagePath("wrangler.toml"), "utf8")) as unknown as WranglerConfig;
}

/** Where a developer's own machine wants something other than a deployment does. */
const LOCAL_DEFAULTS: Record<string, string> = { PLAYER_WEBHOOKS: "on", RATED_PER_PAIR_PER_DAY: "off" };

/**
 * The Worker as wrangler.toml deploys it. A setting can be changed by an environment variable of its name
 * after TILTYARD_, and `overrides` beat both.
 */
export function workerOptions(environment: NodeJS.ProcessEnv, overrides: Record<string, string>): WorkerOptions {
  const config = wranglerConfig();
  const settings = Object.entries({ ...config.vars, ...LOCAL_DEFAULTS }).map(([name, value]) => [
    name,
    environment[`TILTYARD_${name}`] ?? value,
  ]);
  const main = packagePath(config.main);
  return {
    // The name is part of the path under which objects are stored.
    name: config.name,
    modulesRoot: dirname(main),
    modules: [{ type: "ESModule", path: main }],
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    bindings: { ...Object.fromEntries(settings), LOCAL: "on", ...overrides },
    d1Databases: Object.fromEntries(config.d1_databases.map((db) => [db.binding, db.database_name])),
    durableObjects: Object.fromEntries(
      config.durable_objects.bindings.map(({ name, class_name }) => [name, { className: class_name, useSQLite: true }]),
    ),
    ratelimits: Object.fromEntries(config.ratelimits.map(({ name, simple }) => [name, { simple: { ...simple } }])),
    routes: config.assets.run_worker_first.map((path) => `*${path}`),
  };
}

/**
 * Takes whatever the Worker's routes do not. Cloudflare sorts the two before any Worker runs; given both at once,
 * Miniflare would send every API request through two more Workers of its own.
 */
export function assetOptions(): WorkerOptions {
  const { name, compatibility_date, assets } = wranglerConfig();
  return {
    name: `${name}-assets`,
    modules: true,
    script: "export default { fetch: (request, env) => env.WORKER.fetch(request) };",
    compatibilityDate: compatibility_date,
    serviceBindings: { WORKER: name },
    assets: { directory: packagePath(assets.directory), routerConfig: { has_user_worker: true } },
  };
}
