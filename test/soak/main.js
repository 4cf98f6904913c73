// `npm run soak`: the fault simulation at length, and the kills. docs/internals/fault-testing.md describes both.
import { randomInt } from "node:crypto";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { format, parseArgs } from "node:util";
import { serialize } from "node:v8";
import { neverCovered } from "./checker/coverage.js";
import { check } from "./checker/index.js";
import { FAULT_ROWS, neverInjected } from "./faults.js";
import { killUnderLoad } from "./kills.js";
import { simulate } from "./simulation.js";

/** This keeps the live objects, and the backlog of a receiver that is down, within what the local runtime allows. */
const MATCHES_A_SERVER = 1000;
/** One more than a small machine has cores, since each spends part of its time waiting. */
const SERVERS_AT_ONCE = 3;
const FAILURES_SHOWN = 20;

const { values: flags } = parseArgs({
  options: { matches: { type: "string", default: "20000" }, kills: { type: "string", default: "20" } },
});
const [seed, matches, kills] = [process.env.SEED ?? randomInt(1e9), flags.matches, flags.kills].map(Number);
if (![seed, matches, kills].every((number) => Number.isSafeInteger(number) && number >= 0)) {
  console.error("SEED, --matches and --kills must be whole numbers.");
  process.exit(2);
}

const startedAt = performance.now();
let failures = 0;

function fail(lines, replay) {
  failures += lines.length;
  for (const line of lines.slice(0, FAILURES_SHOWN)) console.error(`  ${line}`);
  if (lines.length > 0) console.error(`  ${lines.length} in all. Replay: ${replay}`);
}

/** A race may not come back with its seed, so what the checker read is kept. */
function keep(record) {
  const file = join(mkdtempSync(join(tmpdir(), "tiltyard-soak-")), "record.v8");
  writeFileSync(file, serialize(record));
  console.error(`  What the checker read is in ${file}`);
}

async function checkRun({ evidence, workload: { errors } }, label, replay) {
  const { checked, violations, record } = await check(evidence);
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  console.log(`${seconds} s: ${label(checked)}, ${violations.length} violations, ${errors.length} client errors`);
  fail([...errors, ...violations.map(({ rule, subject, detail }) => `${rule}: ${subject}: ${detail}`)], replay);
  if (violations.length > 0) keep(record);
  return { ...checked, violations: violations.length };
}

function add(sums, counts) {
  for (const [name, count] of Object.entries(counts)) sums[name] = (sums[name] ?? 0) + count;
}

async function timed(work) {
  const from = performance.now();
  return { ...(await work()), seconds: Math.round((performance.now() - from) / 1000) };
}

/** Starts servers until enough matches have been checked. Each plays a few more than it is asked for. */
async function simulateAll(injected) {
  const sums = { matches: 0 };
  let [nextSeed, underWay] = [seed, 0];
  const left = () => matches - sums.matches - underWay;
  const worker = async () => {
    while (left() > 0) {
      const [ownSeed, size] = [nextSeed++, Math.min(MATCHES_A_SERVER, left())];
      const replay = `SEED=${ownSeed} npm run soak -- --matches ${size} --kills 0`;
      const label = (checked) => `seed ${ownSeed}, ${sums.matches + checked.matches} of ${matches} matches`;
      underWay += size;
      await simulate(ownSeed, size, async (run) => {
        add(injected, run.injected);
        add(sums, { ...(await checkRun(run, label, replay)), ...run.splits });
        underWay -= size;
      }).catch((error) => fail([format(error)], replay));
    }
  };
  await Promise.all(Array.from({ length: SERVERS_AT_ONCE }, worker));
  return sums;
}

async function underFaults(injected) {
  const sums = await timed(() => simulateAll(injected));
  const { violations, seconds, ...counts } = sums;
  const missing = [...neverInjected(injected), ...neverCovered(counts)].map((name) => `never happened: ${name}`);
  fail(missing, `SEED=${seed} npm run soak -- --matches ${matches} --kills 0`);
  return { "Under faults": sums };
}

async function underKills() {
  const replay = `SEED=${seed} npm run soak -- --matches 0 --kills ${kills}`;
  const inspect = async (run) => ({
    ...(await checkRun(run, (checked) => `${run.killed} kills in ${checked.matches} matches`, replay)),
    kills: run.killed,
  });
  return { "Under kills": await timed(() => killUnderLoad(seed, kills, inspect)) };
}

console.log(`SEED=${seed}`);
const injected = Object.fromEntries(FAULT_ROWS.map((kind) => [kind, 0]));
// Side by side, since the kills spend much of their time waiting. Each must end, so that it stops its servers.
const phases = await Promise.allSettled([matches > 0 && underFaults(injected), kills > 0 && underKills()]);
const figures = Object.assign({}, ...phases.map(({ value }) => value));
for (const { reason } of phases.filter(({ status }) => status === "rejected")) {
  fail([format(reason)], `SEED=${seed} npm run soak -- --matches ${matches} --kills ${kills}`);
}

// As Markdown, for docs/reference/figures.md.
function printTable(corner, columns) {
  const rows = new Set(Object.values(columns).flatMap(Object.keys));
  const line = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log();
  line(corner, ...Object.keys(columns));
  line("---", ...Object.keys(columns).map(() => "--:"));
  for (const row of rows) line(row, ...Object.values(columns).map((each) => each[row]?.toLocaleString("en") ?? ""));
}

if (matches > 0) printTable("Fault", { Injected: injected });
printTable("Figure", figures);
console.log(`\nSEED=${seed}: ${failures === 0 ? "no invariant broken" : `${failures} failures`}`);
process.exitCode = failures === 0 ? 0 : 1;
