// How long the joust's bots take to decide, how much memory they use, and how well they play. It runs in Node.
import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { habitsIn, MATCHES_REMEMBERED } from "../../dist/rules/bots/habits.js";
import { botEntry } from "../../dist/rules/bots/take-turn.js";
import { diceFrom } from "../../dist/rules/game/dice.js";
import { ARCHETYPES, RARITIES, SLOTS } from "../../dist/rules/games/joust/names.js";
import { DECLARATIONS } from "../../dist/rules/games/joust/pass.js";
import { RULESETS } from "../../dist/rules/games/joust/rulesets.js";
import { median, quantile, rounded } from "../figures.js";
import { cycling, playJoust, scoreOf } from "./joust-matches.js";
import { bot, player } from "./play-match.js";

const TIMED_MATCHES = 200;
const SCORED_MATCHES = 200;

const dice = diceFrom("bench");
const pick = (choices) => choices[Math.floor(dice() * choices.length)];

function anyLoadout(geared) {
  const [rarity, { slots }] = [pick(RARITIES), RULESETS[0].rules];
  const pieces = geared ? SLOTS.map((slot) => [slot, { rarity, secondary: pick(slots[slot].secondaries) }]) : [];
  return { archetype: pick(ARCHETYPES), gear: Object.fromEntries(pieces) };
}

function heldMegabytes() {
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** Run it in a new process, so that the first decision has an empty cache and code that is not compiled yet. */
function timeDecisions(geared) {
  const before = heldMegabytes();
  const times = [];
  let [memory, held] = [[], 0];
  for (let n = 0; n < TIMED_MATCHES; n++) {
    const boss = (match, seat) => {
      const from = performance.now();
      const entry = botEntry(match, { seat, level: "boss", seed: String(n), memory }, 0);
      const isReveal = entry.salt !== undefined;
      if (!isReveal) times.push(performance.now() - from);
      return entry;
    };
    const loadouts = { a: anyLoadout(geared), b: anyLoadout(geared) };
    const match = playJoust(
      player((legal, name) => (name === "shift" && dice() < 0.8 ? "hold" : pick(legal))),
      boss,
      { rules: pick(RULESETS).rules, loadouts },
    );
    memory = [...memory, habitsIn(match, "a")].slice(-MATCHES_REMEMBERED);
    if (n % 10 === 9) held = Math.max(held, heldMegabytes() - before);
  }
  return {
    geared,
    decisions: times.length,
    first_ms: rounded(times[0]),
    median_ms: rounded(median(times)),
    p99_ms: rounded(quantile(times, 0.99)),
    slowest_ms: rounded(Math.max(...times)),
    held_mb: rounded(held),
  };
}

function worstOf(level, cycles, lessons) {
  const scores = cycles.flatMap((cycle) => {
    const runningOn = cycling(...cycle);
    const opponents = cycle.length > 1 ? [() => runningOn, () => cycling(...cycle)] : [() => runningOn];
    return opponents.map((opponent) => [scoreOf(level, opponent, { matches: SCORED_MATCHES, lessons }), cycle]);
  });
  const [score, cycle] = scores.sort(([x], [y]) => x - y)[0];
  return { score: rounded(score * 100), against: cycle.join(" ").slice(0, 70) };
}

function strengths() {
  const fixed = DECLARATIONS.map((move) => [move]);
  const slow = DECLARATIONS.slice(0, 6);
  const cycles = [slow, DECLARATIONS, ...[2, 2, 3, 3, 4, 5].map((length) => Array.from({ length }, () => pick(slow)))];
  const against = (level, opponent, name) => ({
    score: rounded(100 * scoreOf(level, opponent, { matches: SCORED_MATCHES, lessons: 10 })),
    against: name,
  });
  return {
    "nash, worst fixed move": worstOf("nash", fixed, 0),
    "boss, worst fixed move": worstOf("boss", fixed, 10),
    "boss, worst cycle": worstOf("boss", cycles, 10),
    boss: against("boss", (n) => bot("nash", `other ${n}`), "nash"),
    reader: against("reader", (n) => bot("nash", `other ${n}`), "nash"),
    novice: against(
      "novice",
      () => player((legal, name) => (name === "shift" ? "hold" : pick(legal))),
      "random, holding",
    ),
  };
}

if (process.send) process.send(timeDecisions(process.argv[2] === "true"));
else {
  const rows = [];
  for (const geared of ["false", "true"]) {
    const [row] = await once(fork(fileURLToPath(import.meta.url), [geared], { execArgv: ["--expose-gc"] }), "message");
    rows.push(row);
  }
  console.table(rows);
  console.table(strengths());
}
