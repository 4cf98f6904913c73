import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { Miniflare } from "miniflare";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { workerOptions } from "../../dist/cli/local/config.js";
import { databaseWorker } from "../../dist/cli/local/database.js";
import { migrate } from "../../dist/cli/local/migrate.js";
import { verifyTranscript } from "../../src/rules/index.ts";
import { Api, seal, until } from "../released/data/api.js";
import { startReceiver } from "../released/data/receiver.js";
import { newFolder, ROOT, removeFolder, startServer, temporaryFolder, tiltyard } from "../support/server.ts";
import { copySecrets, LADDER, ranked, signUp, TICKET, unpackRelease, withDatabase } from "../support/stored-data.ts";

const folder = newFolder();
const FILE = join(folder, "backup.jsonl");
const secretsIn = (data) => JSON.parse(readFileSync(join(data, "secrets.json"), "utf8"));
const on = ({ url, operatorKey }, ...args) =>
  tiltyard([...args, "--url", url], { env: { TILTYARD_OPERATOR_KEY: operatorKey } });
const failed = (code, text) => ({ code, stderr: expect.stringContaining(text) });
const saying = (text) => ({ code: 0, stdout: expect.stringContaining(text) });

let receiver = null;
/** What was played on the first server, and the text of its replies by path. */
let played = null;

async function play(api, operatorKey) {
  const [ada, bea, cyd, dot] = await Promise.all(["Ada", "Béa", "巴御前", "Dot"].map((name) => signUp(api, name)));
  const scopes = ["matches", "tournaments", "webhooks"];
  const { key } = await api.post("/v1/keys", operatorKey, { name: "League", scopes });
  const hook = await api.post("/v1/webhooks", key, { url: receiver.url });
  await api.ok("PATCH", `/v1/webhooks/${hook.id}`, key, { status: "paused" });

  const rated = await api.pair(ada.token, bea.token, TICKET);
  await api.play(rated.id, rated.tokens);
  await ranked(api, ada, 1);

  const cup = await api.post("/v1/tournaments", key, { name: "Cup", format: "single-elimination" });
  const cupPath = `/v1/tournaments/${cup.id}`;
  const tokens = Object.fromEntries([ada, bea, cyd, dot].map(({ id, token }) => [id, token]));
  for (const player of Object.keys(tokens)) await api.post(`${cupPath}/entrants`, key, { player });
  await api.post(`${cupPath}/start`, key);
  const [{ a, b, matchIds }] = (await api.get(cupPath)).pairings;
  for (const player of [a, b]) await api.post(`/v1/matches/${matchIds[0]}/join`, tokens[player], {});
  await api.post(`/v1/matches/${matchIds[0]}/resign`, tokens[b]);
  await until("the result", async () => (await api.get(cupPath)).pairings[0].decision);

  const unfinished = await api.pair(cyd.token, dot.token, TICKET);
  const { step } = await api.get(`/v1/matches/${unfinished.id}`, unfinished.tokens.a);
  const opening = seal(unfinished.id, step.number, "a", step.legal[0]);
  const stepPath = `/v1/matches/${unfinished.id}/steps/${step.number}`;
  await api.ok("PUT", `${stepPath}/commitment`, unfinished.tokens.a, { commitment: opening.commitment });

  const paths = [
    ...[ada, bea, cyd, dot].flatMap(({ id }) =>
      ["", "/matches", "/ratings/normalized"].map((part) => `/v1/players/${id}${part}`),
    ),
    ...[rated.id, matchIds[0]].flatMap((id) => [`/v1/matches/${id}`, `/v1/matches/${id}/transcript`]),
    ...[LADDER, `/v1/ladders/normalized/players/${ada.id}`, cupPath, "/v1/tournaments"],
  ];
  const reads = await readAll(api, paths, key);
  const players = [ada, bea, cyd, dot];
  return { players, tokens, key, hook, cup, rated, unfinished: { ...unfinished, opening, stepPath }, reads };
}

async function readAll(api, paths, key) {
  const reads = {};
  for (const path of paths) {
    const { status, text } = await api.call("GET", path, key);
    expect(status, path).toBe(200);
    reads[path] = text.replace(/"now":"[^"]*"/, "");
  }
  return reads;
}

beforeAll(async () => {
  receiver = await startReceiver();
  const server = await startServer({ data: join(folder, "data") });
  try {
    played = await play(new Api(server.url), server.operatorKey);
    const run = await tiltyard(["backup", FILE, "--url", server.url, "--data", server.data]);
    expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/Players +4\s+Matches +4\s+Tournaments +1/) });
  } finally {
    await server.stop();
  }
});

afterAll(() => {
  receiver?.stop();
  removeFolder(folder);
});

async function emptyServer({ sameSecrets = true, from = join(folder, "data") } = {}) {
  const data = temporaryFolder();
  if (sameSecrets) copySecrets(from, data);
  const server = await startServer({ data, args: ["--no-rate-limits"] });
  onTestFinished(() => server.stop());
  return server;
}

/** A Worker with another name has other namespaces, which refuse the first one's ids, as on Cloudflare. */
async function otherDeployment(name, settings) {
  const secrets = secretsIn(join(folder, "data"));
  const worker = { ...workerOptions({}, { ...secrets, ...settings }), name };
  const miniflare = new Miniflare({
    workers: [worker, databaseWorker(worker.d1Databases)],
    cf: false,
    handleRuntimeStdio: (...streams) => streams.map((stream) => stream.resume()),
  });
  onTestFinished(() => miniflare.dispose());
  await migrate(miniflare);
  return { url: (await miniflare.ready).origin, operatorKey: secrets.TILTYARD_OPERATOR_KEY };
}

async function expectSameReads({ url }) {
  expect(await readAll(new Api(url), Object.keys(played.reads), played.key)).toEqual(played.reads);
}

async function expectPlayToGoOn({ url }) {
  const api = new Api(url);
  const { players, tokens, key, hook, cup, rated, unfinished } = played;
  for (const { id, refreshToken } of players) {
    const { token } = await api.post("/v1/tokens", null, { refreshToken });
    expect(await api.get("/v1/players/me", token)).toMatchObject({ id });
  }

  const { id, opening, stepPath } = unfinished;
  const { step } = await api.get(`/v1/matches/${id}`, unfinished.tokens.b);
  const answer = seal(id, step.number, "b", step.legal[0]);
  await api.ok("PUT", `${stepPath}/commitment`, unfinished.tokens.b, { commitment: answer.commitment });
  for (const [seat, { move, salt }] of Object.entries({ a: opening, b: answer })) {
    await api.ok("PUT", `${stepPath}/move`, unfinished.tokens[seat], { move, salt });
  }
  await api.play(id, unfinished.tokens);
  const transcript = await api.get(`/v1/matches/${id}/transcript`);
  expect(transcript.steps[0].moves.a).toEqual(opening);
  expect(verifyTranscript(transcript).fault).toBeUndefined();
  await ranked(api, players[2], 1);

  expect((await api.finishTournament(cup.id, tokens)).standings).toHaveLength(4);
  expect(await api.post(`/v1/matches/${rated.id}/rematch`, rated.tokens.a, {})).toMatchObject({ status: "open" });

  receiver.received.length = 0;
  await api.ok("PATCH", `/v1/webhooks/${hook.id}`, key, { status: "active" });
  const heard = () => receiver.received.map(({ body, headers }) => new Webhook(hook.secret).verify(body, headers).type);
  await expect
    .poll(heard, { timeout: 20_000 })
    .toEqual(expect.arrayContaining(["tournament.started", "tournament.finished"]));
}

test("a backup is private, and no draft is left beside it", () => {
  expect(statSync(FILE).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder).sort()).toEqual(["backup.jsonl", "data"]);
});

test("a restored server reads as the first did, play goes on, and a second restore changes nothing", async () => {
  const server = await emptyServer();
  expect(await on(server, "restore", FILE)).toMatchObject(saying("Restored to"));
  await expectSameReads(server);
  await expectPlayToGoOn(server);

  const [api, path] = [new Api(server.url), `/v1/webhooks/${played.hook.id}`];
  await api.ok("DELETE", path, played.key);
  expect(await on(server, "restore", FILE)).toMatchObject(saying("Nothing was changed"));
  expect((await api.call("GET", path, played.key)).status).toBe(404);
});

test("another deployment takes the backup once FOREIGN_IDS is on, and can be backed up in its turn", async () => {
  const unprepared = await otherDeployment("unprepared", {});
  expect(await on(unprepared, "restore", FILE)).toMatchObject(failed(1, "Set FOREIGN_IDS"));

  const second = await otherDeployment("second", { FOREIGN_IDS: "on" });
  expect(await on(second, "restore", FILE)).toMatchObject({ code: 0 });
  await expectSameReads(second);

  const again = join(temporaryFolder(), "again.jsonl");
  expect(await on(second, "backup", again)).toMatchObject({ code: 0 });
  const third = await otherDeployment("third", { FOREIGN_IDS: "on" });
  expect(await on(third, "restore", again)).toMatchObject({ code: 0 });
  await expectSameReads(third);
  await expectPlayToGoOn(third);
  expect(await on(second, "restore", again)).toMatchObject(failed(1, "another backup"));
});

/** Passes requests on. The reply to one whose path matches is lost or, with `edit`, changed. */
async function failingAt(pattern, { url, operatorKey }, edit = undefined) {
  const proxy = createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === "GET" ? null : await buffer(request);
    const reply = await fetch(url + request.url, { method, headers: { authorization: headers.authorization }, body });
    if (!pattern.test(request.url)) response.writeHead(reply.status).end(await reply.text());
    else if (edit) response.end(JSON.stringify(edit(await reply.json())));
    else response.writeHead(500).end('{"code":"internal","detail":"Cut off."}');
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return { url: `http://127.0.0.1:${proxy.address().port}`, operatorKey };
}

test("a restore that fails at each of its stages is finished by running it again", async () => {
  const server = await emptyServer();
  for (const stage of [/objects$/, /tables\/ratings$/, /resume$/]) {
    expect(await on(await failingAt(stage, server), "restore", FILE)).toMatchObject(failed(1, "again to resume"));
  }
  expect(await on(server, "restore", FILE)).toMatchObject(saying("Resuming an earlier restore"));
  await expectSameReads(server);
});

test("a backup that fails leaves no file, and none replaces a file", async () => {
  const [server, target] = [await emptyServer(), temporaryFolder()];
  const file = join(target, "new.jsonl");
  expect(await on(await failingAt(/ratings/, server), "backup", file)).toMatchObject(failed(1, "Cut off."));
  expect(await on({ ...server, operatorKey: "wrong" }, "backup", file)).toMatchObject(failed(1, "does not know"));
  expect(await on(server, "backup", join(target, "no/folder"))).toMatchObject(failed(2, "Cannot write"));
  expect(readdirSync(target)).toEqual([]);
  const before = readFileSync(FILE);
  expect(await on(server, "backup", FILE)).toMatchObject(failed(2, "exists"));
  expect(readFileSync(FILE)).toEqual(before);
});

test("an object that fails once is asked for again, and one that always fails is listed as left out", async () => {
  const server = await emptyServer();
  await on(server, "restore", FILE);
  const [flaky, broken] = [`match:${played.rated.id}`, `match:${played.unfinished.id}`];
  const fails = (name, items) => name === broken || (name === flaky && items.length > 1);
  const proxy = await failingAt(/objects$/, server, ({ items }) => ({
    items: items.map((item) => (fails(item.name, items) ? { ...item, dump: null, failure: "It is broken." } : item)),
  }));
  const file = join(temporaryFolder(), "backup.jsonl");
  const run = await on(proxy, "backup", file);
  expect(run).toMatchObject({ ...failed(1, `${broken}: It is broken.`), stdout: expect.stringMatching(/Matches +3/) });
  expect(await tiltyard(["restore", file, "--check"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(broken),
  });
});

test("a server with players, or with other secrets, is refused", async () => {
  const used = await emptyServer();
  await signUp(new Api(used.url), "Early");
  expect(await on(used, "restore", FILE)).toMatchObject(failed(1, "not empty: it has rows in players"));

  const server = await emptyServer({ sameSecrets: false });
  expect(await on(server, "restore", FILE)).toMatchObject(failed(1, "TILTYARD_TOKEN_SECRET and TILTYARD_SIGNING_KEY"));
  expect(await on(server, "restore", FILE, "--new-secrets")).toMatchObject({ code: 0 });
  const [{ refreshToken }] = played.players;
  expect(await new Api(server.url).post("/v1/tokens", null, { refreshToken })).toHaveProperty("token");
});

test("the first release's data is backed up before anyone has used it, and restored", async () => {
  const data = temporaryFolder();
  const saved = await unpackRelease(data);
  const first = await startServer({ data, args: ["--no-rate-limits"] });
  onTestFinished(() => first.stop());
  const file = join(temporaryFolder(), "backup.jsonl");
  expect(await on(first, "backup", file)).toMatchObject({ code: 0 });
  await first.stop();

  const server = await emptyServer({ from: data });
  expect(await on(server, "restore", file)).toMatchObject({ code: 0 });
  const [api, tokens] = [new Api(server.url), { ...saved.keys, operator: server.operatorKey }];
  for (const [name, { refreshToken }] of Object.entries(saved.players)) {
    tokens[name] = (await api.post("/v1/tokens", null, { refreshToken })).token;
  }
  const lost = {};
  for (const [name, { id, transcript }] of Object.entries(saved.over)) {
    const { status, text } = await api.call("GET", `/v1/matches/${id}/transcript`);
    if (status === 404) lost[id] = JSON.parse(transcript).abortReason;
    else expect(text, name).toBe(transcript);
  }
  // Nothing refers to an aborted match, so a backup cannot find it.
  expect(Object.values(lost)).toEqual(["declined", "declined", "no-show", "timeout"]);
  for (const { path, as, status, body } of saved.reads.filter(({ path }) => !(path.split("/")[3] in lost))) {
    expect(await api.call("GET", path, tokens[as]), path).toMatchObject({ status, body });
  }
});

test.for([
  ["cut in a line", (text) => text.slice(0, text.length / 2), "is cut short"],
  ["cut after a line", (text) => text.replace(/.*\n$/, ""), "is cut short"],
  ["cut in its header", (text) => text.slice(0, 40), "is cut short"],
  ["edited", (text) => text.replace("Ada", "Eve"), "checksum is wrong"],
  ["missing a line", (text) => text.replace(/\n.*/, ""), "checksum is wrong"],
  ["newer", (text) => text.replace('"format":1', '"format":2'), "from a newer Tiltyard"],
  ["empty", () => "", "is empty"],
  ["gzipped", (text) => gzipSync(text), "Unpack it first"],
  ["in UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le"), "UTF-16"],
  ["an export of D1", () => "PRAGMA defer_foreign_keys=TRUE;", "is an export of D1"],
  ["other JSON", () => '{"name":"tiltyard"}', "was not made by"],
])("a file that is %s is refused before any server is asked", async ([, spoil, cause]) => {
  const file = join(temporaryFolder(), "spoiled");
  writeFileSync(file, spoil(readFileSync(FILE, "utf8")));
  const listener = await startReceiver();
  onTestFinished(listener.stop);
  expect(await on({ url: listener.url, operatorKey: "key" }, "restore", file)).toMatchObject(failed(2, cause));
  expect(listener.received).toEqual([]);
});

test("a file with Windows line ends and a byte order mark restores", async () => {
  const file = join(temporaryFolder(), "windows.jsonl");
  writeFileSync(file, `\ufeff${readFileSync(FILE, "utf8").replaceAll("\n", "\r\n")}\r\n`);
  expect(await tiltyard(["restore", file, "--check"])).toMatchObject(saying("is intact"));
  const server = await emptyServer();
  expect(await on(server, "restore", file)).toMatchObject({ code: 0 });
  await expectSameReads(server);
});

test("rebuild brings back the profiles and rankings that D1 has lost", async () => {
  const [ada, bea] = played.players;
  const lose = (...ids) =>
    withDatabase(join(folder, "data"), (batch) =>
      batch([[`DELETE FROM players WHERE id IN (${ids.map(() => "?")})`, ...ids], ["DELETE FROM ratings"]]),
    );
  const rebuilt = async (args, expected) => {
    const server = await startServer({ data: join(folder, "data") });
    onTestFinished(() => server.stop());
    const api = new Api(server.url);
    expect((await api.get(LADDER)).items).toEqual([]);
    expect(await on(server, "rebuild", ...args)).toMatchObject(expected);
    for (const path of [LADDER, `/v1/ladders/normalized/players/${ada.id}`, `/v1/players/${bea.id}`]) {
      expect((await api.call("GET", path)).text).toBe(played.reads[path]);
    }
    await server.stop();
  };
  await lose(bea.id);
  await rebuilt([], saying("from D1's list: 3\nPlayers that D1 lacked, found as opponents: 1"));
  await lose(ada.id, bea.id);
  await rebuilt(["--players", `${ada.id},nobody`], failed(1, "no player with the id nobody"));
});

test.concurrent.each(["backup", "restore", "rebuild"])(
  "%s --help gives only flags that the manual has",
  async (name) => {
    const { code, stdout } = await tiltyard([name, "--help"]);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/Exit codes:\n {2}0 .*\n {2}1 .*\n {2}2 /)]);
    const manual = readFileSync(join(ROOT, "docs/guides/backup-and-restore.md"), "utf8");
    expect(stdout.match(/--[a-z-]+/g).filter((flag) => !manual.includes(flag))).toEqual([]);
  },
);
