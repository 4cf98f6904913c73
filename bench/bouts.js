// Whole matches under the referee, with no server. The tests of the bots use them too.

import { habitsIn } from "../dist/rules/bots/habits.js";
import { GLANCE_MS, Reflexes } from "../dist/rules/bots/reflexes.js";
import { botEntry } from "../dist/rules/bots/turn.js";
import { joust } from "../dist/rules/joust/index.js";
import { apply } from "../dist/rules/referee/apply.js";
import { nextDeadline, overdue } from "../dist/rules/referee/clock.js";
import { commitmentOf } from "../dist/rules/referee/commitment.js";
import { judge } from "../dist/rules/referee/judge.js";
import { openMatch, todoOf } from "../dist/rules/referee/match.js";
import { DEFAULT_OPTIONS } from "../dist/rules/referee/options.js";

const SALT = "0".repeat(32);
const DUELIST = { archetype: "duelist", gear: {} };

/** A player who chooses by `pick(legal, stepName)`, in sealed and open steps. */
export const player = (pick) => (match, seat, at) => {
  const [todo, step] = [todoOf(match, seat), match.step.number];
  const move = pick(match.game.legal(match.state, seat), match.step.name);
  if (todo === "move") return { type: "move", at, seat, step, move };
  const opening = { move, salt: SALT };
  return { type: "commitment", at, seat, step, commitment: commitmentOf("m", step, seat, opening), opening };
};

export function bot(level, seed, memory = []) {
  let reflexes = null;
  return (match, seat, at) => {
    if (todoOf(match, seat) !== "input") return botEntry(match, { seat, level, seed, memory }, at);
    reflexes ??= new Reflexes({ seat, level, seed, memory });
    return reflexes.glance(match, at);
  };
}

/** Goes round the declarations given, always holds, and keeps to one melee attack. */
export function cycling(...declarations) {
  let turn = 0;
  return player((legal, name) =>
    name === "declare" ? declarations[turn++ % declarations.length] : name === "shift" ? "hold" : legal[2],
  );
}

/**
 * A whole match under the referee, between two functions from `(match, seat, at)` to an entry. Seat b, where bots sit,
 * acts first. In a live step both are asked at every glance, and may answer null. `watch` sees each change.
 */
export function bout(
  a,
  b,
  { game = joust, rules = game.rulesets[0].rules, loadouts = { a: DUELIST, b: DUELIST }, watch = null } = {},
) {
  const setup = { id: "m", game: game.id, ruleset: rules, options: DEFAULT_OPTIONS, origin: "bot", rated: false };
  let match = openMatch(game, { ...setup, createdAt: 0, players: { a: "a", b: "b" } });
  for (const seat of ["a", "b"])
    match = apply(match, { type: "join", at: 0, seat, player: seat, loadout: loadouts[seat], salt: SALT });
  let now = 0;
  const write = (entry) => {
    match = apply(match, entry);
    watch?.(match);
  };
  const ask = (seat) => {
    const entry = todoOf(match, seat) && { a, b }[seat](match, seat, now);
    if (!entry) return;
    const verdict = judge(match, seat, entry, now);
    if (verdict !== "accept") throw new Error(`Seat ${seat}'s ${entry.type} was refused: ${JSON.stringify(verdict)}`);
    write(entry);
  };
  while (!match.ending) {
    if (match.step.kind !== "live") {
      ask(todoOf(match, "b") ? "b" : "a");
      continue;
    }
    now += GLANCE_MS;
    while (nextDeadline(match) <= now) write(overdue(match, nextDeadline(match)));
    ask("b");
    ask("a");
  }
  return match;
}

/** A bot's share of the points, with a draw as half, over `matches` that follow `lessons` uncounted ones. */
export function scoreOf(level, opponentIn, { matches, lessons = 0, ...terms }) {
  let memory = [];
  let points = 0;
  for (let n = 0; n < lessons + matches; n++) {
    const match = bout(opponentIn(n), bot(level, `seed ${n}`, memory), terms);
    memory = [...memory, habitsIn(match, "a")].slice(-30);
    if (n >= lessons) points += { a: 0, b: 1, null: 0.5 }[match.ending.result.winner];
  }
  return points / matches;
}
