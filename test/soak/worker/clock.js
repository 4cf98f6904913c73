// Virtual time. It starts far in the future, so the runtime stores each alarm but never runs one: `tick` does.
import { env } from "cloudflare:workers";

let now = Date.UTC(2100, 0, 1);

Date.now = () => now;
globalThis.Date = new Proxy(Date, { construct: (Real, given) => new Real(...(given.length > 0 ? given : [now])) });

/** Longer timers are timeouts, which stay in real time. */
const LONGEST_VIRTUAL_MS = 1000;
const POLL_MS = 40;
const realSetTimeout = setTimeout;

/** A short timer, such as a fight's, fires when its time has passed on either clock. */
globalThis.setTimeout = (callback, ms) => {
  if (ms <= POLL_MS || ms > LONGEST_VIRTUAL_MS) return realSetTimeout(callback, ms);
  const dueAt = now + ms;
  let realMs = 0;
  // clearTimeout clears an interval too.
  const timer = setInterval(() => {
    realMs += POLL_MS;
    if (now < dueAt && realMs < ms) return;
    clearInterval(timer);
    callback();
  }, POLL_MS);
  return timer;
};

/** When to look at each actor's alarm. Only a hint: the alarm that counts is in the actor's storage. */
const checks = new Map();

export function scheduleCheck(binding, id, at) {
  if (at < (checks.get(id)?.at ?? Number.POSITIVE_INFINITY)) checks.set(id, { binding, at });
}

/** Moves time on, and runs the alarms that are due. Gives how many that was. */
export async function tick(ms) {
  now += ms;
  const due = [...checks].filter(([, { at }]) => at <= now);
  const queue = due.values();
  const runEach = async () => {
    for (const [id, { binding }] of queue) {
      checks.delete(id);
      try {
        await env[binding].get(env[binding].idFromString(id)).soakRunAlarm();
      } catch {
        // As on the platform, an alarm that was cut short is run again.
        scheduleCheck(binding, id, now);
      }
    }
  };
  await Promise.all(Array.from({ length: 16 }, runEach));
  return due.length;
}
