// How well the arena's bots fight, and whether their fights reach every rule. It runs the rules in Node.
// Usage: node bench/bots/arena.js [FIGHTS_PER_PAIRING] [CHANGES], where CHANGES is JSON, as for a custom ruleset.

import { LEVELS } from "../../dist/rules/game/bot-levels.js";
import { withChanges } from "../../dist/rules/game/ruleset-changes.js";
import { arena } from "../../dist/rules/games/arena/index.js";
import { SKILLS, TICKS_PER_SECOND } from "../../dist/rules/games/arena/names.js";
import { rounded } from "../figures.js";
import { EVEN, EXTREMES, featuresIn, fight, idle, repeating } from "./arena-matches.js";
import { bot, series, shareOf } from "./play-match.js";

const FIGHTS = Number(process.argv[2] ?? 49);
/** A nearly even pairing needs more fights for a meaningful result. */
const CLOSE_FIGHTS = 8 * FIGHTS;
const CHANGES = JSON.parse(process.argv[3] ?? "{}");
const LOADOUTS = [EVEN, ...EXTREMES];

const secondsOf = (match) => match.state.tick / TICKS_PER_SECOND;
const pairOf = (n) => ({
  a: LOADOUTS[n % LOADOUTS.length],
  b: LOADOUTS[Math.floor(n / LOADOUTS.length) % LOADOUTS.length],
});

/** The bot's share of the points when both have the even loadout, and the mean health that it has left. */
function score(rules, level, opponentIn, matches = FIGHTS) {
  const fights = series((a, b) => fight(a, b, { rules }), level, opponentIn, { matches });
  const health = fights.reduce((sum, { state }) => sum + state.fighters.b.health / 100, 0);
  return `${rounded(100 * shareOf(fights))}% (${Math.round(health / matches)})`;
}

function slowestKnockout(rules, level) {
  const times = Array.from({ length: LOADOUTS.length ** 2 }, (_, n) =>
    secondsOf(fight(idle, bot(level, `seed ${n}`), { rules, loadouts: pairOf(n) })),
  );
  return Math.max(...times);
}

/** Every level against every level, over every pair of loadouts in turn. */
function survey(rules) {
  const reached = {};
  const totals = { fights: 0, seconds: 0, knockouts: 0, inputs: 0, wakes: 0, largestView: 0 };
  for (const [a, b] of LEVELS.flatMap((a) => LEVELS.map((b) => [a, b]))) {
    for (let n = 0; n < FIGHTS; n++) {
      const features = new Set();
      const watch = ({ state }) => {
        const view = arena.view(state, "a", false);
        totals.largestView = Math.max(totals.largestView, JSON.stringify(view).length);
        for (const feature of featuresIn(view)) features.add(feature);
      };
      const match = fight(bot(a, `${a} ${b} ${n} a`), bot(b, `${a} ${b} ${n} b`), {
        rules,
        loadouts: pairOf(n),
        watch,
      });
      for (const feature of features) reached[feature] = (reached[feature] ?? 0) + 1;
      totals.fights++;
      totals.seconds += secondsOf(match);
      totals.knockouts += match.ending.result.reason === "knockout" ? 1 : 0;
      totals.inputs += match.log.filter(({ type }) => type === "input").length;
      totals.wakes += match.log.filter(({ type }) => type === "clock").length;
    }
  }
  const { fights, seconds, knockouts, inputs, wakes, largestView } = totals;
  const summary = {
    fights,
    mean_seconds: rounded(seconds / fights),
    knockout_percent: rounded((100 * knockouts) / fights),
    inputs_a_second_each: rounded(inputs / seconds / 2),
    wakes_a_second: rounded(wakes / seconds),
    largest_view_bytes: largestView,
  };
  return { summary, reached: Object.fromEntries(Object.entries(reached).sort(([, x], [, y]) => x - y)) };
}

// The variants have a benchmark of their own, arena-variants.js.
for (const { rules: builtIn } of arena.rulesets.slice(0, 2)) {
  const rules = arena.rulesetSchema.parse(withChanges(builtIn, CHANGES, builtIn.id));
  const rowOf = (level) => ({
    "slowest knockout of an idler, s": slowestKnockout(rules, level),
    "against novice": score(rules, level, (n) => bot("novice", `other ${n}`)),
    "against nash": score(rules, level, (n) => bot("nash", `other ${n}`), CLOSE_FIGHTS),
  });
  const repeatersOf = (skill) =>
    Object.fromEntries(LEVELS.map((level) => [level, score(rules, level, () => repeating(skill))]));
  console.log(`\n${rules.id}`);
  console.table(Object.fromEntries(LEVELS.map((level) => [level, rowOf(level)])));
  console.log("Against one skill, repeated:");
  console.table(Object.fromEntries(SKILLS.filter((id) => rules.skills[id]).map((id) => [id, repeatersOf(id)])));
  const { summary, reached } = survey(rules);
  console.table([summary]);
  console.log("Fights between bots that reached each:", reached);
}
