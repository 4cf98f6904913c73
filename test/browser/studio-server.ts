import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { assetOptions, workerOptions } from "../../src/cli/local/config.ts";
import { databaseWorker } from "../../src/cli/local/database.ts";
import { migrate } from "../../src/cli/local/migrate.ts";
import { defaultWorker } from "../../src/cli/local/worker.ts";
import { ROOT } from "../support/server.ts";

const secret = () => randomBytes(32).toString("hex");

function bundleWorker(gameNames, outfile) {
  const contents = `
    import { createServer } from "../../src/server.ts";
    import { ${gameNames} } from "./studio-games.ts";
    const server = createServer({ games: [${gameNames}] });
    export const { MatchActor, PlayerActor, LobbyActor, EndpointActor, TournamentActor, IndexerActor, LadderActor } = server;
    export default server.worker;`;
  return build({
    stdin: { contents, resolveDir: join(ROOT, "test/browser") },
    outfile,
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker"],
    external: ["cloudflare:*", "node:*"],
  });
}

/** Serves the built page from `createServer`, with the games of these names in studio-games.ts. */
export async function startStudioServer(gameNames, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tiltyard-test-"));
  const main = join(folder, "worker.js");
  const operatorKey = `tyo_${secret()}`;
  const worker = {
    ...workerOptions(
      {},
      {
        TILTYARD_OPERATOR_KEY: operatorKey,
        TILTYARD_TOKEN_SECRET: secret(),
        TILTYARD_SIGNING_KEY: secret(),
        LADDER_RULESET: "",
        RATE_LIMITS: "off",
        ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name.replace("TILTYARD_", ""), value])),
      },
    ),
    modulesRoot: folder,
    modules: [{ type: "ESModule", path: main }],
  };
  const shared = { host: "127.0.0.1", cf: false, defaultPersistRoot: join(folder, "data") };

  const database = new Miniflare({ ...shared, port: 0, workers: [databaseWorker(worker.d1Databases)] });
  await migrate(database).finally(() => database.dispose());

  let miniflare = null;
  let port = 0;
  /** Restarts with other games, on the same port and with the same data. */
  async function deploy(names) {
    await bundleWorker(names, main);
    await miniflare?.dispose();
    miniflare = new Miniflare({ ...shared, port, workers: [assetOptions(defaultWorker()), worker] });
    port = Number((await miniflare.ready).port);
  }
  await deploy(gameNames);

  async function stop() {
    await miniflare.dispose();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  return { url: `http://127.0.0.1:${port}`, operatorKey, deploy, stop };
}
