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

// `npm run test:slow` runs these, so that `npm test` stays near three minutes.
const SLOW = {
  rules: [
    "test/rules/games/joust/{analysis,bots,fairness,lab,solver}.test.ts",
    "test/rules/game/check/{check-game,time}.test.ts",
    "test/rules/tournament/simulation.test.ts",
    "test/rules/games/arena/variants/whole-fights.test.ts",
  ],
  runtime: [
    "test/worker/garbage.test.ts",
    "test/durable/{lobby,tournaments,tournaments-events,webhooks-faults,webhooks-lanes}.test.ts",
  ],
  outside: ["test/{cost,soak}/**/*.test.ts", "test/client/{dropped-search,feed,variants}.test.ts"],
};

const filesFor = (mode, name, all) =>
  mode === "slow" ? { name, include: SLOW[name] } : { name, include: all, exclude: SLOW[name] };

export default defineConfig(({ mode }) => ({
  test: {
    // One more than a small machine has cores, since many tests wait on a disk or a clock.
    maxWorkers: 3,
    silent: "passed-only",
    projects: [
      {
        test: {
          ...shared,
          ...filesFor(mode, "rules", ["test/rules/**/*.test.ts", "test/released/games/*.test.ts"]),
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
          ...filesFor(mode, "runtime", ["test/{worker,durable,store}/**/*.test.ts"]),
          setupFiles: ["test/support/seed.ts", "test/support/runtime-setup.ts"],
          // Each file starts a workerd of its own and imports everything again, so these come ready bundled.
          server: { deps: { external: [/dist\/worker\/index\.js/] } },
          deps: { optimizer: { ssr: { enabled: true, include: ["zod"] } } },
        },
      },
      {
        // From outside, against the built package and `tiltyard serve`.
        test: {
          ...shared,
          ...filesFor(mode, "outside", ["test/{client,docs}/**/*.test.ts", "test/released/data/*.test.ts"]),
        },
      },
    ],
  },
}));
