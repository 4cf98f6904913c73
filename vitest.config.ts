import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";

process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";
process.env.WRANGLER_LOG = "error";

const bindings = {
  TILTYARD_OPERATOR_KEY: "operator-key-for-the-tests-0123456789",
  TILTYARD_TOKEN_SECRET: "token-secret-for-the-tests-0123456789",
  TILTYARD_SIGNING_KEY: "07".repeat(32),
  EDGE_CACHE: "off",
  PLAYER_WEBHOOKS: "on",
  MIGRATIONS: await readD1Migrations("migrations"),
};

const shared = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // One more than a small machine has cores, since many tests wait on a disk or a clock.
    maxWorkers: 3,
    silent: "passed-only",
    projects: [
      {
        test: {
          ...shared,
          name: "rules",
          include: ["test/rules/**/*.test.ts", "test/released/games/*.test.ts"],
          setupFiles: ["test/support/seed.ts"],
          isolate: false,
        },
      },
      {
        // The deployable bundle inside workerd, on real Durable Objects and D1, with the limits of a deployment.
        plugins: [
          cloudflareTest({
            wrangler: { configPath: "wrangler.toml" },
            // A delivery can outlive the test that mocked its receiver, and must never leave this machine.
            miniflare: { bindings, outboundService: () => new Response(null, { status: 502 }) },
          }),
        ],
        test: {
          ...shared,
          name: "runtime",
          include: ["test/{worker,durable,store}/**/*.test.ts"],
          setupFiles: ["test/support/seed.ts", "test/support/runtime-setup.ts"],
        },
      },
      {
        // From outside, against the built package and `tiltyard serve`.
        test: {
          ...shared,
          name: "outside",
          include: ["test/{client,cost,docs,soak}/**/*.test.ts", "test/released/data/*.test.ts"],
        },
      },
    ],
  },
});
