import { defineConfig } from "vitest/config";

// Apart from `npm test`, since these tests need the generators in this folder's package.json.
export default defineConfig({
  test: {
    include: ["test/openapi/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    silent: "passed-only",
  },
});
