// Whether a move slows down as data piles up: two servers, one holding ten times the other's matches and players.

import { median, rounded } from "./figures.js";
import { newPairs, overHttp } from "./jousts.js";
import { AT_ONCE, alternate, round } from "./rounds.js";
import { Server, whileRunning } from "./server.js";

const STORED = { small: 500, large: 5000 };
/** Few at once, so that what is measured is a move and not a queue. */
const PROBE = { rounds: 9, matches: 16, atOnce: 2 };

const servers = { small: new Server(), large: new Server() };

const rounds = await whileRunning(Object.values(servers), async () => {
  const contestants = {};
  for (const [name, server] of Object.entries(servers)) {
    console.error(`Storing ${STORED[name]} matches, with two new players each`);
    let pairs = [];
    for (let stored = 0; stored < STORED[name]; stored += pairs.length) {
      server.thaw();
      pairs = await newPairs(server.url, Math.min(AT_ONCE, STORED[name] - stored));
      await round({ server, pairs, play: overHttp }, pairs.length);
    }
    contestants[name] = { server, pairs, play: overHttp };
  }
  // Restarted, so that they differ in what they store and not in how warm they are, and left to ring their alarms.
  for (const server of Object.values(servers)) await server.restart();
  await new Promise((resolve) => setTimeout(resolve, 25_000));
  return alternate(contestants, PROBE.rounds, PROBE.matches, PROBE.atOnce);
});

const p50s = (name) => rounds[name].map(({ p50 }) => p50);
const rowOf = (name) => ({
  matches: STORED[name],
  players: 2 * STORED[name],
  p50_ms: rounded(median(p50s(name)), 2),
  least: rounded(Math.min(...p50s(name)), 2),
  most: rounded(Math.max(...p50s(name)), 2),
});
console.table(Object.keys(STORED).map(rowOf));
console.log(JSON.stringify({ latencyRatio: rounded(median(p50s("large")) / median(p50s("small")), 2) }));
