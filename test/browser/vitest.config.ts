import { defineConfig } from "vitest/config";

// Separate from `npm test`, because these tests need Chromium.
export default defineConfig({
  test: {
    include: ["test/browser/*.test.ts"],
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
