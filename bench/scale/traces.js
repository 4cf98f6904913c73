// What a player waits for between a tap and its answer, as the TypeScript client sends its requests.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Miniflare } from "miniflare";
import { workerOptions } from "../../dist/cli/local/config.js";
import { databaseWorker, runBatch } from "../../dist/cli/local/database.js";
import { REGIONS, roundTripMs } from "../../dist/rules/regions.js";
import { addEstablishedPlayers } from "../established.js";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

export const PLACES = { Sydney: "oc", Singapore: "apac", Frankfurt: "weur", Virginia: "enam" };

/** All assumed. The round trips between regions are the estimates that matchmaking uses. */
export const MODEL = {
  toEdgeMs: 20,
  nearbyMs: 10,
  firstUseOfNameMs: 200,
  d1Place: "enam",
  roundTripMs: Object.fromEntries(
    REGIONS.map((x) => [x, Object.fromEntries(REGIONS.map((y) => [y, roundTripMs(x, y)]))]),
  ),
};

const SETTINGS = {
  TILTYARD_OPERATOR_KEY: "operator",
  TILTYARD_TOKEN_SECRET: "0".repeat(32),
  TILTYARD_SIGNING_KEY: "07".repeat(32),
  TRACE_MODEL: MODEL,
};
const loadout = { archetype: "duelist" };

/** `build` has the paths of a bundle and of its migrations, and the client that goes with them. */
export const PRESENT = {
  bundle: at("../../dist/worker/index.js"),
  migrations: at("../../migrations"),
  client: new URL("../../dist/client/index.js", import.meta.url).href,
};

async function startTraced({ bundle, migrations }) {
  const code = readFileSync(bundle, "utf8");
  const deployed = workerOptions({}, SETTINGS);
  const actors = Object.entries(deployed.durableObjects).filter(([, { className }]) => code.includes(className));
  const entry = `import * as bundle from "./bundle.js";
    import { tracedActor, tracedWorker } from "./trace-worker.js";
    ${actors.map(([, { className }]) => `export const ${className} = tracedActor(bundle.${className});`).join("\n")}
    export default tracedWorker(bundle.default);`;
  const sources = {
    "entry.js": entry,
    "bundle.js": code,
    "trace-worker.js": readFileSync(at("trace-worker.js"), "utf8"),
  };
  const modules = Object.entries(sources).map(([name, contents]) => ({ type: "ESModule", path: at(name), contents }));
  const worker = { ...deployed, modulesRoot: at("."), modules, durableObjects: Object.fromEntries(actors) };
  const miniflare = new Miniflare({ cf: false, workers: [worker, databaseWorker(worker.d1Databases)] });
  for (const file of readdirSync(migrations).sort())
    await runBatch(miniflare, [[readFileSync(join(migrations, file), "utf8")]]);
  return { miniflare, url: (await miniflare.ready).origin };
}

/** A signed-in player. `timed(work)` adds up the requests that the work sends, which go one after another. */
async function playerAt(place, { miniflare, url }, { Tiltyard }) {
  let total = {};
  const client = new Tiltyard({
    url,
    async fetch(input, init) {
      const response = await fetch(input, { ...init, headers: { ...init.headers, "x-place": place } });
      const { calls, d1, ms } = JSON.parse(response.headers.get("x-chain"));
      total = { calls: total.calls + calls, d1: total.d1 + d1, ms: total.ms + ms + MODEL.toEdgeMs };
      return response;
    },
  });
  const [refreshToken] = await addEstablishedPlayers(miniflare, 1, place);
  await client.signIn(refreshToken);
  async function timed(work) {
    total = { calls: 0, d1: 0, ms: 0 };
    return [await work(), total];
  }
  return { client, timed };
}

async function pairedBy(first, second) {
  const ticket = { ladder: "normalized", loadout };
  await first.client.ladder.queue(ticket);
  return second.timed(() => second.client.ladder.findMatch(ticket));
}

/** Two neighbours play. Where one has to wait for the other, it is the second who is timed. */
async function traceAt(place, server, module) {
  const players = [];
  for (let i = 0; i < 4; i++) players.push(await playerAt(place, server, module));
  const [a, b, ...earlier] = players;
  // The region's lobby is in use already.
  await pairedBy(...earlier);
  const [challenge, create] = await a.timed(() => a.client.createMatch({ loadout }));
  const [joined, join] = await b.timed(() => b.client.joinMatch(challenge.id, loadout));
  await challenge.refresh();
  const first = challenge.play("fast/coup-fort");
  while (!(await joined.refresh()).step.commitments.a);
  const [, move] = await b.timed(() => joined.play("fast/coup-fort"));
  await first;
  const [, queue] = await pairedBy(a, b);
  return { create, join, queue, move };
}

/** Returns `{calls, d1, ms}` for each action, by place. */
export async function traceActions(build = PRESENT, places = PLACES) {
  const [server, module] = await Promise.all([startTraced(build), import(build.client)]);
  try {
    // Anything that the whole world shares is first used from beside the database.
    await traceAt(MODEL.d1Place, server, module);
    const traced = {};
    for (const [name, place] of Object.entries(places)) traced[name] = await traceAt(place, server, module);
    return traced;
  } finally {
    await server.miniflare.dispose();
  }
}
