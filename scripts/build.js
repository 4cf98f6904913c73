// Fills dist/: the deployable Worker, the page and other static assets, and the package's client, rules and command line.
import { execFile } from "node:child_process";
import { chmodSync, cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { build as buildPage } from "vite";

const at = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const { resolve } = createRequire(import.meta.url);

rmSync(at("dist"), { recursive: true, force: true });

// Types are checked by `npm run typecheck`, not on the way to a first start.
const tsc = [resolve("typescript/bin/tsc"), "-p", at("tsconfig.node.json"), "--noCheck"];

await Promise.all([
  promisify(execFile)(process.execPath, tsc),
  build({
    absWorkingDir: at(""),
    entryPoints: ["src/default-worker.ts"],
    outfile: "dist/worker/index.js",
    bundle: true,
    format: "esm",
    target: "es2023",
    conditions: ["workerd", "worker"],
    external: ["cloudflare:*", "node:*"],
    logLevel: "warning",
  }),
  buildPage({ configFile: at("web/vite.config.js"), configLoader: "native" }),
]);

chmodSync(at("dist/cli/main.js"), 0o755);
for (const file of ["swagger-ui-bundle.js", "swagger-ui.css", "LICENSE", "NOTICE"]) {
  cpSync(resolve(`swagger-ui-dist/${file}`), at(`dist/assets/reference/${file}`));
}
