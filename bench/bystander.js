// How long one arena fight's inputs take alone, and while twenty bot matches with fresh gear start and play beside it.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { diceFrom } from "../dist/rules/game/dice.js";
import { CLASSIC } from "../dist/rules/games/joust/classic.js";
import { ARCHETYPES, RARITIES, SLOTS } from "../dist/rules/games/joust/names.js";
import { begin, blank, fight, listen } from "./fights.js";
import { median, quantile, rounded } from "./figures.js";
import { Server, whileRunning } from "./server.js";
import { ask } from "./wire.js";

const BOT_MATCHES = 20;
const INPUTS_PER_SECOND = 8;
const WARM_UP_MS = 1000;
const ALONE_MS = 3000;
/** A bot match makes no more moves after this. */
const PLAY_MS = 12_000;
/** Between a reply and the player's next move. */
const PAUSE_MS = 500;
const SALT = "0".repeat(32);

const pick = (dice, items) => items[Math.floor(dice() * items.length)];
/** Nobody strikes, so that the fight lasts. */
const walk = (dice) => pick(dice, ["walk/toward", "walk/away"]);

function freshLoadout(dice) {
  const piece = (slot) => ({ rarity: pick(dice, RARITIES), secondary: pick(dice, CLASSIC.slots[slot].secondaries) });
  return { archetype: pick(dice, ARCHETYPES), gear: Object.fromEntries(SLOTS.map((slot) => [slot, piece(slot)])) };
}

/** Returns how long each reply took. */
async function faceBot(url, token, bot, dice) {
  const stopAt = performance.now() + PLAY_MS;
  const waits = [];
  async function timed(method, path, body) {
    const sentAt = performance.now();
    const view = await ask(method, `${url}/v1/matches${path}`, token, body);
    waits.push(performance.now() - sentAt);
    await sleep(2 * PAUSE_MS * dice());
    return view;
  }
  let view = await timed("POST", "", { loadout: freshLoadout(dice), opponent: { bot, loadout: freshLoadout(dice) } });
  while (view.step && performance.now() < stopAt) {
    const { number, sealed, legal } = view.step;
    const move = pick(dice, legal);
    const commitment = createHash("sha256").update(`tiltyard:1|${view.id}|${number}|a|${move}|${SALT}`).digest("hex");
    const [kind, body] = sealed ? ["commitment", { commitment, move, salt: SALT }] : ["move", { move }];
    view = await timed("PUT", `/${view.id}/steps/${number}/${kind}`, body);
  }
  return waits;
}

const server = new Server();
const rows = await whileRunning([server], async () => {
  const { url } = server;
  const signUp = async () => (await ask("POST", `${url}/v1/players`, null, { name: "Rider" })).token;
  const [a, b, ...guests] = await Promise.all(Array.from({ length: 2 + BOT_MATCHES }, signUp));
  const fighters = await begin(url, { a, b });
  const [tally, stop] = [blank(), new AbortController()];
  listen(fighters, tally);
  const fighting = fighters.map((each) => fight(each, each.seat, stop.signal, INPUTS_PER_SECOND, walk));
  await sleep(WARM_UP_MS);

  async function measure(beside, load) {
    Object.assign(tally, blank());
    const waits = (await load()).flat();
    const { delays, refused, pauses } = tally;
    return {
      beside,
      inputs: delays.length,
      refused,
      pauses,
      p50_ms: rounded(median(delays)),
      p99_ms: rounded(quantile(delays, 0.99)),
      most_ms: rounded(Math.max(...delays)),
      ...(waits.length > 0 && {
        bot_replies: waits.length,
        bot_p50_ms: Math.round(median(waits)),
        bot_most_ms: Math.round(Math.max(...waits)),
      }),
    };
  }

  const against = (bot) => () =>
    Promise.all(guests.map((token, i) => faceBot(url, token, bot, diceFrom(`${bot} ${i}`))));
  const measured = [
    await measure("nothing", () => sleep(ALONE_MS, [])),
    // The novice solves nothing, so this row is the cost of the matches themselves.
    await measure("novice", against("novice")),
    await measure("boss", against("boss")),
  ];
  stop.abort();
  await Promise.all(fighting);
  for (const { socket } of fighters) socket.close(1000);
  return measured;
});

console.table(rows);
