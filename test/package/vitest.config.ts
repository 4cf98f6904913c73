import { defineConfig } from "vitest/config";

// Apart from `npm test`, since these tests install the package and so need the package registry.
export default defineConfig({
  test: {
    include: ["test/package/*.test.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    silent: "passed-only",
  },
});
