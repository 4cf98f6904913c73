// Whole matches of any game under the referee, with no server. The tests of the bots use them too.

import { habitsIn, MATCHES_REMEMBERED } from "../../dist/rules/bots/habits.js";
import { LiveBot, POLL_MS } from "../../dist/rules/bots/live-bot.js";
import { botEntry } from "../../dist/rules/bots/take-turn.js";
import { apply } from "../../dist/rules/referee/apply.js";
import { nextDeadline, overdue } from "../../dist/rules/referee/clock.js";
import { commitmentOf } from "../../dist/rules/referee/commitment.js";
import { judge } from "../../dist/rules/referee/judge.js";
import { openMatch, todoOf } from "../../dist/rules/referee/match.js";
import { DEFAULT_OPTIONS } from "../../dist/rules/referee/options.js";

const SALT = "0".repeat(32);

/** A player who chooses by `pick(legal, stepName)`, in sealed and open steps. */
export const player = (pick) => (match, seat, at) => {
  const [todo, step] = [todoOf(match, seat), match.step.number];
  const move = pick(match.game.legal(match.state, seat), match.step.name);
  if (todo === "move") return { type: "move", at, seat, step, move };
  const opening = { move, salt: SALT };
  return { type: "commitment", at, seat, step, commitment: commitmentOf("m", step, seat, opening), opening };
};

export function bot(level, seed, memory = []) {
  let liveBot = null;
  return (match, seat, at) => {
    if (todoOf(match, seat) !== "input") return botEntry(match, { seat, level, seed, memory }, at);
    liveBot ??= new LiveBot({ seat, level, seed, memory });
    return liveBot.poll(match, at);
  };
}

/**
 * A whole match under the referee, between two functions from `(match, seat, at)` to an entry. Seat b, where bots sit,
 * acts first. In a live step both are asked at every poll, and may answer null. `watch` sees each change.
 */
export function playMatch(
  a,
  b,
  { game, rules = game.rulesets[0].rules, loadouts = { a: game.exampleLoadout, b: game.exampleLoadout }, watch = null },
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
    now += POLL_MS;
    while (nextDeadline(match) <= now) write(overdue(match, nextDeadline(match)));
    ask("b");
    ask("a");
  }
  return match;
}

/** Plays matches with a bot at seat b that remembers the earlier ones. The first `lessons` matches are not returned. */
export function series(play, level, opponentIn, { matches, lessons = 0 }) {
  let memory = [];
  return Array.from({ length: lessons + matches }, (_, n) => {
    const match = play(opponentIn(n), bot(level, `seed ${n}`, memory));
    memory = [...memory, habitsIn(match, "a")].slice(-MATCHES_REMEMBERED);
    return match;
  }).slice(lessons);
}

/** Seat b's share of the points, with a draw as half. */
export function shareOf(matches) {
  return (
    matches.reduce((points, { ending }) => points + { a: 0, b: 1, null: 0.5 }[ending.result.winner], 0) / matches.length
  );
}
