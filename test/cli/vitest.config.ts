import { defineConfig } from "vitest/config";

// Apart from `npm test`, since nearly every test here starts a process, and some start Wrangler several times.
export default defineConfig({
  test: {
    include: ["test/cli/*.test.ts"],
    maxWorkers: 2,
    maxConcurrency: 2,
    testTimeout: 300_000,
    hookTimeout: 60_000,
    silent: "passed-only",
  },
});
