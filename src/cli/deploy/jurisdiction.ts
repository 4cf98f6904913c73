// Objects' ids depend on their jurisdiction, so a Worker that changed its JURISDICTION would find none of its data.
import type { Config } from "../config/read.ts";
import type { Wrangler } from "./wrangler.ts";

interface Version {
  resources: { bindings: { type: string; name: string; text?: string }[] };
}

/** Empty for none. */
export function jurisdictionIn({ toml }: Config): string {
  return String(toml.vars.JURISDICTION ?? "");
}

/** Cloudflare ignores a location hint for a database that has a jurisdiction. */
export function checkLocation(config: Config, location: string | undefined): void {
  if (location && jurisdictionIn(config))
    throw new Error(`Leave out --location: the JURISDICTION in ${config.path} decides where the database is.`);
}

/** Null if the Worker has no objects yet, like the placeholder that `wrangler secret put` makes. */
function deployedJurisdiction(wrangler: Wrangler, versionId: string): string | null {
  const { bindings } = wrangler.json<Version>("versions", "view", versionId, "--json").resources;
  if (!bindings.some(({ type }) => type === "durable_object_namespace")) return null;
  return bindings.find(({ name }) => name === "JURISDICTION")?.text ?? "";
}

/** For a Worker that exists. */
export function checkJurisdictionUnchanged(wrangler: Wrangler, config: Config): void {
  const { versions } = wrangler.json<{ versions: { version_id: string }[] }>("deployments", "status", "--json");
  const wanted = jurisdictionIn(config);
  for (const { version_id } of versions) {
    const deployed = deployedJurisdiction(wrangler, version_id);
    if (deployed === null || deployed === wanted) continue;
    throw new Error(
      `The Worker ${config.toml.name} runs with JURISDICTION = "${deployed}", and "${wanted}" would hide all its players, ` +
        `matches, tournaments and webhooks. Set it back in ${config.path}. To move, make a second deployment with ` +
        '--config, and use "tiltyard backup" and "tiltyard restore".',
    );
  }
}
