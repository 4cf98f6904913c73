// Arena fights on sockets, all at once: how long from sending an input until both fighters have been told of it.
import { setTimeout as sleep } from "node:timers/promises";
import { arena } from "../dist/rules/games/arena/index.js";
import { begin, blank, fight, listen } from "./fights.js";
import { median, quantile, rounded } from "./figures.js";
import { newPairs } from "./jousts.js";
import { Server, whileRunning } from "./server.js";
import { inLanes } from "./wire.js";

const MATCHES = Number(process.argv[2] ?? 50);
const INPUTS_PER_SECOND = Number(process.argv[3] ?? 3);
const WARM_UP_MS = 10_000;
const ROUNDS = 5;
const ROUND_MS = 10_000;

const server = new Server();
const rounds = await whileRunning([server], async () => {
  const pairs = await newPairs(server.url, MATCHES);
  const matches = [];
  await inLanes(8, MATCHES, async () => matches.push(await begin(server.url, pairs.pop())));
  const [tally, stop] = [blank(), new AbortController()];
  for (const fighters of matches) listen(fighters, tally);
  const fighting = matches.flat().map((fighter, i) => fight(fighter, `fighter ${i}`, stop.signal, INPUTS_PER_SECOND));
  await sleep(WARM_UP_MS);
  const measured = [];
  while (measured.length < ROUNDS) {
    Object.assign(tally, blank());
    await sleep(ROUND_MS);
    measured.push({ ...tally, live: matches.filter(([{ view }]) => view.step?.live).length });
  }
  stop.abort();
  await Promise.all(fighting);
  for (const { socket } of matches.flat()) socket.close(1000);
  return measured;
});

const summaryOf = (delays) => ({ p50_ms: rounded(median(delays)), p99_ms: rounded(quantile(delays, 0.99)) });
const perSecond = (count) => rounded((1000 * count) / ROUND_MS);

console.table(
  rounds.map(({ live, delays, views, refused, pauses }) => ({
    live,
    inputs_per_s: perSecond(delays.length),
    views_per_s: perSecond(views),
    refused,
    pauses,
    ...summaryOf(delays),
    most_ms: rounded(Math.max(...delays)),
  })),
);
const whole = summaryOf(rounds.flatMap(({ delays }) => delays));
const liveMatches = Math.min(...rounds.map(({ live }) => live));
console.log(JSON.stringify({ liveMatches, ...whole, p99InTicks: rounded(whole.p99_ms / arena.live.tickMs, 2) }));
