import { setTimeout as sleep } from "node:timers/promises";
import { Faults } from "./faults.js";
import { Network } from "./network.js";
import { SeededRandom } from "./random.js";
import { startReceiver } from "./receiver.js";
import { Server } from "./server.js";
import { Workload } from "./workload.js";

const SCENARIOS_AT_ONCE = 24;
const SHORT_SECONDS = 3;
/** Longer than an alarm takes to pick up a send that a kill cut short, or than any short clock. */
const QUIET_MS = 7000;
const SETTLE_MS = 120_000;

/** Waits until the receivers have had nothing for a while. No match is asked anything, which would wake its outbox. */
async function settle(workload, { deliveries }) {
  const giveUpAt = Date.now() + SETTLE_MS;
  for (let seen = -1; Date.now() < giveUpAt && (seen < deliveries.length || (await workload.backlog()) > 0); ) {
    seen = deliveries.length;
    await sleep(QUIET_MS);
  }
}

/** Plays on `tiltyard serve`, in real time and on disk, with no fault but `kill -9`. Gives `inspect` what is left. */
export async function killUnderLoad(seed, kills, inspect) {
  const random = new SeededRandom(seed);
  const none = new Faults(random, []);
  const network = new Network(none);
  const receiver = await startReceiver(none, () => false);
  const server = new Server();
  try {
    await server.start();
    const workload = new Workload(server, network, random, SHORT_SECONDS);
    await workload.setUp(receiver.host);
    let [killed, over] = [0, false];
    // By matches and not by time, so that each kill finds the server back at work.
    const untilBusy = async () => {
      const enough = network.matchIds.size + random.between(`kill ${killed}`, 10, 30);
      while (network.matchIds.size < enough && workload.errors.length === 0) await sleep(5);
    };
    const killing = async () => {
      for (await untilBusy(); killed < kills && workload.errors.length === 0; await untilBusy()) {
        await server.kill();
        await sleep(random.between(`down ${killed}`, 300, 1000));
        await server.start();
        killed++;
      }
    };
    await Promise.all([
      workload.play(SCENARIOS_AT_ONCE, () => over),
      killing().finally(() => {
        over = true;
      }),
    ]);
    await settle(workload, receiver);
    const { url, operatorKey } = server;
    const evidence = { url, operatorKey, replyLog: network.replyLog, deliveries: receiver.deliveries, wait: sleep };
    return await inspect({ evidence, killed, workload });
  } finally {
    network.close();
    await server.remove();
    receiver.stop();
  }
}
