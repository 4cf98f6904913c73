// Installs and builds whatever is missing or stale, so that a fresh clone needs nothing but Node.
// It runs before anything is installed, so it may import only Node's own modules.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const TSCONFIGS = ["tsconfig.json", "tsconfig.node.json", "tsconfig.build.json"];
const SOURCES = [
  "src",
  "web",
  "scripts",
  "package.json",
  "package-lock.json",
  "packages/client/package.json",
  ...TSCONFIGS,
];

function filesIn(path) {
  if (!existsSync(join(root, path))) return [];
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/** Does the work unless the files still have the hash that was saved at `stampPath` last time. */
async function whenChanged(paths, stampPath, work) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(join(root, file)));
  const [stamp, wanted] = [join(root, stampPath), hash.digest("hex")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  await work();
  writeFileSync(stamp, wanted);
}

/** Makes commands that start together take turns. A lock is stale once its process has gone, or after ten minutes. */
async function lock() {
  const path = join(root, ".ready.lock");
  for (;;) {
    try {
      writeFileSync(path, String(process.pid), { flag: "wx" });
      return () => rmSync(path, { force: true });
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
    }
    await sleep(200);
    try {
      if (Date.now() - statSync(path).mtimeMs > 600_000) throw new Error("stale");
      process.kill(Number(readFileSync(path, "utf8")), 0);
    } catch (error) {
      if (error.code !== "ENOENT") rmSync(path, { force: true });
    }
  }
}

function install(cwd, flags = "") {
  // --no-dry-run, because `npm run deploy --dry-run` would otherwise make this install a dry run too.
  execSync(`npm ci --no-dry-run --ignore-scripts --no-audit --no-fund ${flags}`, { cwd, stdio: ["ignore", 2, 2] });
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Tiltyard needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

const unlock = await lock();
try {
  await whenChanged(["package-lock.json"], "node_modules/.tiltyard-stamp", () => {
    // --installed comes from npm's prepare step, which runs just after an install.
    if (process.argv.includes("--installed") && existsSync(join(root, "node_modules/esbuild"))) return;
    console.error("Installing dependencies…");
    install(root, "--include=dev");
  });
  if (process.argv.includes("--bench")) {
    await whenChanged(["bench/package-lock.json"], "bench/node_modules/.tiltyard-stamp", () => {
      console.error("Installing the servers that the benchmarks compare with…");
      install(join(root, "bench"));
    });
  }
  if (process.argv.includes("--openapi")) {
    await whenChanged(["test/openapi/package-lock.json"], "test/openapi/node_modules/.tiltyard-stamp", () => {
      console.error("Installing the OpenAPI linter and generators…");
      install(join(root, "test/openapi"), "--include=dev");
    });
  }
  await whenChanged(SOURCES, "dist/.stamp", async () => {
    console.error("Building…");
    await import("./build.js");
  });
} finally {
  unlock();
}
