// Calls the Worker from inside workerd. Every reply and frame is validated against the OpenAPI document.
import { env } from "cloudflare:workers";
import { expect, onTestFinished, vi } from "vitest";
import worker from "../../dist/worker/index.js";
import { conformance } from "./conformance.ts";

const ORIGIN = "https://tiltyard.test";
export const OPERATOR = env.TILTYARD_OPERATOR_KEY;
export const DUELIST = { archetype: "duelist" };

export const checks = conformance(await (await worker.fetch(new Request(`${ORIGIN}/openapi.json`), env)).json());

let addresses = 0;

/** Each request comes from a new address, unless `headers` sets one. `settings` override the Worker's. */
export async function call(
  method,
  path,
  token?,
  body?,
  { headers = {}, settings = undefined, signal = undefined } = {},
) {
  const raw =
    body === undefined || typeof body === "string" || body instanceof Uint8Array || body instanceof ReadableStream;
  const request = new Request(ORIGIN + path, {
    method,
    headers: {
      "cf-connecting-ip": `address-${addresses++}`,
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
    body: raw ? body : JSON.stringify(body),
    signal,
  });
  const response = await worker.fetch(request, settings ? { ...env, ...settings } : env);
  await checks.reply(method, request.url, response);
  const text = response.webSocket ? "" : await response.text();
  const json = response.headers.get("content-type")?.includes("json");
  return {
    status: response.status,
    headers: response.headers,
    text,
    body: json ? JSON.parse(text) : null,
    webSocket: response.webSocket,
  };
}

export async function ok(method, path, ...rest) {
  const reply = await call(method, path, ...rest);
  expect(reply.status, `${method} ${path}: ${reply.text}`).toBeLessThan(300);
  return reply.body;
}

export async function refused(status, code, method, path, ...rest) {
  const reply = await call(method, path, ...rest);
  expect([reply.status, reply.body?.code], `${method} ${path}: ${reply.text}`).toEqual([status, code]);
  return reply.body;
}

export async function newPlayer(name = "Rider", cosmetics?) {
  const { player, token, refreshToken } = await ok("POST", "/v1/players", null, { name, cosmetics });
  return { id: player.id, token, refreshToken };
}

export function newKey(scopes = ["matches", "tournaments", "webhooks", "players"]) {
  return ok("POST", "/v1/keys", OPERATOR, { name: "Organizer", scopes });
}

export async function renew(...players) {
  for (const player of players)
    player.token = (await ok("POST", "/v1/tokens", null, { refreshToken: player.refreshToken })).token;
}

export function eventually(probe, timeout = 15_000) {
  return vi.waitFor(probe, { timeout, interval: 20 });
}

/** Stops the clock for the rest of the test. The Durable Objects share this isolate, so their clock stops too. */
export function stopClock() {
  // Start well ahead of the real clock, so that no alarm fires by itself.
  let now = Date.now() + 3_600_000;
  vi.spyOn(Date, "now").mockImplementation(() => now);
  return {
    pass(seconds) {
      now += Math.round(seconds * 1000);
    },
    in: (seconds) => new Date(now + Math.round(seconds * 1000)).toISOString(),
  };
}

/** Makes every statement on a table fail while `during` runs. */
export async function withoutTable(table, during) {
  await env.DB.exec(`ALTER TABLE ${table} RENAME TO ${table}_away`);
  try {
    return await during();
  } finally {
    await env.DB.exec(`ALTER TABLE ${table}_away RENAME TO ${table}`);
  }
}

/** Makes every use of D1 fail while `during` runs. */
export function withoutD1(during) {
  return whileFailing(Object.getPrototypeOf(env.DB), ["prepare", "withSession"], during);
}

/** Makes an actor's methods, or any others, throw while `during` runs. */
export async function whileFailing(prototype, methods, during) {
  const spies = methods.map((method) =>
    vi.spyOn(prototype, method).mockImplementation(() => {
      throw new Error("D1_ERROR: Network connection lost.");
    }),
  );
  try {
    return await during();
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** Holds the next call to an actor's method until `release`. `arrived` resolves once that call has come. */
export function holdNextCall(prototype, method) {
  const original = prototype[method];
  let state = "expected";
  vi.spyOn(prototype, method).mockImplementationOnce(async function (...args) {
    // Polled, because a promise cannot be shared between two objects' requests.
    for (state = "held"; state === "held"; ) await scheduler.wait(5);
    return original.apply(this, args);
  });
  const release = () => {
    state = "released";
  };
  onTestFinished(release);
  return { arrived: () => eventually(() => expect(state).toBe("held")), release };
}

export async function openSocket(path, token?) {
  const { status, webSocket, text } = await call("GET", path, token, undefined, { headers: { upgrade: "websocket" } });
  expect(status, text).toBe(101);
  const socket = { frames: [], read: 0, closed: null };
  webSocket.addEventListener("message", ({ data }) => {
    socket.frames.push(data === "pong" ? data : JSON.parse(data));
  });
  webSocket.addEventListener("close", ({ code }) => {
    socket.closed = code;
  });
  webSocket.accept();
  return Object.assign(socket, {
    send: (frame) =>
      webSocket.send(typeof frame === "string" || frame instanceof Uint8Array ? frame : JSON.stringify(frame)),
    close: () => webSocket.close(1000),
    /** The next frame not yet read or, with `type`, the next of that type. */
    async next(type?) {
      await vi.waitFor(() => expect(socket.frames.length).toBeGreaterThan(socket.read), {
        timeout: 10_000,
        interval: 2,
      });
      const frame = socket.frames[socket.read++];
      if (frame !== "pong") checks.frame(frame);
      return type && frame.type !== type ? this.next(type) : frame;
    },
  });
}
