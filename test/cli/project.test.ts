// A studio's project on the real runtime, with real restarts.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { linkedProject, playSteps, startMatch } from "../support/project.ts";
import { ROOT, startServer, temporaryFolder, tiltyard } from "../support/server.ts";

const A_WINS = [
  ["4", "3"],
  ["4", "3"],
  ["2", "4"],
];
const verified = (text) => ({ code: 0, stdout: expect.stringContaining(text) });
const failed = (pattern) => ({ code: 1, stdout: "", stderr: expect.stringMatching(pattern) });

/** A project with a server that can be restarted, from any folder, on the same data and port. */
async function studio({ onTestFinished }) {
  const project = await linkedProject(onTestFinished);
  const data = temporaryFolder(onTestFinished);
  let server = null;
  onTestFinished(() => server?.stop());
  async function restart(cwd = project.root) {
    await server?.stop();
    server = await startServer({ cwd, data, port: server?.port ?? 0 });
    return server.url;
  }
  const verify = ({ id }) => project.tiltyard("verify", `${server.url}/v1/matches/${id}`);
  return { project, restart, verify };
}

/** The text of each seat's view, a spectator's and the transcript, without the current time. */
async function recordOf(url, { id, tokens }) {
  async function read(path, token) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(`${url}/v1/matches/${id}${path}`, { headers });
    expect(response.status).toBe(200);
    return (await response.text()).replace(/"now":"[^"]+"/, "");
  }
  return Promise.all([...[...tokens, null].map((token) => read("", token)), read("/transcript")]);
}

/** The lower bid now wins, and views hide the purse. */
function changeRules(project) {
  project.edit("src/tolls.ts", "leader(bids) === seat", "leader(bids) !== seat");
  project.edit("src/tolls.ts", "viewer && purses[viewer]", "null");
}

test.concurrent("changing a game's code leaves a finished match's views and transcript the same", async (context) => {
  const { project, restart } = await studio(context);
  const url = await restart();
  const match = await startMatch(url);
  expect(await playSteps(match, ...A_WINS)).toMatchObject({ result: { winner: "a" }, state: { purse: 0 } });
  const before = await recordOf(url, match);

  changeRules(project);
  await restart();
  expect(await recordOf(url, match)).toEqual(before);
  const underNewCode = await playSteps(await startMatch(url), ...A_WINS);
  expect(underNewCode).toMatchObject({ result: { winner: "b" }, state: { purse: null } });
});

test.concurrent("an unfinished match goes on while its version is listed, and is retired once it is not", async (context) => {
  const { project, restart, verify } = await studio(context);
  const url = await restart();
  const [kept, dropped] = [await startMatch(url), await startMatch(url)];
  await Promise.all([playSteps(kept, A_WINS[0]), playSteps(dropped, A_WINS[0])]);

  project.write("src/tolls-v1.ts", project.read("src/tolls.ts"));
  changeRules(project);
  project.edit("src/tolls.ts", "version: 1", "version: 2");
  project.edit("src/games.ts", "[tolls]", '[tolls, tollsV1];\nimport { tolls as tollsV1 } from "./tolls-v1.ts"');
  await restart();
  expect(await playSteps(kept, ...A_WINS.slice(1))).toMatchObject({ gameVersion: 1, result: { winner: "a" } });
  const newer = await startMatch(url);
  expect(await playSteps(newer, ...A_WINS)).toMatchObject({ gameVersion: 2, result: { winner: "b" } });
  expect(await verify(kept)).toMatchObject(verified("seat a won"));
  expect(await verify(newer)).toMatchObject(verified("seat b won"));
  const record = await recordOf(url, kept);

  project.edit("src/games.ts", "[tolls, tollsV1]", "[tolls]");
  await restart();
  expect(await dropped.a.refresh()).toMatchObject({ status: "aborted", abortReason: "retired" });
  expect(await recordOf(url, kept)).toEqual(record);
  expect(await verify(kept)).toEqual(failed(/version 1 of "tolls", and this has only 2/));
});

test.concurrent("a data folder moves between the default server and a project", async (context) => {
  const { project, restart, verify } = await studio(context);
  const url = await restart(ROOT);
  const loadout = { archetype: "duelist" };
  const [over, going] = [await startMatch(url, { loadout }), await startMatch(url, { loadout })];
  await over.b.resign();
  const record = await recordOf(url, over);

  project.edit("src/games.ts", "[tolls]", '[tolls, joust];\nimport { joust } from "tiltyard/rules"');
  await restart();
  expect(await playSteps(going, ["slow/coup-fort", "slow/coup-fort"])).toMatchObject({ status: "active" });

  // A project that does not host the joust can still serve and verify a finished one.
  project.edit("src/games.ts", "[tolls, joust]", "[tolls]");
  await restart();
  expect(await recordOf(url, over)).toEqual(record);
  expect(await verify(over)).toMatchObject(verified("joust, classic"));
  const tolls = await startMatch(url);
  await playSteps(tolls, ...A_WINS);

  await restart(ROOT);
  expect(await tolls.a.refresh()).toMatchObject({ game: "tolls", result: { winner: "a" } });
  expect(await tiltyard(["verify", `${url}/v1/matches/${tolls.id}`])).toEqual(failed(/"tolls".*folder of the project/));
});

test.concurrent("games written as plain objects are played, verified and described", async (context) => {
  const { project, restart } = await studio(context);
  project.write("src/games.ts", readFileSync(join(ROOT, "test/fixtures/games/plain-objects.js"), "utf8"));
  const url = await restart();
  expect(await project.tiltyard("demo", url)).toMatchObject(verified("Verified:"));

  const response = await fetch(`${url}/openapi.json`);
  const text = await response.text();
  expect(response.status, text).toBe(200);
  expect(text).not.toMatch(/joust|arena|tactics|classic/i);
  const { components, webhooks } = JSON.parse(text);
  expect(text).toContain(JSON.stringify(["mixed", "unknown", "custom", "lazy", "record", "shared", "named"]));
  expect(components.schemas.MixedLoadout.properties).toMatchObject({
    name: { type: "string" },
    notes: { type: "object" },
  });
  expect(JSON.stringify(components.schemas.Named.properties.child)).toContain("#/components/schemas/Named");
  expect(Object.keys(webhooks)).toContain("mixed.taken");
  const references = [...text.matchAll(/"\$ref":"#\/components\/schemas\/([^"]+)"/g)].map(([, name]) => name);
  expect(references).toContain("LazyLoadout");
  expect(references.filter((name) => !(name in components.schemas))).toEqual([]);
});

test.concurrent("the OpenAPI document has its examples when the default game is over in one step", async (context) => {
  const { project, restart } = await studio(context);
  project.edit("src/tolls.ts", "bridges: 3", "bridges: 1");
  const response = await fetch(`${await restart()}/openapi.json`);
  const text = await response.text();
  expect(response.status, text).toBe(200);
  expect(Object.keys(JSON.parse(text).components.schemas)).toContain("TollsState");
  expect(text).toContain('"game":"tolls"');
});

describe("a new project", () => {
  const RETIRED_KEY = "ab".repeat(32);
  const cleanUps = [];
  let project = null;
  let server = null;
  beforeAll(async () => {
    project = await linkedProject((cleanUp) => cleanUps.push(cleanUp));
    project.edit("wrangler.toml", 'RATE_LIMITS = "on"\n', "");
    project.edit("wrangler.toml", 'RETIRED_SIGNING_KEYS = ""', `RETIRED_SIGNING_KEYS = "${RETIRED_KEY}"`);
    server = await startServer({ cwd: join(project.root, "src") });
  });
  afterAll(async () => {
    await server?.stop();
    for (const cleanUp of cleanUps) cleanUp();
  });
  const get = (path) => fetch(server.url + path);

  test("serves only its own game, even when started from a subfolder, and the package's page", async () => {
    expect((await (await get("/v1/rulesets")).json()).items).toMatchObject([{ id: "tolls-short", bots: ["novice"] }]);
    expect(await (await get("/")).text()).toBe(readFileSync(join(ROOT, "dist/assets/index.html"), "utf8"));
  });

  test("uses the settings in its own wrangler.toml", async () => {
    expect(await (await get("/v1/signing-keys")).text()).toContain(RETIRED_KEY);
  });

  test("takes a setting that its file leaves out from the environment", async () => {
    const args = ["serve", "--port", "0", "--data", temporaryFolder()];
    const run = await tiltyard(args, { cwd: project.root, env: { TILTYARD_RATE_LIMITS: "maybe" } });
    expect(run).toEqual(failed(/RATE_LIMITS must be/));
  });

  test("has a demo of its game, with or without a running server", async () => {
    const story = { code: 0, stdout: expect.stringMatching(/in tolls.*Step 3 \(bid\).*Verified: 3 steps/s) };
    expect(await project.tiltyard("demo", server.url)).toMatchObject(story);
    expect(await project.tiltyard("demo")).toMatchObject(story);
    expect(await tiltyard(["demo", server.url])).toEqual(failed(/hosts tolls.*folder of the project/));
  });
});

test.concurrent.for([
  ["a live step", "[arena]", /cannot play live steps/],
  ["an endless game", "[{ ...tolls, play: (state) => state }]", /stops after 50 moves/],
])("the demo resigns in %s, and still verifies", async ([, list, reason], { onTestFinished }) => {
  const project = await linkedProject(onTestFinished);
  project.edit("src/games.ts", "[tolls]", `${list};\nimport { arena } from "tiltyard/rules"`);
  const { code, stdout, stderr } = await project.tiltyard("demo");
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(reason);
  expect(stdout).toMatch(/\(resign\w*\)\.\nVerified/);
});

test.concurrent.for([
  ["a syntax error", "src/games.ts", "[tolls]", "[tolls", /Cannot build src\/games.ts.*src\/games.ts:4:/s],
  ["a missing import", "src/games.ts", "./tolls.ts", "./toll.ts", /Could not resolve "\.\/toll.ts"/],
  ["no games export", "src/games.ts", "export const", "const", /must export a list called games/],
  ["a game in place of a list", "src/games.ts", "[tolls]", "tolls", /must export a list called games/],
  ["an empty list", "src/games.ts", "[tolls]", "[]", /src\/games.ts: .*list of games is empty/s],
  ["an invalid game", "src/games.ts", "[tolls]", "[{ ...tolls, play: 1 }]", /tolls has no play/],
  ["a version twice", "src/games.ts", "[tolls]", "[tolls, tolls]", /Version 1 of tolls is listed twice/],
  ["code that throws", "src/games.ts", "[tolls]", "[tols]", /failed while it was loading: tols is not defined/],
  ["a class not exported", "src/worker.ts", "LobbyActor, ", "", /export const { LobbyActor } = server;/],
  ["a missing binding", "wrangler.toml", '"LOBBIES"', '"HALLS"', /name = "LOBBIES"\nclass_name = "LobbyActor"/],
  ["a damaged wrangler.toml", "wrangler.toml", "\n[vars]", "\n[vars", /Cannot read .*wrangler.toml/],
  [
    "a wrong type in wrangler.toml",
    "wrangler.toml",
    "period = 60",
    'period = "60"',
    /at ratelimits\[2\].simple.period/,
  ],
  ["a damaged package.json", "package.json", '"private": true,', '"private"', /package.json is not JSON/],
  ["a marker without games", "package.json", '"games"', '"game"', /must name the file of games/],
])("serve explains %s, and opens no data", async ([, file, from, to, message], { onTestFinished }) => {
  const project = await linkedProject(onTestFinished);
  project.edit(file, from, to);
  const run = await project.tiltyard("serve", "--port", "0");
  expect(run).toEqual(failed(message));
  expect(run.stderr.length).toBeLessThan(1000);
  expect(() => project.read(".tiltyard")).toThrow(/ENOENT/);
});

test("a project with a second version of zod, or none, is told what to install", async () => {
  const project = await linkedProject();
  rmSync(join(project.root, "node_modules/zod"));
  expect(await project.tiltyard("serve", "--port", "0")).toEqual(failed(/Run "npm install" in/));
  mkdirSync(join(project.root, "node_modules/zod"));
  project.write("node_modules/zod/package.json", '{"name": "zod", "version": "3.25.0"}');
  expect(await project.tiltyard("serve", "--port", "0")).toEqual(failed(/zod 3.25.0.*--save-exact zod@4/));
});

test.each(['{"dependencies": {"tiltyard": "0.1.0"}}', "{"])(
  "a folder whose package.json is %s is no project, whatever its src/games.ts holds",
  async (manifest) => {
    const project = await linkedProject();
    writeFileSync(join(project.root, "package.json"), manifest);
    const server = await startServer({ cwd: project.root });
    const rulesets = await (await fetch(`${server.url}/v1/rulesets`)).json();
    const { stdout } = await server.stop();
    expect(rulesets.items[0].game).toBe("joust");
    expect(stdout).not.toContain("Games");
  },
);
