import { setTimeout as sleep } from "node:timers/promises";
import { Crowd } from "./crowd.js";
import { Dice } from "./dice.js";
import { Faults } from "./faults.js";
import { Network } from "./network.js";
import { startReceiver } from "./receiver.js";
import { Server } from "./server.js";

const ERRANDS_AT_ONCE = 24;
const SHORT_SECONDS = 3;
/** Longer than an alarm takes to pick up a send that a kill cut short, or than any short clock. */
const QUIET_MS = 7000;
const SETTLE_MS = 120_000;

/** Waits until the receivers have heard nothing for a while. No match is asked anything, which would wake its outbox. */
async function settle(crowd, { deliveries }) {
  const giveUpAt = Date.now() + SETTLE_MS;
  for (let heard = -1; Date.now() < giveUpAt && (heard < deliveries.length || (await crowd.backlog()) > 0); ) {
    heard = deliveries.length;
    await sleep(QUIET_MS);
  }
}

/** Plays on `tiltyard serve`, in real time and on disk, with no fault but `kill -9`. Gives `inspect` what is left. */
export async function killUnderLoad(seed, kills, inspect) {
  const dice = new Dice(seed);
  const none = new Faults(dice, []);
  const network = new Network(none);
  const receiver = await startReceiver(none, () => false);
  const server = new Server();
  try {
    await server.start();
    const crowd = new Crowd(server, network, dice, SHORT_SECONDS);
    await crowd.gather(receiver.host);
    let [killed, over] = [0, false];
    // By matches and not by time, so that each kill finds the server back at work.
    const untilBusy = async () => {
      const enough = network.matchIds.size + dice.between(`kill ${killed}`, 10, 30);
      while (network.matchIds.size < enough && crowd.mishaps.length === 0) await sleep(5);
    };
    const killing = async () => {
      for (await untilBusy(); killed < kills && crowd.mishaps.length === 0; await untilBusy()) {
        await server.kill();
        await sleep(dice.between(`down ${killed}`, 300, 1000));
        await server.start();
        killed++;
      }
    };
    await Promise.all([
      crowd.play(ERRANDS_AT_ONCE, () => over),
      killing().finally(() => {
        over = true;
      }),
    ]);
    await settle(crowd, receiver);
    const evidence = { url: server.url, ledger: network.ledger, deliveries: receiver.deliveries, wait: sleep };
    return await inspect({ evidence, killed, crowd });
  } finally {
    network.close();
    await server.remove();
    receiver.stop();
  }
}
