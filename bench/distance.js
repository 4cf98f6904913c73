// Whether distance decides a fight. Two equal scripted fighters draw against each other, each through its own proxy.
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { Tiltyard } from "../dist/client/index.js";
import { diceFrom } from "../dist/rules/game/dice.js";
import { arena } from "../dist/rules/games/arena/index.js";
import { delayingProxy } from "./delaying-proxy.js";
import { median, rounded } from "./figures.js";
import { Server, whileRunning } from "./server.js";

const MATCHES = Number(process.argv[2] ?? 20);
const [NEAR_MS, FAR_MS] = [10, 150];
const REACTION_MS = { least: 150, most: 550 };
/** The ticks and the clash are those of `arena-core`. Only the waits between exchanges are shorter, and nobody is hurt. */
const QUICK_DRAW = {
  base: "arena-core",
  changes: {
    ground: { startGap: 200 },
    control: { knockdownTicks: 20, steadyTicks: 0 },
    skills: { smash: { chargeTicks: 0, stamina: 0, damagePercent: 0 } },
  },
};

/** A socket that answers each view late. With `inputsToo`, its inputs also say that each view arrived late. */
function lyingSocket(inputsToo) {
  return class extends WebSocket {
    #admitted;

    send(text) {
      const frame = text === "ping" ? {} : JSON.parse(text);
      const lies = inputsToo && frame.type === "input";
      if (frame.type !== "seen")
        return super.send(lies ? JSON.stringify({ ...frame, seen: this.#admitted, seenMsAgo: 0 }) : text);
      setTimeout(() => {
        this.#admitted = frame.seen;
        if (this.readyState === WebSocket.OPEN) super.send(text);
      }, FAR_MS - NEAR_MS);
    }
  };
}

/** In each, a fighter at NEAR_MS meets this rival. */
const SCENARIOS = {
  "far, without evenDelay": { evenDelay: false, roundTripMs: FAR_MS },
  "far, with evenDelay": { evenDelay: true, roundTripMs: FAR_MS },
  "near, answers views late": { evenDelay: true, roundTripMs: NEAR_MS, Socket: lyingSocket(false) },
  "near, lies in every frame": { evenDelay: true, roundTripMs: NEAR_MS, Socket: lyingSocket(true) },
};

/** Every second exchange swaps the two fighters' reaction times, so that neither is luckier. */
function reactionMs(matchNumber, exchange, side) {
  const share = diceFrom(`${matchNumber}|${Math.floor(exchange / 2)}|${(exchange + side) % 2}`)();
  return REACTION_MS.least + share * (REACTION_MS.most - REACTION_MS.least);
}

const isReady = ({ action, states }) => !action && !states["knocked-down"];

/** Smashes as soon as it has reacted to both being ready. Returns the first blow of each exchange, and the last delays. */
async function fight(match, matchNumber, side) {
  const exchanges = [];
  let [delays, wasReady, shown, isOpen] = [undefined, false, 0, false];
  let striking = match.play("ready");
  for await (const view of match.watch()) {
    if (!view.step?.live) continue;
    delays = view.delays;
    const blow = view.state.happenings.find(({ number }) => number > shown);
    shown = view.state.happenings.at(-1)?.number ?? 0;
    if (blow && isOpen) exchanges.push(blow);
    if (blow) isOpen = false;
    const bothReady = Object.values(view.state.fighters).every(isReady);
    if (bothReady && !wasReady) {
      isOpen = true;
      // The slower fighter is on the ground by now, and is refused.
      striking = sleep(reactionMs(matchNumber, exchanges.length, side))
        .then(() => match.play("smash"))
        .catch((error) => error.code === "illegal_move" || Promise.reject(error));
    }
    wasReady = bothReady;
  }
  await striking;
  return { exchanges, delays };
}

async function duel(studio, ruleset, { evenDelay, lines }, matchNumber) {
  const clients = lines.map((line) => new Tiltyard(line));
  for (const [side, client] of clients.entries()) {
    const { refreshToken } = await studio.signInExternalPlayer(crypto.randomUUID(), { name: `Fighter ${side}` });
    await client.signIn(refreshToken);
  }
  const loadout = arena.exampleLoadout;
  // The sides take turns at seat a.
  const [host, guest] = matchNumber % 2 === 0 ? clients : clients.toReversed();
  const hosted = await host.createMatch({ ruleset, loadout, evenDelay });
  const joined = await guest.joinMatch(hosted.id, loadout);
  const [near, rival] = host === clients[0] ? [hosted, joined] : [joined, hosted];
  const [{ exchanges, delays }] = await Promise.all([fight(near, matchNumber, 0), fight(rival, matchNumber, 1)]);
  const hitsBy = ({ view }) => exchanges.filter(({ outcome, seat }) => outcome === "hit" && seat === view.you).length;
  return {
    exchanges: exchanges.length,
    near: hitsBy(near),
    rival: hitsBy(rival),
    heldMs: delays?.[near.view.you].heldMs ?? 0,
  };
}

const server = new Server();
const rows = await whileRunning([server], async () => {
  const operator = new Tiltyard({ url: server.url, key: server.operatorKey });
  const { key } = await operator.keys.create({ name: "Benchmark", scopes: ["matches", "players"] });
  const studio = new Tiltyard({ url: server.url, key });
  const { id: ruleset } = await studio.storeRuleset(QUICK_DRAW);
  const measured = [];
  for (const [rival, { evenDelay, roundTripMs, Socket = WebSocket }] of Object.entries(SCENARIOS)) {
    const lines = [
      { url: await delayingProxy(server.url, NEAR_MS), WebSocket },
      { url: await delayingProxy(server.url, roundTripMs), WebSocket: Socket },
    ];
    const duels = await Promise.all(
      Array.from({ length: MATCHES }, (_, i) => duel(studio, ruleset, { evenDelay, lines }, i)),
    );
    const total = (field) => duels.reduce((sum, each) => sum + each[field], 0);
    const decided = total("near") + total("rival");
    measured.push({
      rival,
      exchanges: total("exchanges"),
      decided,
      rivalWonPercent: rounded((100 * total("rival")) / decided),
      nearHeldMs: median(duels.map(({ heldMs }) => heldMs)),
    });
    console.error(measured.at(-1));
  }
  return measured;
});
console.table(rows);
console.log(JSON.stringify(rows));
