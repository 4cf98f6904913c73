// Wraps any actor, knowing none of its methods or fields.
import { Cause } from "../dice.js";
import { isWrite, withFaults } from "./bindings.js";
import { remind } from "./clock.js";
import { CAUSE_HEADER, causes, dice, faults } from "./state.js";

const RESET = "Durable Object reset by the simulation.";

/** By id, what outlasts an eviction. An actor is named after the first call that it got. */
const lives = new Map();

function lifeOf(ctx, name = "unnamed") {
  const id = ctx.id.toString();
  if (!lives.has(id)) lives.set(id, { cause: new Cause(name), late: false, alarmsSet: 0 });
  return lives.get(id);
}

function evictAtWrites(ctx, binding) {
  const { sql } = ctx.storage;
  const exec = sql.exec.bind(sql);
  let doomed = false;
  const evictAfter = (moment, kind) => {
    doomed = true;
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
    const name = !doomed && isWrite(text) && causes.getStore()?.next("write");
    if (!name) return cursor;
    const [pending, landed] = ["eviction with a write pending", "eviction right after a write"];
    if (faults.would(pending, name)) evictAfter(Promise.resolve(), pending);
    else if (faults.would(landed, name))
      evictAfter(
        Promise.resolve().then(() => ctx.storage.sync()),
        landed,
      );
    return cursor;
  };
}

function overhearAlarms(ctx, binding) {
  const setAlarm = ctx.storage.setAlarm.bind(ctx.storage);
  ctx.storage.setAlarm = (at) => {
    lifeOf(ctx).alarmsSet++;
    remind(binding, ctx.id.toString(), Number(at));
    return setAlarm(at);
  };
}

export function underFaults(Actor, binding) {
  return class extends Actor {
    constructor(ctx, env) {
      evictAtWrites(ctx, binding);
      overhearAlarms(ctx, binding);
      super(ctx, withFaults(env));
    }

    soakCall(name, method, args) {
      return this.#attend(name, () => this[method](...args));
    }

    fetch(request) {
      return this.#attend(request.headers.get(CAUSE_HEADER), () => super.fetch(request));
    }

    webSocketMessage(socket, message) {
      return this.#attend(lifeOf(this.ctx).cause.next("frame"), () => super.webSocketMessage(socket, message));
    }

    /** What the platform does: it runs a due alarm, and then deletes it unless the handler set another. */
    async soakRing() {
      const { storage, id } = this.ctx;
      const at = await storage.getAlarm();
      if (at === null) return;
      if (at > Date.now()) return remind(binding, id.toString(), at);
      const life = lifeOf(this.ctx);
      const name = life.cause.next("alarm");
      life.late = !life.late && faults.strikes("alarm late", name);
      if (life.late) return remind(binding, id.toString(), Date.now() + dice.between(`${name}/ms`, 1000, 15_000));
      const { alarmsSet } = life;
      await this.#attend(name, async () => {
        await this.alarm();
        if (faults.strikes("alarm repeated", name)) await this.alarm();
      });
      if (life.alarmsSet === alarmsSet) await storage.deleteAlarm();
    }

    /** Changes what is stored behind the actor's back, and makes it read its storage again. */
    async soakTamper(sql) {
      this.ctx.storage.sql.exec(sql);
      await this.ctx.storage.sync();
      this.ctx.abort(RESET);
    }

    #attend(name, work) {
      lifeOf(this.ctx, name);
      if (faults.strikes("eviction before a call", name, binding)) this.ctx.abort(RESET);
      return causes.run(new Cause(name), work);
    }
  };
}
