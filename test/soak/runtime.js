import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Miniflare } from "miniflare";
import { workerOptions } from "../../dist/cli/local/config.js";
import { databaseWorker, runBatch } from "../../dist/cli/local/database.js";
import { migrate } from "../../dist/cli/local/migrate.js";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const OPERATOR_KEY = "operator-key-for-the-simulation";

/** In memory if there is room: an eviction loses nothing that a disk would keep, and syncs are slow. */
function scratch() {
  const memory = existsSync("/dev/shm") && statfsSync("/dev/shm");
  return memory && memory.bavail * memory.bsize > 2 ** 30 ? "/dev/shm" : tmpdir();
}

/** Calls a second, lowered so that lobbies, indexers and webhooks split and merge under this load. */
const THRESHOLDS = { SPLIT_ABOVE: 3, MERGE_BELOW: 2 };

function withEarlySplitting(bundle) {
  let contents = readFileSync(bundle.path, "utf8");
  for (const [name, value] of Object.entries(THRESHOLDS)) {
    const declaration = new RegExp(`^var ${name} = \\d+;$`, "m");
    if (!declaration.test(contents)) throw new Error(`The bundle does not declare ${name}.`);
    contents = contents.replace(declaration, `var ${name} = ${value};`);
  }
  return { ...bundle, contents };
}

/** Runs worker/index.js on workerd. Whatever it fetches goes to the receiver at `receiverHost`, and nowhere else. */
export async function startRuntime(seed, receiverHost) {
  const folder = mkdtempSync(join(scratch(), "tiltyard-soak-"));
  const deployed = workerOptions(
    {},
    {
      TILTYARD_OPERATOR_KEY: OPERATOR_KEY,
      TILTYARD_TOKEN_SECRET: "token-secret-for-the-simulation-0123456789",
      TILTYARD_SIGNING_KEY: "07".repeat(32),
      SOAK_SEED: String(seed),
    },
  );
  const wrapper = ["index.js", ...readdirSync(at("worker")), "../cause.js", "../random.js", "../faults.js"];
  const miniflare = new Miniflare({
    host: "127.0.0.1",
    port: 0,
    cf: false,
    defaultPersistRoot: folder,
    handleRuntimeStdio(...streams) {
      for (const stream of streams) process.env.SOAK_LOG ? stream.pipe(process.stderr) : stream.resume();
    },
    workers: [
      {
        ...deployed,
        // Every client has the same address, and on a busy machine a virtual minute is long.
        ratelimits: { ...deployed.ratelimits, RATE_SIGN_UP: { simple: { limit: 1000, period: 60 } } },
        modulesRoot: at("../.."),
        modules: [
          ...[...new Set(wrapper)].map((file) => ({ type: "ESModule", path: at(`worker/${file}`) })),
          ...deployed.modules.map(withEarlySplitting),
        ],
        outboundService: { external: { address: receiverHost, http: {} } },
        // Past Miniflare's own entry Worker, which costs a request as much again.
        unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
      },
      databaseWorker(deployed.d1Databases),
    ],
  });
  const stop = async () => {
    await miniflare.dispose();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    await migrate(miniflare);
    const { origin: url } = await miniflare.unsafeGetDirectURL();
    // A saturated runtime resets connections, and every command is safe to repeat.
    const command = (name, body = {}, tries = 5) =>
      fetch(`${url}/soak/${name}`, { method: "POST", body: JSON.stringify(body) }).then(
        (response) => response.json(),
        (error) => (tries > 1 ? command(name, body, tries - 1) : Promise.reject(error)),
      );
    return { url, operatorKey: OPERATOR_KEY, command, sql: (...statement) => runBatch(miniflare, [statement]), stop };
  } catch (error) {
    await stop().catch(() => undefined);
    throw error;
  }
}
