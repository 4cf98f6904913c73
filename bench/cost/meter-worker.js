// The deployable bundle, with a counter on everything that Cloudflare bills, and a clock that moves only when told.
import { DurableObject } from "cloudflare:workers";
import { AsyncLocalStorage } from "node:async_hooks";
import * as bundle from "../../dist/worker/index.js";

const { default: worker, ...actors } = bundle;

const NAMESPACES = {
  MatchActor: "MATCHES",
  PlayerActor: "PLAYERS",
  LobbyActor: "LOBBIES",
  EndpointActor: "ENDPOINTS",
  TournamentActor: "TOURNAMENTS",
  IndexerActor: "INDEXERS",
  LadderActor: "LADDERS",
};

let now = Date.UTC(2030, 0, 1);
Date.now = () => now;

let counts = {};
function count(meter, where, amount = 1) {
  counts[meter] ??= {};
  counts[meter][where] = (counts[meter][where] ?? 0) + amount;
}

/** The object whose code is running. */
const running = new AsyncLocalStorage();
const alarms = new Map();
const timers = new Map();
let lastActive = 0;

// A timer keeps its object awake. Those that overlap share the cost.
function endTimer(handle, at) {
  const { object, from } = timers.get(handle) ?? {};
  timers.delete(handle);
  if (!object) return;
  count("timerMs", object.kind, Math.max(0, at - Math.max(from, object.awakeUntil)));
  object.awakeUntil = Math.max(object.awakeUntil, at);
}
const real = { setTimeout, clearTimeout };

/** A long poll times out by the meter's clock, or a slow machine would count more of them. */
const held = new Set();
function holdUntil(at, work) {
  const handle = setInterval(() => {
    if (now < at) return;
    clearTimeout(handle);
    work();
  }, 20);
  held.add(handle);
  return handle;
}

globalThis.setTimeout = (work, ms) => {
  const [object, from] = [running.getStore(), now];
  if (!object) return holdUntil(from + ms, work);
  const handle = real.setTimeout.call(
    globalThis,
    () => {
      endTimer(handle, from + ms);
      work();
    },
    ms,
  );
  timers.set(handle, { object, from });
  return handle;
};
globalThis.clearTimeout = (handle) => {
  if (held.delete(handle)) clearInterval(handle);
  endTimer(handle, now);
  real.clearTimeout.call(globalThis, handle);
};

for (const level of ["log", "info", "warn", "error"]) console[level] = () => count("logLines", level);

// The only outgoing requests are webhooks. This stands in for their receiver, so nothing leaves the runtime.
let receiverMs = 0;
globalThis.fetch = async () => {
  count("deliveries", "receiver");
  await new Promise((resolve) => setTimeout(resolve, receiverMs));
  return new Response(null, { status: 204 });
};

function meteredD1(db) {
  const note = (result) => {
    count("rowsWritten", "D1", result.meta.rows_written);
    count("rowsRead", "D1", result.meta.rows_read);
    lastActive++;
    return result;
  };
  const statement = (inner) => {
    const all = () => {
      count("queries", "D1");
      return inner.all().then(note);
    };
    return {
      inner,
      bind: (...values) => statement(inner.bind(...values)),
      all,
      run: all,
      first: async () => (await all()).results[0] ?? null,
      raw: async () => (await all()).results.map(Object.values),
    };
  };
  return {
    prepare: (sql) => statement(db.prepare(sql)),
    async batch(statements) {
      count("queries", "D1");
      return (await db.batch(statements.map(({ inner }) => inner))).map(note);
    },
    withSession: () => meteredD1(db),
  };
}

const envs = new WeakMap();
function meteredEnv(env) {
  if (!envs.has(env)) envs.set(env, { ...env, DB: meteredD1(env.DB) });
  return envs.get(env);
}

function meterStorage({ id, storage }, kind) {
  const { sql } = storage;
  const [exec, deleteAll] = [sql.exec.bind(sql), storage.deleteAll.bind(storage)];
  sql.exec = (...query) => {
    const cursor = exec(...query);
    const rows = cursor.toArray();
    count("rowsWritten", kind, cursor.rowsWritten);
    count("rowsRead", kind, cursor.rowsRead);
    return { rowsWritten: cursor.rowsWritten, toArray: () => rows, one: () => rows[0] };
  };
  storage.getAlarm = async () => alarms.get(id.toString())?.at ?? null;
  storage.setAlarm = async (at) => {
    count("rowsWritten", `${kind} alarms`);
    alarms.set(id.toString(), { kind, at });
  };
  storage.deleteAlarm = async () => {
    count("rowsWritten", `${kind} alarms`);
    alarms.delete(id.toString());
  };
  // Charged as if each row were deleted by itself.
  storage.deleteAll = () => {
    count("bytesKept", kind, sql.databaseSize);
    for (const { name } of exec(
      "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*'",
    ).toArray()) {
      count("rowsWritten", `${kind} deletion`, exec(`SELECT count(*) AS n FROM ${name}`).one().n);
    }
    alarms.delete(id.toString());
    return deleteAll();
  };
}

/** Inherited ones too, as far as the platform's own class. */
function methodsOf(Class) {
  if (Class === DurableObject) return new Map();
  const own = Object.entries(Object.getOwnPropertyDescriptors(Class.prototype))
    .filter(([name, { value }]) => name !== "constructor" && typeof value === "function")
    .map(([name, { value }]) => [name, value]);
  return new Map([...methodsOf(Object.getPrototypeOf(Class)), ...own]);
}

function countCall(kind, method) {
  count(method.startsWith("webSocket") ? "socketEvents" : "objectRequests", kind);
  count("calls", `${kind}.${method}`);
  // An endpoint answers after its first attempt, and the sender is awake until then.
  if (kind === "EndpointActor" && method === "receive") count("timerMs", "waiting for an endpoint", receiverMs);
}

function metered(kind) {
  const Actor = actors[kind];
  const objects = new WeakMap();
  class Metered extends Actor {
    constructor(ctx, env) {
      meterStorage(ctx, kind);
      super(ctx, meteredEnv(env));
      objects.set(this, { kind, awakeUntil: 0 });
    }

    ring() {
      return this.alarm();
    }
  }
  for (const [name, value] of methodsOf(Actor)) {
    Metered.prototype[name] = function (...args) {
      const object = objects.get(this);
      lastActive++;
      if (object && running.getStore() !== object) countCall(kind, name);
      return running.run(object, () => value.apply(this, args));
    };
  }
  return Metered;
}

export const [MatchActor, PlayerActor, LobbyActor, EndpointActor, TournamentActor, IndexerActor, LadderActor] =
  Object.keys(NAMESPACES).map(metered);

/** Until no object has a timer, and nothing has happened for a moment. */
async function quiet() {
  for (let seen = -1; seen !== lastActive || timers.size > 0; ) {
    seen = lastActive;
    await scheduler.wait(60);
  }
}

async function pass(env, ms) {
  const until = now + ms;
  for (;;) {
    await quiet();
    const [id, { kind, at } = {}] = [...alarms].sort(([, x], [, y]) => x.at - y.at)[0] ?? [];
    if (!(at <= until)) break;
    now = Math.max(now, at);
    alarms.delete(id);
    const namespace = env[NAMESPACES[kind]];
    await namespace.get(namespace.idFromString(id)).ring();
  }
  now = until;
}

export default {
  /** `/meter?ms=N` lets that much time pass, and returns the counts since the last such request. */
  async fetch(request, env, ctx) {
    const { pathname, searchParams } = new URL(request.url);
    lastActive++;
    if (pathname !== "/meter") {
      count("workerRequests", "Worker");
      return worker.fetch(request, meteredEnv(env), ctx);
    }
    receiverMs = env.RECEIVER_MS;
    await pass(env, Number(searchParams.get("ms")));
    const reading = Response.json(counts);
    counts = {};
    return reading;
  },
};
