// Wraps a Tiltyard bundle, and follows each request through its calls to objects and D1. The calls are real. The time
// that each takes is modelled from where its two ends would be.

import { env as bindings } from "cloudflare:workers";
import { AsyncLocalStorage } from "node:async_hooks";

/** The running code's place, and the longest chain of calls that it has waited for so far. */
const traces = new AsyncLocalStorage();
/** Where each object was first asked for. */
const places = new Map();

const MODEL = bindings.TRACE_MODEL;
const roundTripMs = (from, to) => MODEL.nearbyMs + MODEL.roundTripMs[from][to];

/** A call counts only if its caller waits for it, which a bare `.catch()` does not. */
function counted(reply) {
  const trace = traces.getStore();
  return {
    // biome-ignore lint/suspicious/noThenProperty: awaiting it is what is being observed
    then: (...handlers) =>
      reply
        .then(({ value, chain }) => {
          for (const key of ["calls", "d1", "ms"]) trace.chain[key] = Math.max(trace.chain[key], chain[key]);
          return value;
        })
        .then(...handlers),
    catch: (handler) => reply.then(({ value }) => value, handler),
  };
}

/** The chain once one more call has gone to `place` and come back. */
function longer(place, { d1 = 0, extraMs = 0 } = {}) {
  const trace = traces.getStore();
  const { calls, d1: d1Before, ms } = trace.chain;
  return { calls: calls + 1, d1: d1Before + d1, ms: ms + roundTripMs(trace.place, place) + extraMs };
}

function tracedD1(db) {
  const query = (run) => {
    const chain = longer(MODEL.d1Place, { d1: 1 });
    return counted(run().then((value) => ({ value, chain })));
  };
  const statement = (real) => ({
    real,
    bind: (...values) => statement(real.bind(...values)),
    ...Object.fromEntries(["first", "all", "run", "raw"].map((how) => [how, () => query(() => real[how]())])),
  });
  return {
    prepare: (sql) => statement(db.prepare(sql)),
    batch: (statements) => query(() => db.batch(statements.map(({ real }) => real))),
    withSession: () => tracedD1(db),
  };
}

function tracedNamespace(real) {
  const namedIds = new Set();
  function get(id, { locationHint } = {}) {
    const key = id.toString();
    const call = (method, args) => {
      if (method === "fetch") return real.get(id).fetch(...args);
      const isFirstUse = !places.has(key);
      if (isFirstUse) places.set(key, locationHint ?? traces.getStore().place);
      const extraMs = isFirstUse && namedIds.has(key) ? MODEL.firstUseOfNameMs : 0;
      const place = places.get(key);
      return counted(real.get(id).tracedCall({ place, chain: longer(place, { extraMs }) }, method, args));
    };
    return new Proxy({}, { get: (_, method) => (method === "then" ? undefined : (...args) => call(method, args)) });
  }
  function idFromName(name) {
    const id = real.idFromName(name);
    namedIds.add(id.toString());
    return id;
  }
  return {
    get,
    idFromName,
    getByName: (name, options) => get(idFromName(name), options),
    idFromString: (text) => real.idFromString(text),
    newUniqueId: () => real.newUniqueId(),
  };
}

let traced;

function tracedEnv(env) {
  traced ??= Object.fromEntries(
    Object.entries(env).map(([name, real]) => {
      if (real?.idFromName) return [name, tracedNamespace(real)];
      return [name, real?.prepare ? tracedD1(real) : real];
    }),
  );
  return traced;
}

const newTrace = (place) => ({ place, chain: { calls: 0, d1: 0, ms: 0 } });

export function tracedActor(Actor) {
  return class extends Actor {
    constructor(ctx, env) {
      super(ctx, tracedEnv(env));
    }

    async tracedCall(trace, method, args) {
      const value = await traces.run(trace, () => this[method](...args));
      return { value, chain: { ...trace.chain } };
    }

    fetch(request) {
      return this.#untraced(() => super.fetch(request));
    }

    alarm() {
      return this.#untraced(() => super.alarm());
    }

    #untraced(work) {
      return traces.run(newTrace(places.get(this.ctx.id.toString()) ?? MODEL.d1Place), work);
    }
  };
}

export function tracedWorker(worker) {
  return {
    async fetch(request, env, ctx) {
      const trace = newTrace(request.headers.get("x-place"));
      const response = await traces.run(trace, () => worker.fetch(request, tracedEnv(env), ctx));
      const reply = new Response(response.body, response);
      reply.headers.set("x-chain", JSON.stringify(trace.chain));
      return reply;
    },
  };
}
