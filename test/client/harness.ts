import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import { memoryStore, Tiltyard } from "../../src/client/index.ts";
import { conformingFetch } from "../support/conformance.ts";
import { startServer } from "../support/server.ts";

export const DUELIST = { archetype: "duelist" };
/** If two duelists both declare this, step 2 asks them both to shift. */
export const WALK = "slow/coup-fort";

export const VECTORS = readFileSync(new URL("../fixtures/joust.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** A tap that never answers, like a dead network, until the client aborts. */
export function silence({ signal }) {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

/** A tap that intercepts the first request to a path, and lets the rest through. */
export function once(ending, intercept) {
  let done = false;
  return (request, send) => {
    if (done || !request.path.endsWith(ending)) return send();
    done = true;
    return intercept(request, send);
  };
}

/** A tap that sends the request and loses the reply. */
export async function dropReply(_, send) {
  await send();
  throw new TypeError("fetch failed");
}

/** A tap that edits each successful reply. */
export const forging = (edit) => async (_, send) => {
  const response = await send();
  if (!response.ok) return response;
  const body = await response.json();
  edit(body);
  return Response.json(body);
};

/** Starts one real server for a test file, and makes clients whose requests can be inspected and intercepted. */
export function clientHarness(env = {}) {
  let server = null;
  let conforming = null;
  const conformanceErrors = [];
  beforeAll(async () => {
    server = await startServer({ args: ["--no-rate-limits"], env });
    conforming = await conformingFetch(server.url);
  });
  afterAll(() => server?.stop());
  afterEach(() => {
    vi.restoreAllMocks();
    // The client treats any error from fetch as a network failure and retries, which would hide a failed check.
    expect(conformanceErrors.splice(0)).toEqual([]);
  });

  async function send(url, init) {
    try {
      return await conforming(url, init);
    } catch (error) {
      if (error.name === "AssertionError") conformanceErrors.push(error.message);
      throw error;
    }
  }

  /** A client with its own store. Set its `tap(request, send)` to intercept its requests. */
  function device({ store = memoryStore(), ...options } = {}) {
    const self = { store, sent: [], tap: (_, pass) => pass() };
    const fetch = (url, init) => {
      const request = { ...init, path: new URL(url).pathname, body: init.body && JSON.parse(init.body) };
      self.sent.push(request);
      return self.tap(request, () => send(url, init));
    };
    self.client = new Tiltyard({ url: server.url, store, fetch, WebSocket: false, ...options });
    return self;
  }

  async function rider(options) {
    const self = device(options);
    self.profile = await self.client.signUp({ name: "Rider" });
    return self;
  }

  /** Two riders in a match that has started, each with its `match`, and nothing yet in `sent`. */
  async function duel({ loadouts = { a: DUELIST, b: DUELIST }, clients = {}, ...terms } = {}) {
    const [a, b] = await Promise.all([rider(clients.a), rider(clients.b)]);
    a.match = await a.client.createMatch({ loadout: loadouts.a, ...terms });
    b.match = await b.client.joinMatch(a.match.id, loadouts.b);
    await a.match.refresh();
    for (const each of [a, b]) each.sent.length = 0;
    return { a, b };
  }

  return { device, rider, duel, operator: () => device({ key: server.operatorKey }).client };
}

/** Leaves `move` committed and unrevealed, as an app does that is closed while it waits. */
export async function commitAndLeave(rider, move) {
  const closing = new AbortController();
  rider.tap = once("/commitment", async (_, send) => {
    const reply = send();
    reply.catch(() => undefined);
    await vi.waitFor(
      async () => {
        const { step, you } = (await rider.client.match(rider.match.id)).view;
        expect(step.commitments[you]).toBeDefined();
      },
      { timeout: 20_000 },
    );
    closing.abort(new Error("closed"));
    return reply;
  });
  await expect(rider.match.play(move, { signal: closing.signal })).rejects.toThrow("closed");
}
