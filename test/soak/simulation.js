import { setTimeout as sleep } from "node:timers/promises";
import { Crowd } from "./crowd.js";
import { Dice } from "./dice.js";
import { Faults } from "./faults.js";
import { Network } from "./network.js";
import { startReceiver } from "./receiver.js";
import { startRuntime } from "./runtime.js";

const ERRANDS_AT_ONCE = 32;
/** A virtual second passes this often, or less when the runtime is behind. */
const TICK_MS = 40;
const SHORT_SECONDS = 10;
/** Longer than any backoff in an outbox, or any clock in these matches. */
const LEAP_MS = 600_000;
const MOST_LEAPS = 100;

/** Each receiver is dead for one stretch of the run. The operator's, which hears the most, for a shorter one. */
function deaths(dice, progress) {
  const refused = new Set();
  return (path) => {
    const from = 0.1 + 0.4 * dice.roll(`${path}/dies`);
    const until = from + (path === "/operator" ? 0.1 : 0.4);
    // A short run can pass the whole stretch between two deliveries.
    const dead = progress() >= from && (progress() < until || !refused.has(path));
    if (dead) refused.add(path);
    return dead;
  };
}

async function withClockRunning(runtime, work) {
  let running = true;
  const ticking = async () => {
    while (running) await Promise.all([runtime.order("tick", { ms: 1000 }), sleep(TICK_MS)]);
  };
  await Promise.all([
    ticking(),
    work().finally(() => {
      running = false;
    }),
  ]);
}

/** Lets time pass until no alarm is due and no event waits. No match is asked anything, which would wake its outbox. */
async function settle(runtime, crowd, receiver) {
  for (let leap = 0, quiet = 0; quiet < 2 && leap < MOST_LEAPS; leap++) {
    const rung = await runtime.order("tick", { ms: LEAP_MS });
    for (let heard = -1; heard < receiver.deliveries.length; await sleep(100)) heard = receiver.deliveries.length;
    quiet = rung === 0 && (await crowd.backlog()) === 0 ? quiet + 1 : 0;
  }
}

/** Plays at least so many matches under faults on a new server, and gives `inspect` what is left when all is calm. */
export async function simulate(seed, matches, inspect) {
  const dice = new Dice(seed);
  const faults = new Faults(dice);
  const network = new Network(faults);
  const progress = () => network.matchIds.size / matches;
  const receiver = await startReceiver(faults, deaths(dice, progress));
  let runtime;
  try {
    runtime = await startRuntime(seed, receiver.host);
    const crowd = new Crowd(runtime, network, dice, SHORT_SECONDS);
    await crowd.gather(receiver.host);
    await withClockRunning(runtime, () => crowd.play(ERRANDS_AT_ONCE, () => progress() >= 1));
    faults.calm();
    const injected = { ...faults.counts, ...(await runtime.order("calm")) };
    await settle(runtime, crowd, receiver);
    const evidence = { url: runtime.url, ledger: network.ledger, deliveries: receiver.deliveries };
    return await inspect({ evidence, injected, crowd, runtime });
  } finally {
    network.close();
    await runtime?.stop();
    receiver.stop();
  }
}
