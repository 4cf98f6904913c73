import { defineConfig } from "vitest/config";

// Apart from `npm test`, which needs nothing but Node.
export default defineConfig({
  test: {
    include: ["test/browser/*.test.ts"],
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
