// Bots play tactics against each other, under the referee in Node: who wins, how, and which AP terms come up.
import { fileURLToPath } from "node:url";
import { diceFrom } from "../dist/rules/dice.js";
import { tactics } from "../dist/rules/tactics/index.js";
import { ACTIONS, ARMORS, SPEEDS, TERMS, TRAITS } from "../dist/rules/tactics/names.js";
import { BUDGET, priceOfSquad } from "../dist/rules/tactics/squad.js";
import { bot, bout, player } from "./bouts.js";

/** Buys upgrades at random, for as long as any is affordable. */
export function anySquad(dice) {
  let units = [0, 1, 2].map(() => ({ armor: ARMORS[0], speed: SPEEDS[0], traits: [] }));
  for (;;) {
    const affordable = units
      .flatMap((unit, index) => upgradesOf(unit).map((upgrade) => units.with(index, { ...unit, ...upgrade })))
      .filter((each) => priceOfSquad({ units: each }) <= BUDGET);
    if (affordable.length === 0) return { units };
    units = affordable[Math.floor(dice() * affordable.length)];
  }
}

function upgradesOf({ armor, speed, traits }) {
  return [
    ...ARMORS.slice(ARMORS.indexOf(armor) + 1).map((each) => ({ armor: each })),
    ...SPEEDS.filter((each) => each > speed).map((each) => ({ speed: each })),
    ...TRAITS.filter((each) => !traits.includes(each)).map((each) => ({ traits: [...traits, each] })),
  ];
}

/** Counts what happens in seeded matches between two novices. A unit-turn is one living unit as its turn begins. */
export function survey(rules, squadFrom, matches) {
  const tally = { wins: {}, reasons: {}, terms: {}, totals: {}, actions: {}, bought: {}, won: {} };
  const count = (table, key, amount = 1) => {
    tally[table][key] = (tally[table][key] ?? 0) + amount;
  };
  const sums = { matches, turns: 0, steps: 0, unitTurns: 0, decisionsMs: [] };
  const timed = (play) => (match, seat, at) => {
    const from = performance.now();
    const entry = play(match, seat, at);
    if (match.step.kind === "open") sums.decisionsMs.push(performance.now() - from);
    return entry;
  };
  for (let n = 0; n < matches; n++) {
    const dice = diceFrom(`squads ${rules.id} ${n}`);
    const loadouts = { a: squadFrom(dice), b: squadFrom(dice) };
    let acting = null;
    const watch = ({ state, step }) => {
      if (step?.kind !== "open" || state.active === acting) return;
      acting = state.active;
      for (const { ap } of state.units.filter(({ seat, health }) => seat === acting && health > 0)) {
        sums.unitTurns++;
        count("totals", ap.total);
        for (const { term, amount } of ap.terms)
          count("terms", term === "clamp" ? `clamp ${amount > 0 ? "up" : "down"}` : term);
      }
    };
    const [a, b] = ["a", "b"].map((seat) => timed(bot("novice", `${rules.id} ${n} ${seat}`)));
    const { ending, state, closed } = bout(a, b, { game: tactics, rules, loadouts, watch });
    const { winner, reason } = ending.result;
    count("wins", winner ?? "draw");
    count("reasons", reason);
    for (const { hands } of closed.slice(1)) count("actions", (hands.a ?? hands.b).move.split("/")[0]);
    for (const [seat, { units }] of Object.entries(loadouts)) {
      for (const item of new Set(units.flatMap(({ armor, speed, traits }) => [armor, `speed ${speed}`, ...traits]))) {
        count("bought", item);
        count("won", item, winner === seat ? 1 : winner ? 0 : 0.5);
      }
    }
    sums.turns += Math.min(state.turn, rules.turns);
    sums.steps += closed.length;
  }
  return { ...tally, ...sums };
}

/** The novice's wins against a squad that waits where it was deployed, and stuns or shoots the first enemy it can. */
function winsAgainstTurtle(seat, matches) {
  let wins = 0;
  for (let n = 0; n < matches; n++) {
    const dice = diceFrom(`turtle ${n}`);
    const turtle = player((legal, name) => {
      const first = (action) => legal.find((move) => move.startsWith(action));
      return name === "deploy" ? legal[n % legal.length] : (first("stun") ?? first("shoot") ?? "end");
    });
    const sides = { a: turtle, b: turtle, [seat]: bot("novice", `turtle ${n}`) };
    const { ending } = bout(sides.a, sides.b, { game: tactics, loadouts: { a: anySquad(dice), b: anySquad(dice) } });
    if (ending.result.winner === seat) wins++;
  }
  return wins;
}

export const EVERY_TERM = [...TERMS.filter((term) => term !== "clamp"), "clamp up", "clamp down"];

function report(matches) {
  const round = (amount) => Math.round(amount * 10) / 10;
  const percent = (part = 0, whole = matches) => round((100 * part) / whole);
  const kinds = { varied: anySquad, mirror: () => tactics.exampleLoadout };
  const runs = tactics.rulesets.flatMap(({ rules }) =>
    Object.entries(kinds).map(([kind, squadFrom]) => [
      `${rules.id.slice(8)}, ${kind}`,
      survey(rules, squadFrom, matches),
    ]),
  );
  const table = (title, rowOf) => {
    console.log(title);
    console.table(Object.fromEntries(runs.map(([name, run]) => [name, rowOf(run)])));
  };
  const columns = (keys, each) => Object.fromEntries(keys.map((key) => [key, each(key)]));
  table(`Results of ${matches} matches, in percent, and their mean length`, ({ wins, reasons, turns, steps }) => ({
    ...columns(["a", "b", "draw"], (key) => percent(wins[key])),
    ...columns(["elimination", "health"], (key) => percent(reasons[key])),
    turns: round(turns / matches),
    steps: round(steps / matches),
  }));
  table("Unit-turns with each term", ({ terms }) => columns(EVERY_TERM, (key) => terms[key] ?? 0));
  table("Percent of unit-turns at each AP", (run) =>
    columns([1, 2, 3, 4, 5], (ap) => percent(run.totals[ap], run.unitTurns)),
  );
  table("Actions in a match", ({ actions }) => columns(ACTIONS, (key) => round((actions[key] ?? 0) / matches)));
  table("Percent won by squads that have each", ({ bought, won }) =>
    columns(Object.keys(bought).sort(), (key) => percent(won[key], bought[key])),
  );
  table("Milliseconds for a bot's action, with its view", ({ decisionsMs }) => {
    const sorted = decisionsMs.toSorted((x, y) => x - y);
    const at = (share) => Math.round(100 * sorted[Math.floor(share * (sorted.length - 1))]) / 100;
    return { median: at(0.5), p99: at(0.99) };
  });

  console.log("Percent won against a squad that never moves, by the novice's seat");
  console.table([columns(["a", "b"], (seat) => percent(winsAgainstTurtle(seat, matches)))]);

  const lopsided = runs.filter(([, { wins }]) => Math.max(wins.a ?? 0, wins.b ?? 0) > 0.6 * matches);
  const unreached = EVERY_TERM.filter((term) => runs.every(([, { terms }]) => !terms[term]));
  for (const [name] of lopsided) console.error(`A seat wins more than 60% in: ${name}`);
  for (const term of unreached) console.error(`No match reaches the term: ${term}`);
  if (lopsided.length + unreached.length > 0) process.exitCode = 1;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) report(Number(process.argv[2] ?? 500));
