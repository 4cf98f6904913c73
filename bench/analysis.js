// How long the replay's analysis takes in Chromium, and how far it is from the exact solver.
// Usage: node bench/analysis.js [all|time|error] [ruleset] [matches]. It needs `chromium` on the PATH, or CHROMIUM.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { Tiltyard } from "../dist/client/index.js";
import { diceFrom } from "../dist/rules/game/dice.js";
import { ARCHETYPES, RARITIES, SLOTS } from "../dist/rules/games/joust/names.js";
import { analyseJoust, joust } from "../dist/rules/index.js";
import { transcriptOf } from "../dist/rules/referee/transcript.js";
import { playJoust } from "./bots/joust-matches.js";
import { bot, player } from "./bots/play-match.js";
import { median, rounded } from "./figures.js";
import { Server, whileRunning } from "./server.js";

const [part = "all", rulesetId = "balanced", count = "12"] = process.argv.slice(2);
const rules = joust.rulesets.find((builtIn) => builtIn.rules.id === rulesetId)?.rules;
if (!rules) throw new Error(`${rulesetId} is not a built-in ruleset of the joust`);

/** A `nash` bot against one that makes a quarter of its moves at random. Every second match has full gear. */
function seededJoust(n) {
  const dice = diceFrom(`analysis ${n}`);
  const pick = (choices) => choices[Math.floor(dice() * choices.length)];
  const rarity = pick(RARITIES);
  const piece = (slot) => [slot, { rarity, secondary: pick(rules.slots[slot].secondaries) }];
  const loadout = () => ({ archetype: pick(ARCHETYPES), gear: Object.fromEntries(n % 2 ? SLOTS.map(piece) : []) });
  const loadouts = { a: loadout(), b: loadout() };
  const [careful, careless] = [bot("nash", `a ${n}`), player(pick)];
  const careFor = new Map();
  const erratic = (match, seat, at) => {
    if (!careFor.has(match.step.number)) careFor.set(match.step.number, dice() > 0.25);
    return (careFor.get(match.step.number) ? careful : careless)(match, seat, at);
  };
  const { steps } = transcriptOf(playJoust(erratic, bot("nash", `b ${n}`), { rules, loadouts }));
  return { loadouts, steps };
}

const jousts = Array.from({ length: Number(count) }, (_, n) => seededJoust(n));

function measureError() {
  const errors = { chance: [], cost: [] };
  const counts = {
    matches: jousts.length,
    exactMatches: 0,
    steps: 0,
    estimatedDecisions: 0,
    missed: 0,
    falseAlarms: 0,
  };
  const isBad = ({ verdict }) => verdict === "mistake" || verdict === "blunder";
  for (const { loadouts, steps } of jousts) {
    const start = joust.start(rules, loadouts);
    const shown = analyseJoust(start, steps);
    counts.steps += steps.length;
    counts.exactMatches += Number(shown.start.exact);
    if (shown.start.exact) continue;
    const exact = analyseJoust(start, steps, { maxPositions: Infinity });
    const chanceBefore = (analysis, i) => (analysis.steps[i - 1]?.after ?? analysis.start).chances.a;
    for (const [i, step] of shown.steps.entries()) {
      if (step.exact) continue;
      errors.chance.push(Math.abs(chanceBefore(shown, i) - chanceBefore(exact, i)));
      for (const [k, decision] of step.decisions.entries()) {
        const truth = exact.steps[i].decisions[k];
        errors.cost.push(Math.abs(decision.cost - truth.cost));
        counts.estimatedDecisions++;
        counts.missed += Number(isBad(truth) && !isBad(decision));
        counts.falseAlarms += Number(!isBad(truth) && isBad(decision));
      }
    }
  }
  console.log({ ...counts, estimatedSteps: errors.chance.length });
  const inPoints = (each) => ({
    mean: rounded((100 * each.reduce((sum, error) => sum + error, 0)) / each.length),
    worst: rounded(100 * Math.max(...each)),
  });
  console.table({ "error in a chance": inPoints(errors.chance), "error in a cost": inPoints(errors.cost) });
}

/** Plays the joust on the server, and returns its id. */
async function host(clients, { loadouts, steps }) {
  const a = await clients.a.createMatch({ ruleset: rules.id, loadout: loadouts.a });
  const seats = { a, b: await clients.b.joinMatch(a.id, loadouts.b) };
  const ride = async (seat) => {
    const match = seats[seat];
    for (let step = await match.turn(); step; step = await match.turn())
      await match.play(steps[step.number - 1].moves[seat].move);
  };
  await Promise.all([ride("a"), ride("b")]);
  return a.id;
}

/**
 * From the tap to the result, in a new tab with a cold cache. CPU time is that of all of Chromium's processes, so the
 * scene's animations are turned off.
 */
async function timeAnalysis(browser, address) {
  const [page, session] = [await browser.newPage({ reducedMotion: "reduce" }), await browser.newBrowserCDPSession()];
  const cpu = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  await page.goto(address);
  const button = page.getByRole("button", { name: "Analyse this match" });
  await button.waitFor();
  const before = new Map((await cpu()).map(({ id, cpuTime }) => [id, cpuTime]));
  const from = performance.now();
  await button.click();
  await page.waitForFunction(() => document.querySelector(".chances-graph"), null, { polling: 50, timeout: 120_000 });
  const wall = (performance.now() - from) / 1000;
  const used = (await cpu()).reduce((sum, { id, cpuTime }) => sum + cpuTime - (before.get(id) ?? 0), 0);
  await page.close();
  return { wall, cpu: used };
}

async function measureTime() {
  const server = new Server();
  await whileRunning([server], async () => {
    const clients = { a: new Tiltyard({ url: server.url }), b: new Tiltyard({ url: server.url }) };
    for (const [name, client] of Object.entries(clients)) await client.signUp({ name: `Rider ${name}` });
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const browser = await chromium.launch({
      executablePath,
      args: ["--disable-background-networking", "--disable-gpu"],
    });
    const times = [];
    try {
      for (const each of jousts)
        times.push(await timeAnalysis(browser, `${server.url}/matches/${await host(clients, each)}/replay`));
    } finally {
      await browser.close();
    }
    const inSeconds = (each) => ({ median: rounded(median(each)), slowest: rounded(Math.max(...each)) });
    console.table({ elapsed: inSeconds(times.map(({ wall }) => wall)), cpu: inSeconds(times.map(({ cpu }) => cpu)) });
  });
}

if (part !== "error") await measureTime();
if (part !== "time") measureError();
