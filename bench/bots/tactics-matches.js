// Squads and tallies for whole battles under the referee. The tests of tactics' bot use them too.
import { diceFrom } from "../../dist/rules/game/dice.js";
import { tactics } from "../../dist/rules/games/tactics/index.js";
import { ARMORS, SPEEDS, TERMS, TRAITS } from "../../dist/rules/games/tactics/names.js";
import { BUDGET, priceOfSquad } from "../../dist/rules/games/tactics/squad.js";
import { bot, playMatch } from "./play-match.js";

export const EVERY_TERM = [...TERMS.filter((term) => term !== "clamp"), "clamp up", "clamp down"];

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
    const { ending, state, closed } = playMatch(a, b, { game: tactics, rules, loadouts, watch });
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
