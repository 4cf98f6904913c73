// Builds dist/: the package's modules, the default Worker as one bundle, and the page, the console and other static assets.
// Then it fills packages/client from dist/.
import { execFile } from "node:child_process";
import { chmodSync, cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { build as buildPage } from "vite";
import { buildClientPackage } from "./client-package.js";

const at = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const { resolve } = createRequire(import.meta.url);

rmSync(at("dist"), { recursive: true, force: true });

const tsc = [resolve("typescript/bin/tsc"), "-p", at("tsconfig.build.json")];

await Promise.all([
  promisify(execFile)(process.execPath, tsc),
  buildPage({ configFile: at("web/vite.embed.config.js"), configLoader: "native" }),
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
  buildPage({ configFile: at("web/console/vite.config.js"), configLoader: "native" }),
]);

buildClientPackage(at(""));
chmodSync(at("dist/cli/main.js"), 0o755);
for (const file of ["swagger-ui-bundle.js", "swagger-ui.css", "LICENSE", "NOTICE"]) {
  cpSync(resolve(`swagger-ui-dist/${file}`), at(`dist/assets/reference/${file}`));
}
