import { defineConfig } from "vitest/config";

// Apart from `npm test`, since it starts Wrangler some fifty times.
export default defineConfig({
  test: { include: ["test/cli/deploy.test.ts"], maxConcurrency: 2, testTimeout: 300_000 },
});
