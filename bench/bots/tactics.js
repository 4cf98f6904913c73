// Bots play tactics against each other, under the referee in Node: who wins, how, and which AP terms come up.
// Usage: node bench/bots/tactics.js [MATCHES]
import { diceFrom } from "../../dist/rules/game/dice.js";
import { tactics } from "../../dist/rules/games/tactics/index.js";
import { ACTIONS } from "../../dist/rules/games/tactics/names.js";
import { median, quantile, rounded } from "../figures.js";
import { bot, player, playMatch } from "./play-match.js";
import { anySquad, EVERY_TERM, survey } from "./tactics-matches.js";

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
    const { ending } = playMatch(sides.a, sides.b, {
      game: tactics,
      loadouts: { a: anySquad(dice), b: anySquad(dice) },
    });
    if (ending.result.winner === seat) wins++;
  }
  return wins;
}

function report(matches) {
  const percent = (part = 0, whole = matches) => rounded((100 * part) / whole);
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
    turns: rounded(turns / matches),
    steps: rounded(steps / matches),
  }));
  table("Unit-turns with each term", ({ terms }) => columns(EVERY_TERM, (key) => terms[key] ?? 0));
  table("Percent of unit-turns at each AP", (run) =>
    columns([1, 2, 3, 4, 5], (ap) => percent(run.totals[ap], run.unitTurns)),
  );
  table("Actions in a match", ({ actions }) => columns(ACTIONS, (key) => rounded((actions[key] ?? 0) / matches)));
  table("Percent won by squads that have each", ({ bought, won }) =>
    columns(Object.keys(bought).sort(), (key) => percent(won[key], bought[key])),
  );
  table("Milliseconds for a bot's action, with its view", ({ decisionsMs }) => ({
    median: rounded(median(decisionsMs), 2),
    p99: rounded(quantile(decisionsMs, 0.99), 2),
  }));

  console.log("Percent won against a squad that never moves, by the novice's seat");
  console.table([columns(["a", "b"], (seat) => percent(winsAgainstTurtle(seat, matches)))]);

  const lopsided = runs.filter(([, { wins }]) => Math.max(wins.a ?? 0, wins.b ?? 0) > 0.6 * matches);
  const unreached = EVERY_TERM.filter((term) => runs.every(([, { terms }]) => !terms[term]));
  for (const [name] of lopsided) console.error(`A seat wins more than 60% in: ${name}`);
  for (const term of unreached) console.error(`No match reaches the term: ${term}`);
  if (lopsided.length + unreached.length > 0) process.exitCode = 1;
}

report(Number(process.argv[2] ?? 500));
