import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { commitmentOf, Tiltyard } from "../../src/client/index.ts";
import { run, startServer, temporaryFolder, tiltyard } from "../support/server.ts";

const DUELIST = { archetype: "duelist" };
const PATIENT = { timeout: 20_000 };

/** Stopped when the test ends. */
async function serve({ onTestFinished }, options = {}) {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  return server;
}

async function expectFree(port) {
  const probe = createServer().listen(port, "127.0.0.1");
  await once(probe, "listening");
  await once(probe.close(), "close");
}

async function workerdOf({ pid }) {
  const { stdout } = await run("ps", ["-A", "-o", "pid=,ppid=,comm="]);
  const rows = stdout.split("\n").map((row) => row.trim().split(/\s+/));
  const children = rows.filter(([, parent, ...name]) => Number(parent) === pid && name.join().includes("workerd"));
  expect(children).toHaveLength(1);
  return Number(children[0][0]);
}

// It mostly sleeps, so the next runs beside it.
test.concurrent("a server killed across a deadline gives the time again, then calls it with nobody polling", async (context) => {
  const data = temporaryFolder(context.onTestFinished);
  const first = await serve(context, { data });
  const [a, b] = [new Tiltyard({ url: first.url }), new Tiltyard({ url: first.url })];
  const [{ id: playerId }] = await Promise.all([a.signUp({ name: "A" }), b.signUp({ name: "B" })]);
  const ours = await a.createMatch({ loadout: { archetype: "charger" }, stepSeconds: 3 });
  const theirs = await b.joinMatch(ours.id, DUELIST);
  // The first commitment has a clock of its own, so the one that is missed is the reveal after it.
  const put = async (client, body) => {
    const headers = { authorization: `Bearer ${await client.token()}`, "content-type": "application/json" };
    const url = `${first.url}/v1/matches/${ours.id}/steps/1/commitment`;
    return (await fetch(url, { method: "PUT", headers, body: JSON.stringify(body) })).json();
  };
  const opening = { move: "slow/coup-fort", salt: "ab".repeat(16) };
  await put(a, { ...opening, commitment: commitmentOf(ours.id, 1, "a", opening) });
  const { step } = await put(b, { commitment: commitmentOf(ours.id, 1, "b", opening) });
  await first.stop("SIGKILL");
  expect(step.todo).toBe("reveal");
  await sleep(Date.parse(step.deadline) + 2100 - Date.now());

  await serve(context, { data, port: first.port });
  // A history is read from D1, so asking for it wakes no match.
  await vi.waitFor(async () => expect((await a.history(playerId)).items).toHaveLength(1), {
    ...PATIENT,
    interval: 250,
  });
  const { timeline, result } = await theirs.transcript();
  const calls = timeline.filter(({ type }) => type === "clock");
  expect(calls).toMatchObject([
    { call: "extension", seats: ["b"] },
    { call: "timeout", seats: ["b"] },
  ]);
  expect(Date.parse(calls[1].at) - Date.parse(calls[0].at)).toBeGreaterThanOrEqual(3000);
  expect(result).toEqual({ winner: "a", reason: "timeout" });
});

test.concurrent("players, matches and keys outlive a stop and a SIGKILL, and each frees the port", async (context) => {
  const data = temporaryFolder(context.onTestFinished);
  let server = await serve(context, { data });
  const { url, port, operatorKey } = server;
  expect(operatorKey).toMatch(/^tyo_[0-9a-f]{64}$/);
  const client = new Tiltyard({ url });
  await client.signUp({ name: "Bradamante" });
  const signingKeys = await client.signingKeys();

  for (const [signal, code] of Object.entries({ SIGINT: 0, SIGKILL: null })) {
    const { id } = await client.createMatch({ loadout: DUELIST });
    expect((await server.stop(signal)).code).toBe(code);
    await vi.waitFor(() => expectFree(port), PATIENT);
    server = await serve(context, { data, port });
    expect(server.operatorKey).toBe(operatorKey);
    expect(await client.signingKeys()).toEqual(signingKeys);
    expect((await client.me()).matches[0]).toMatchObject({ id, status: "open" });
  }
});

test("clients that are already knocking get no answer until the database is migrated", async (context) => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const firstAnswer = vi.waitFor(() => fetch(`http://127.0.0.1:${port}/v1/health`), { ...PATIENT, interval: 5 });
  await serve(context, { port });
  expect((await firstAnswer).status).toBe(200);
});

test("serve exits 1, saying why, when its workerd is killed", async (context) => {
  const server = await serve(context);
  process.kill(await workerdOf(server), "SIGKILL");
  expect(await server.exited).toMatchObject({ code: 1, stderr: expect.stringContaining("runtime stopped (SIGKILL)") });
});

test("an operator key from the environment is not printed, and SIGTERM is a clean stop", async (context) => {
  const server = await serve(context, { env: { TILTYARD_OPERATOR_KEY: "a-key-of-our-own" } });
  const { code, stdout, stderr } = await server.stop();
  expect(code).toBe(0);
  expect(stdout).toContain("from TILTYARD_OPERATOR_KEY");
  expect(stdout + stderr).not.toContain("a-key-of-our-own");
});

test("serve will not replace damaged secrets", async () => {
  const data = temporaryFolder();
  writeFileSync(join(data, "secrets.json"), "{");
  const failed = await tiltyard(["serve", "--port", "0", "--data", data]);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining("secrets.json is damaged") });
});
