// How the arena's bots play each variant. It runs the rules in Node.
// Usage: node bench/bots/arena-variants.js [FIGHTS_PER_PAIRING] [RULESET]

import { teamOf } from "../../dist/rules/game/seats.js";
import { arena } from "../../dist/rules/games/arena/index.js";
import { TICKS_PER_SECOND } from "../../dist/rules/games/arena/names.js";
import { variantsOf } from "../../dist/rules/games/arena/variants/list.js";
import { rounded } from "../figures.js";
import { EVEN, EXTREMES, idle } from "./arena-matches.js";
import { variantFight } from "./arena-variant-matches.js";
import { bot } from "./play-match.js";

const FIGHTS = Number(process.argv[2] ?? 50);
const LOADOUTS = [EVEN, ...EXTREMES];

/** Plays fights with one kind of player on seat a's side, and another against it. Counts what happens in them. */
function play(rules, first, second) {
  const sideOfA = teamOf(arena.teams(rules), "a");
  const totals = { points: 0, seconds: 0, largestView: 0, events: {} };
  const count = (event) => {
    totals.events[event] = (totals.events[event] ?? 0) + 1;
  };
  for (let n = 0; n < FIGHTS; n++) {
    const seen = { happenings: 0, notices: 0 };
    const watch = ({ state }) => {
      const view = arena.view(state, "a", false);
      totals.largestView = Math.max(totals.largestView, JSON.stringify(view).length);
      for (const { kind } of view.notices.filter(({ number }) => number > seen.notices)) count(kind);
      for (const { seat, target } of view.happenings.filter(({ number }) => number > seen.happenings)) {
        if (target) count(teamOf(view.teams, seat).includes(target) ? "blows on allies" : "blows on enemies");
      }
      for (const list in seen) seen[list] = view[list].at(-1)?.number ?? 0;
    };
    const playerAt = (seat) => {
      const level = sideOfA.includes(seat) ? first : second;
      return level === "idle" ? idle : bot(level, `${n} ${seat}`);
    };
    // Each loadout is tried in turn. Within a fight all have the same, so that it favours nobody.
    const loadoutAt = () => LOADOUTS[n % LOADOUTS.length];
    const { ending, state } = variantFight(rules, playerAt, { seed: `${n}`, loadoutAt, watch });
    const { winner, reason } = ending.result;
    totals.points += winner === null ? 0.5 : Number(sideOfA.includes(winner));
    totals.seconds += state.tick / TICKS_PER_SECOND;
    count(`ended by ${reason}`);
  }
  return {
    "a's side, %": rounded((100 * totals.points) / FIGHTS),
    "mean s": rounded(totals.seconds / FIGHTS),
    "largest view, bytes": totals.largestView,
    "in a fight": Object.entries(totals.events)
      .map(([event, times]) => `${event} ${(times / FIGHTS).toFixed(2)}`)
      .sort()
      .join(", "),
  };
}

const PAIRINGS = [
  ["nash", "idle"],
  ["novice", "idle"],
  ["nash", "novice"],
  ["novice", "nash"],
  ["nash", "nash"],
];

for (const { rules } of arena.rulesets) {
  if (variantsOf(rules).length === 0 || (process.argv[3] ?? rules.id) !== rules.id) continue;
  console.log(`\n${rules.id}`);
  console.table(Object.fromEntries(PAIRINGS.map((pair) => [pair.join(" against "), play(rules, ...pair)])));
}
