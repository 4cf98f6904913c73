// The bindings as the product sees them: the real ones, with faults on the way there and back.
import { CAUSE_HEADER, causes, d1, faults, random, splits } from "./state.js";

export const isWrite = (sql) => /\b(INSERT|UPDATE|DELETE|REPLACE)\b/.test(sql);

/** Their callers answer an overload by splitting them. */
const SPLITTABLE = ["LOBBIES", "INDEXERS"];

const nameOf = (what) => causes.getStore()?.next(what) ?? what;
const lostCall = () => Object.assign(new Error("Network connection lost."), { retryable: true });
const overloaded = () => Object.assign(new Error("Durable Object is overloaded."), { overloaded: true });
const lostQuery = () => new Error("D1_ERROR: Network connection lost.");

async function query(statements, run) {
  if (d1.isDown) {
    faults.count("query while D1 is down");
    throw lostQuery();
  }
  const writes = statements.some(({ sql }) => isWrite(sql));
  const name = nameOf(writes ? "D1 write" : "D1 read");
  if (faults.inject(writes ? "D1 write failed" : "D1 read failed", name)) throw lostQuery();
  const result = await run();
  if (writes && faults.inject("D1 write landed, reply lost", name)) throw lostQuery();
  return result;
}

function statement(sql, real) {
  const runs = ["first", "all", "run", "raw"].map((how) => [
    how,
    (...args) => query([{ sql }], () => real[how](...args)),
  ]);
  return { sql, real, bind: (...values) => statement(sql, real.bind(...values)), ...Object.fromEntries(runs) };
}

function database(db) {
  return {
    prepare: (sql) => statement(sql, db.prepare(sql)),
    batch: (statements) => query(statements, () => db.batch(statements.map(({ real }) => real))),
    withSession: (constraint) => database(db.withSession(constraint)),
  };
}

/** Keeps the objects that exist only because a shared one has split, as evidence that splitting ran. */
function noteSplit(binding, { id, name }, method) {
  if (binding === "LOBBIES" && name.split("/").length > 2) splits.lobbies.add(name);
  if (binding === "INDEXERS" && !name.endsWith("/0")) splits.indexers.add(name);
  if (method === "syncLane") splits["webhook lanes"].add(String(id));
}

async function call(binding, stub, method, args) {
  const name = nameOf(`${binding}.${method}`);
  noteSplit(binding, stub, method);
  if (faults.inject("call to an actor lost", name, binding)) throw lostCall();
  if (SPLITTABLE.includes(binding) && faults.inject("shared actor overloaded", name, binding)) throw overloaded();
  if (faults.inject("call to an actor delayed", name, binding))
    await scheduler.wait(random.between(`${name}/ms`, 10, 200));
  if (method === "fetch") {
    const request = new Request(...args);
    request.headers.set(CAUSE_HEADER, name);
    return stub.fetch(request);
  }
  const reply = await stub.soakCall(name, method, args);
  if (faults.inject("reply from an actor lost", name, binding)) throw lostCall();
  return reply;
}

function namespace(binding, real) {
  const faulty = (stub) =>
    new Proxy(
      {},
      { get: (_, method) => (method === "then" ? undefined : (...args) => call(binding, stub, method, args)) },
    );
  return new Proxy(real, {
    get:
      (_, method) =>
      (...args) =>
        method === "get" || method === "getByName" ? faulty(real[method](...args)) : real[method](...args),
  });
}

/** The real limits count too, but this load seldom reaches them. */
function rateLimit(real) {
  return {
    limit: async (options) =>
      faults.inject("rate limit reached", nameOf("limit")) ? { success: false } : real.limit(options),
  };
}

let wrapped;

/** Always the same object, since the product keys its caches by it. */
export function withFaults(env) {
  wrapped ??= Object.fromEntries(
    Object.entries(env).map(([name, real]) => {
      if (real?.idFromName) return [name, namespace(name, real)];
      if (real?.limit) return [name, rateLimit(real)];
      return [name, real?.prepare ? database(real) : real];
    }),
  );
  return wrapped;
}
