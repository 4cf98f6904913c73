// Wraps any actor, knowing none of its methods or fields.
import { Cause } from "../cause.js";
import { isWrite, withFaults } from "./bindings.js";
import { scheduleCheck } from "./clock.js";
import { CAUSE_HEADER, causes, faults, random } from "./state.js";

const RESET = "Durable Object reset by the simulation.";

/** By id, what outlasts an eviction. An actor is named after the first call that it got. */
const actorStates = new Map();

function stateOf(ctx, name = "unnamed") {
  const id = ctx.id.toString();
  if (!actorStates.has(id)) actorStates.set(id, { cause: new Cause(name), late: false, alarmsSet: 0 });
  return actorStates.get(id);
}

function evictAtWrites(ctx, binding) {
  const { sql } = ctx.storage;
  const exec = sql.exec.bind(sql);
  let isEvicting = false;
  const evictAfter = (moment, kind) => {
    isEvicting = true;
    moment.then(
      () => {
        faults.count(kind, binding);
        ctx.abort(RESET);
      },
      () => {},
    );
  };
  sql.exec = (text, ...values) => {
    const cursor = exec(text, ...values);
    const name = !isEvicting && isWrite(text) && causes.getStore()?.next("write");
    if (!name) return cursor;
    const [pending, landed] = ["eviction with a write pending", "eviction right after a write"];
    if (faults.wouldInject(pending, name)) evictAfter(Promise.resolve(), pending);
    else if (faults.wouldInject(landed, name))
      evictAfter(
        Promise.resolve().then(() => ctx.storage.sync()),
        landed,
      );
    return cursor;
  };
}

function trackAlarms(ctx, binding) {
  const setAlarm = ctx.storage.setAlarm.bind(ctx.storage);
  ctx.storage.setAlarm = (at) => {
    stateOf(ctx).alarmsSet++;
    scheduleCheck(binding, ctx.id.toString(), Number(at));
    return setAlarm(at);
  };
}

export function underFaults(Actor, binding) {
  return class extends Actor {
    constructor(ctx, env) {
      evictAtWrites(ctx, binding);
      trackAlarms(ctx, binding);
      super(ctx, withFaults(env));
    }

    soakCall(name, method, args) {
      return this.#handle(name, () => this[method](...args));
    }

    fetch(request) {
      return this.#handle(request.headers.get(CAUSE_HEADER), () => super.fetch(request));
    }

    webSocketMessage(socket, message) {
      return this.#handle(stateOf(this.ctx).cause.next("frame"), () => super.webSocketMessage(socket, message));
    }

    /** What the platform does: it runs a due alarm, and then deletes it unless the handler set another. */
    async soakRunAlarm() {
      const { storage, id } = this.ctx;
      const at = await storage.getAlarm();
      if (at === null) return;
      if (at > Date.now()) return scheduleCheck(binding, id.toString(), at);
      const state = stateOf(this.ctx);
      const name = state.cause.next("alarm");
      state.late = !state.late && faults.inject("alarm late", name);
      if (state.late)
        return scheduleCheck(binding, id.toString(), Date.now() + random.between(`${name}/ms`, 1000, 15_000));
      const { alarmsSet } = state;
      await this.#handle(name, async () => {
        await this.alarm();
        if (faults.inject("alarm repeated", name)) await this.alarm();
      });
      if (state.alarmsSet === alarmsSet) await storage.deleteAlarm();
    }

    /** Changes what is stored behind the actor's back, and makes it read its storage again. */
    async soakEditStorage(sql) {
      this.ctx.storage.sql.exec(sql);
      await this.ctx.storage.sync();
      this.ctx.abort(RESET);
    }

    #handle(name, work) {
      stateOf(this.ctx, name);
      if (faults.inject("eviction before a call", name, binding)) this.ctx.abort(RESET);
      return causes.run(new Cause(name), work);
    }
  };
}
