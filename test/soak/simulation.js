import { setTimeout as sleep } from "node:timers/promises";
import { Faults } from "./faults.js";
import { Network } from "./network.js";
import { SeededRandom } from "./random.js";
import { startReceiver } from "./receiver.js";
import { startRuntime } from "./runtime.js";
import { Workload } from "./workload.js";

const SCENARIOS_AT_ONCE = 32;
/** A fight pauses after a longer jump of the clock. Ticks come less often when the runtime is behind. */
const TICK = { virtualMs: 500, realMs: 40 };
const SHORT_SECONDS = 10;
/** In virtual time: enough for an abandoned fight to be picked up by a late alarm and run to its end. */
const LAST_FIGHT_MS = 25_000;
/** D1 is down from each of these points in the run, for a share of it or for a time, whichever is shorter. */
const OUTAGES = { from: [0.3, 0.9], share: 0.1, leastMs: 1500, mostMs: 5000 };
/** Longer than any backoff in an outbox, or any clock in these matches. */
const JUMP_MS = 600_000;
const MOST_JUMPS = 100;

/** Each receiver is down for one stretch of the run. The operator's, which gets the most events, for a shorter one. */
function receiverOutages(random, progress) {
  const refused = new Set();
  return (path) => {
    const from = 0.1 + 0.4 * random.fraction(`${path}/goes down`);
    const until = from + (path === "/operator" ? 0.1 : 0.4);
    // A short run can pass the whole stretch between two deliveries.
    const isDown = progress() >= from && (progress() < until || !refused.has(path));
    if (isDown) refused.add(path);
    return isDown;
  };
}

const tick = (runtime) => Promise.all([runtime.command("tick", { ms: TICK.virtualMs }), sleep(TICK.realMs)]);

async function runClock(runtime, isRunning) {
  while (isRunning()) await tick(runtime);
}

/** Returns the virtual times between which D1 was down. */
async function runOutages(runtime, progress, isRunning) {
  const outages = [];
  for (const start of OUTAGES.from) {
    while (isRunning() && progress() < start) await sleep(10);
    const from = await runtime.command("d1", { isDown: true });
    const [end, endAt] = [progress() + OUTAGES.share, Date.now() + OUTAGES.mostMs];
    await sleep(OUTAGES.leastMs);
    while (isRunning() && progress() < end && Date.now() < endAt) await sleep(10);
    outages.push({ from, until: await runtime.command("d1", { isDown: false }) });
  }
  return outages;
}

/** Lets time pass until no alarm is due and no event waits. No match is asked anything, which would wake its outbox. */
async function settle(runtime, workload, receiver) {
  for (let ms = 0; ms < LAST_FIGHT_MS; ms += TICK.virtualMs) await tick(runtime);
  for (let jump = 0, quiet = 0; quiet < 2 && jump < MOST_JUMPS; jump++) {
    const alarmsRun = await runtime.command("tick", { ms: JUMP_MS });
    for (let seen = -1; seen < receiver.deliveries.length; await sleep(100)) seen = receiver.deliveries.length;
    quiet = alarmsRun === 0 && (await workload.backlog()) === 0 ? quiet + 1 : 0;
  }
}

/** Plays at least so many matches under faults on a new server, and gives `inspect` what is left once it has settled. */
export async function simulate(seed, matches, inspect) {
  const random = new SeededRandom(seed);
  const faults = new Faults(random);
  const network = new Network(faults);
  let running = true;
  // A run that an error cuts short counts as complete, so that no receiver stays down.
  const progress = () => (running ? network.matchIds.size / matches : 1);
  const receiver = await startReceiver(faults, receiverOutages(random, progress));
  let runtime;
  try {
    runtime = await startRuntime(seed, receiver.host);
    const workload = new Workload(runtime, network, random, SHORT_SECONDS);
    await workload.setUp(receiver.host);
    const [outages] = await Promise.all([
      runOutages(runtime, progress, () => running),
      runClock(runtime, () => running),
      workload
        .play(SCENARIOS_AT_ONCE, () => progress() >= 1)
        .finally(() => {
          running = false;
        }),
    ]);
    faults.stop();
    const { injected, splits } = await runtime.command("stop-faults");
    await settle(runtime, workload, receiver);
    const wait = (ms) => runtime.command("tick", { ms });
    const { url, operatorKey } = runtime;
    const evidence = { url, operatorKey, replyLog: network.replyLog, deliveries: receiver.deliveries, outages, wait };
    return await inspect({ evidence, injected: { ...faults.counts, ...injected }, splits, workload, runtime });
  } finally {
    network.close();
    await runtime?.stop();
    receiver.stop();
  }
}
