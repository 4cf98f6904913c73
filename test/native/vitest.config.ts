import { defineConfig } from "vitest/config";

// Separate from `npm test`, because these tests need the Kotlin and .NET compilers.
export default defineConfig({
  test: {
    include: ["test/native/*.test.ts"],
    globalSetup: ["test/native/compile.ts"],
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
});
