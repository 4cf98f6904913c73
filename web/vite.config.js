import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

// Building a schema looks like a side effect, which would put zod and the bots' solver in the first load.
const treeshake = { moduleSideEffects: [{ test: /[\\/]src[\\/]rules[\\/]/, sideEffects: false }] };

export default defineConfig({
  root: at("."),
  logLevel: "warn",
  resolve: {
    alias: { "tiltyard/client": at("../src/client/index.ts"), "tiltyard/rules": at("../src/rules/index.ts") },
  },
  build: {
    outDir: at("../dist/assets"),
    emptyOutDir: false,
    assetsDir: "page",
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: { treeshake },
  },
  worker: { rolldownOptions: { treeshake } },
});
