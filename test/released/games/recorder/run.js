// Node 20 cannot import TypeScript, so Vite loads the recorder.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

await runnerImport(fileURLToPath(new URL("main.ts", import.meta.url)));
