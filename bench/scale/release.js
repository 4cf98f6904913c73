import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));

export const RELEASE = "930b31c";

/** Bundles the released commit from git, and gives `work` what `traceActions` needs. Null if this clone lacks it. */
export async function withRelease(work) {
  let archive;
  try {
    archive = execFileSync("git", ["archive", RELEASE, "src", "migrations", "package.json"], {
      cwd: root,
      maxBuffer: 2 ** 28,
      stdio: "pipe",
    });
  } catch {
    return null;
  }
  const folder = mkdtempSync(join(tmpdir(), "tiltyard-release-"));
  try {
    execFileSync("tar", ["-x", "-C", folder], { input: archive });
    const shared = { absWorkingDir: folder, bundle: true, format: "esm", nodePaths: [join(root, "node_modules")] };
    const external = ["cloudflare:*", "node:*"];
    await build({
      ...shared,
      entryPoints: ["src/worker/index.ts"],
      outfile: "worker.js",
      conditions: ["workerd", "worker"],
      external,
    });
    await build({ ...shared, entryPoints: ["src/client/index.ts"], outfile: "client.mjs" });
    const client = pathToFileURL(join(folder, "client.mjs")).href;
    return await work({ bundle: join(folder, "worker.js"), migrations: join(folder, "migrations"), client });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
