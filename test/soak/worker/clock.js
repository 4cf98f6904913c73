// Virtual time. It starts far in the future, so the runtime stores each alarm but never rings one: `tick` does.
import { env } from "cloudflare:workers";

let now = Date.UTC(2100, 0, 1);

Date.now = () => now;
globalThis.Date = new Proxy(Date, { construct: (Real, given) => new Real(...(given.length > 0 ? given : [now])) });

/** Short timers, such as a fight's, keep pace with the clock. Longer ones are timeouts, which stay in real time. */
const LONGEST_SCALED_MS = 1000;
const realSetTimeout = setTimeout;
globalThis.setTimeout = (callback, ms) => realSetTimeout(callback, ms <= LONGEST_SCALED_MS ? ms / env.SOAK_SPEED : ms);

/** When to look at each actor's alarm. Only a hint: the alarm that counts is in the actor's storage. */
const reminders = new Map();

export function remind(binding, id, at) {
  if (at < (reminders.get(id)?.at ?? Number.POSITIVE_INFINITY)) reminders.set(id, { binding, at });
}

/** Moves time on, and rings what is due. Gives how many that was. */
export async function tick(ms) {
  now += ms;
  const due = [...reminders].filter(([, { at }]) => at <= now);
  const queue = due.values();
  const ringEach = async () => {
    for (const [id, { binding }] of queue) {
      reminders.delete(id);
      try {
        await env[binding].get(env[binding].idFromString(id)).soakRing();
      } catch {
        // As on the platform, an alarm that was cut short is rung again.
        remind(binding, id, now);
      }
    }
  };
  await Promise.all(Array.from({ length: 16 }, ringEach));
  return due.length;
}
