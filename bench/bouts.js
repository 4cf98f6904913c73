// Whole matches under the referee, with no server. The tests of the bots use them too.
import { habitsIn } from "../dist/rules/bots/habits.js";
import { botEntry } from "../dist/rules/bots/turn.js";
import { joust } from "../dist/rules/joust/index.js";
import { apply } from "../dist/rules/referee/apply.js";
import { commitmentOf } from "../dist/rules/referee/commitment.js";
import { judge } from "../dist/rules/referee/judge.js";
import { openMatch, todoOf } from "../dist/rules/referee/match.js";
import { DEFAULT_OPTIONS } from "../dist/rules/referee/options.js";

const SALT = "0".repeat(32);
const DUELIST = { archetype: "duelist", gear: {} };

/** A player who chooses by `pick(legal, stepName)`. */
export const player = (pick) => (match, seat) => {
  const [todo, step] = [todoOf(match, seat), match.step.number];
  const move = pick(match.game.legal(match.state, seat), match.step.name);
  if (todo === "move") return { type: "move", at: 0, seat, step, move };
  const opening = { move, salt: SALT };
  return { type: "commitment", at: 0, seat, step, commitment: commitmentOf("m", step, seat, opening), opening };
};

export const bot =
  (level, seed, memory = []) =>
  (match, seat) =>
    botEntry(match, { seat, level, seed, memory }, 0);

/** Goes round the declarations given, always holds, and keeps to one melee attack. */
export function cycling(...declarations) {
  let turn = 0;
  return player((legal, name) =>
    name === "declare" ? declarations[turn++ % declarations.length] : name === "shift" ? "hold" : legal[2],
  );
}

/** A whole match under the referee. Seat b, where bots sit, acts first. */
export function bout(
  a,
  b,
  { game = joust, rules = game.rulesets[0].rules, loadouts = { a: DUELIST, b: DUELIST } } = {},
) {
  const setup = { id: "m", game: game.id, ruleset: rules, options: DEFAULT_OPTIONS, origin: "bot", rated: false };
  let match = openMatch(game, { ...setup, createdAt: 0, players: { a: "a", b: "b" } });
  for (const seat of ["a", "b"])
    match = apply(match, { type: "join", at: 0, seat, player: seat, loadout: loadouts[seat], salt: SALT });
  while (!match.ending) {
    const seat = todoOf(match, "b") ? "b" : "a";
    const entry = { a, b }[seat](match, seat);
    const verdict = judge(match, seat, entry, 0);
    if (verdict !== "accept") throw new Error(`Seat ${seat}'s ${entry.type} was refused: ${JSON.stringify(verdict)}`);
    match = apply(match, entry);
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
