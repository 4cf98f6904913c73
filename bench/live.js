// Arena fights on sockets, all at once: how long from sending an input until both fighters have been told of it.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { diceFrom } from "../dist/rules/game/dice.js";
import { arena } from "../dist/rules/games/arena/index.js";
import { median, quantile, rounded } from "./figures.js";
import { newPairs } from "./jousts.js";
import { Server, whileRunning } from "./server.js";
import { ask, inLanes } from "./wire.js";

const MATCHES = Number(process.argv[2] ?? 50);
const INPUTS_PER_SECOND = Number(process.argv[3] ?? 3);
const WARM_UP_MS = 10_000;
const ROUNDS = 5;
const ROUND_MS = 10_000;
const SEATS = ["a", "b"];
const SALT = "0".repeat(32);

async function begin(url, tokens) {
  const loadout = arena.exampleLoadout;
  const { id } = await ask("POST", `${url}/v1/matches`, tokens.a, { game: arena.id, loadout });
  await ask("POST", `${url}/v1/matches/${id}/join`, tokens.b, { loadout });
  const fighters = [];
  for (const seat of SEATS) {
    const headers = { authorization: `Bearer ${tokens[seat]}` };
    const socket = new WebSocket(`${url}/v1/matches/${id}/socket`, { headers, perMessageDeflate: false });
    await once(socket, "open");
    fighters.push({ id, seat, socket, view: null, sentAt: new Map() });
  }
  return fighters;
}

/** An input is told once its sender's view has its number, and the opponent has that version. */
function listen(fighters, tally) {
  let untold = [];
  for (const fighter of fighters) {
    fighter.socket.on("message", (data) => {
      const now = performance.now();
      const { type, id, view } = JSON.parse(data);
      if (type === "error" && fighter.sentAt.delete(id)) tally.refused++;
      if (!view) return;
      const { seq, zeroAt } = view.step?.live ?? {};
      const before = fighter.view?.step?.live?.zeroAt;
      if (fighter.seat === "a" && before && zeroAt && zeroAt !== before) tally.pauses++;
      fighter.view = view;
      tally.views++;
      if (fighter.sentAt.has(seq)) untold.push({ version: view.version, at: fighter.sentAt.get(seq) });
      fighter.sentAt.delete(seq);
      const told = Math.min(...fighters.map((each) => each.view?.version ?? 0));
      for (const { version, at } of untold) if (version <= told) tally.delays.push(now - at);
      untold = untold.filter(({ version }) => version > told);
    });
  }
}

/** Sends at random moments without waiting for answers, so that a slow server is not spared any load. */
async function fight(fighter, name, stopped) {
  const { id, seat, socket, sentAt } = fighter;
  const dice = diceFrom(name);
  const commitment = createHash("sha256").update(`tiltyard:1|${id}|1|${seat}|ready|${SALT}`).digest("hex");
  socket.send(JSON.stringify({ type: "commitment", step: 1, commitment, move: "ready", salt: SALT }));
  for (let seq = 1; !stopped.aborted && !fighter.view?.result; seq++) {
    await sleep((2000 * dice()) / INPUTS_PER_SECOND);
    const { live, legal } = fighter.view?.step ?? {};
    if (!live) continue;
    const move = dice() < 0.2 ? "walk/toward" : legal[Math.floor(dice() * legal.length)];
    sentAt.set(seq, performance.now());
    socket.send(JSON.stringify({ type: "input", id: seq, step: 2, seq, move }));
  }
}

const blank = () => ({ delays: [], views: 0, refused: 0, pauses: 0 });

const server = new Server();
const rounds = await whileRunning([server], async () => {
  const pairs = await newPairs(server.url, MATCHES);
  const matches = [];
  await inLanes(8, MATCHES, async () => matches.push(await begin(server.url, pairs.pop())));
  const [tally, stop] = [blank(), new AbortController()];
  for (const fighters of matches) listen(fighters, tally);
  const fighting = matches.flat().map((fighter, i) => fight(fighter, `fighter ${i}`, stop.signal));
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
