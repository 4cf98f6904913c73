import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Tiltyard } from "../../dist/client/index.js";
import { credentialFor, isOnThisMachine } from "../../src/cli/operator-client.ts";
import { MAIN, ROOT, startServer, tiltyard } from "../support/server.ts";

const SECRET = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;
let server = null;
let operator = null;

beforeAll(async () => {
  server = await startServer();
  operator = new Tiltyard({ url: server.url, key: server.operatorKey });
});
afterAll(() => server?.stop());

const here = () => ["--url", server.url, "--data", server.data];
const run = (line, env?) => tiltyard([...line.split(" "), ...here()], { env });
const failed = (code, text) => ({ code, stdout: "", stderr: expect.stringContaining(text) });
const eventually = (probe) => vi.waitFor(probe, { timeout: 15_000, interval: 10 });
const webhooksOf = async (key) => (await new Tiltyard({ url: server.url, key }).webhooks.list()).items;

async function listening(...args) {
  const child = spawn(process.execPath, [MAIN, "listen", ...args], { env: {} });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "close").then(([code]) => code);
  const listener = { child, exited, stdout: "", stderr: "", stop: () => child.kill("SIGINT") && exited };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      listener[name] += text;
    });
  }
  await eventually(() => expect(listener.stderr).toContain("Listening at"));
  return Object.assign(listener, { url: /http:\S+\//.exec(listener.stderr)[0] });
}

test.concurrent.each(["keys create", "keys rotate", "listen"])(
  "%s --help gives exit codes, and flags in the manual",
  async (name) => {
    const { code, stdout } = await tiltyard([...name.split(" "), "--help"]);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/Exit codes:\n {2}0 .*\n {2}1 .*\n {2}2 /)]);
    const manual = readFileSync(join(ROOT, "docs/reference/command-line.md"), "utf8");
    expect(stdout.match(/--[a-z-]+/g).filter((flag) => !manual.includes(flag))).toEqual([]);
  },
);

test("a folder's operator key is given only for a server on this machine", () => {
  const target = { url: "https://tiltyard.test", data: server.data };
  expect(() => credentialFor(target, {})).toThrow("Set TILTYARD_OPERATOR_KEY");
  expect(credentialFor(target, { TILTYARD_OPERATOR_KEY: "set" })[0]).toBe("set");
  expect(credentialFor({ ...target, url: server.url }, {})[0]).toBe(server.operatorKey);
  expect(() => credentialFor({ url: server.url, data: join(server.data, "none") }, {})).toThrow("no operator key");
  expect(["http://localhost:1", "http://[::1]", "http://127.0.0.1.test"].map(isOnThisMachine)).toEqual([
    true,
    true,
    false,
  ]);
});

describe("keys", () => {
  test("a key is made, rotated, listed and revoked", async () => {
    const made = JSON.parse((await run("keys create League --scopes webhooks,matches --json")).stdout);
    expect(made).toMatchObject({ name: "League", scopes: ["webhooks", "matches"] });
    const [rotated] = /tyk_\w+/.exec((await run(`keys rotate ${made.id} --overlap 0`)).stdout);
    await expect(webhooksOf(made.key)).rejects.toMatchObject({ code: "unauthenticated" });
    expect(await webhooksOf(rotated)).toEqual([]);
    expect((await run("keys list")).stdout).toMatch(
      new RegExp(`${made.id} +webhooks,matches +\\d{4}\\S+Z +no +League`),
    );
    expect(await run(`keys revoke ${made.id}`)).toMatchObject({ code: 0, stderr: "" });
    await expect(webhooksOf(rotated)).rejects.toMatchObject({ code: "unauthenticated" });
  });

  test("the list follows every page", async () => {
    const made = await Promise.all(
      Array.from({ length: 51 }, () => operator.keys.create({ name: "Club", scopes: ["matches"] })),
    );
    const listed = JSON.parse((await run("keys list --json")).stdout).filter(({ name }) => name === "Club");
    expect(listed.map(({ id }) => id).sort()).toEqual(made.map(({ id }) => id).sort());
  });
});

test.concurrent.each([
  ["keys create League --scopes everything", {}, 2, "scopes"],
  ["keys rotate x --overlap soon", {}, 2, "whole number of seconds"],
  ["keys revoke nobody", {}, 1, "no key"],
  ["keys list", { TILTYARD_OPERATOR_KEY: "wrong" }, 1, "does not know the key from TILTYARD_OPERATOR_KEY"],
  ["listen --events match.lost", {}, 2, "events"],
  [`listen --secret ${SECRET}`, {}, 2, "cannot be used with"],
])("`tiltyard %s` says what is wrong", async (line, env, code, text) => {
  expect(await run(line, env)).toEqual(failed(code, text));
});

describe("listen", () => {
  test("registers, prints a match's events, and deletes its endpoint on Ctrl-C", async () => {
    const listener = await listening(...here(), "--json", "--events", "match.created");
    const player = new Tiltyard({ url: server.url });
    await player.signUp({ name: "Rider" });
    const { id } = await player.createMatch({ loadout: { archetype: "duelist" } });
    await eventually(() =>
      expect(JSON.parse(listener.stdout)).toMatchObject({
        id: expect.stringMatching(/^msg_/),
        type: "match.created",
        data: { matchId: id },
      }),
    );
    expect(await webhooksOf(server.operatorKey)).toMatchObject([{ url: listener.url, events: ["match.created"] }]);
    expect(await listener.stop()).toBe(0);
    expect(await webhooksOf(server.operatorKey)).toEqual([]);
  });

  test("registers as a key, and deletes its endpoint when its pipe closes", async () => {
    const { key } = await operator.keys.create({ name: "Studio", scopes: ["webhooks"] });
    const listener = await listening("--url", server.url, "--key", key);
    const [{ id }] = await webhooksOf(key);
    listener.child.stdout.destroy();
    await new Tiltyard({ url: server.url, key }).webhooks.test(id);
    expect(await listener.exited).toBe(0);
    expect(await webhooksOf(key)).toEqual([]);
  });

  test("prints each event of a batch under its own id", async () => {
    const listener = await listening(...here(), "--json");
    const { webhooks } = new Tiltyard({ url: server.url, key: server.operatorKey });
    const [endpoint] = await webhooksOf(server.operatorKey);
    expect(await webhooks.change(endpoint.id, { batchSize: 10, status: "paused" })).toMatchObject({ batchSize: 10 });
    const sent = [await webhooks.test(endpoint.id), await webhooks.test(endpoint.id)];
    await webhooks.change(endpoint.id, { status: "active" });
    const printed = () =>
      listener.stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    await eventually(() => expect(printed()).toMatchObject(sent.map(({ id }) => ({ id, type: "webhook.test" }))));
    expect(await listener.stop()).toBe(0);
  });

  test("with a secret, prints what verifies and refuses the rest", async () => {
    const listener = await listening("--secret", SECRET, "--port", "0");
    const body = JSON.stringify({ type: "webhook.test", timestamp: "then", data: { sequence: 1 } });
    const send = async (sent, at = new Date()) => {
      const headers = {
        "webhook-id": "msg_1",
        "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
        "webhook-signature": new Webhook(SECRET).sign("msg_1", at, body),
      };
      return (await fetch(listener.url, { method: "POST", headers, body: sent })).status;
    };
    expect([await send(body), await send(`${body} `), await send(body, new Date(1e12))]).toEqual([204, 400, 400]);
    const again = (secret) => tiltyard(["listen", "--secret", secret, "--port", new URL(listener.url).port]);
    expect(await Promise.all([again(SECRET), again(SECRET.slice(0, -2))])).toEqual([
      failed(1, "is in use"),
      failed(2, "A secret is whsec_"),
    ]);
    expect(await listener.stop()).toBe(0);
    expect(listener.stdout).toBe('then  webhook.test  msg_1  verified\n  {"sequence":1}\n');
    expect(listener.stderr.match(/Refused a request/g)).toHaveLength(2);
  });
});
