// Every recording holds digests made by this file, so what it hashes can never change.
import { ALL_SEATS, isResult, SEATS, viewOf } from "../../../src/rules/index.ts";
import { hashOf, mix } from "./hash.ts";
import { statesOf } from "./replay.ts";

/** Gives a function that takes each state of one match in turn, and lists what can be seen of it. */
function observer(game, rules) {
  const teamSeats = ALL_SEATS.slice(SEATS.length, game.teams?.(rules)?.flat().length ?? 0);
  let before = null;
  const offered = { a: [], b: [], c: [], d: [] };
  let count = 0;
  return (state, finished) => {
    const next = game.next(state);
    const [a, b, spectator, c, d] = [...SEATS, null, ...teamSeats].map((viewer) =>
      game.view(state, viewer, finished || isResult(next)),
    );
    const events = Object.entries(game.events).map(([type, event]) => [
      type,
      before && event.between(before, spectator),
    ]);
    before = spectator;
    const choices = (next.seats ?? []).map((seat) => {
      const legal = game.legal(state, seat);
      // The referee asks `objection`, not `legal`, so it is tried on a move that was legal before. Its wording is free.
      const probe = offered[seat][count++ % offered[seat].length];
      offered[seat] = legal ?? [];
      return { legal, refusesProbe: probe && game.objection(state, seat, probe) !== null };
    });
    // The hash skips `c` and `d` where they are undefined.
    return { a, b, c, d, spectator, next, choices, events: Object.fromEntries(events) };
  };
}

/** One digest for a whole play. */
export function digestOfPlay(game, rules, play) {
  const observe = observer(game, rules);
  let digest = 0;
  for (const state of statesOf(game, rules, play)) digest = mix(digest, hashOf(observe(state, false)));
  return digest;
}

/** One digest for each moment of a verified transcript's `history()`: the game, and the referee's clocks. */
export function digestsOfHistory(game, history) {
  let observe = null;
  return Array.from(history, (match) => {
    observe ??= observer(game, match.setup.ruleset);
    const { status, joinBy, step, seats } = viewOf(match, null, 0);
    const reserves = SEATS.map((seat) => seats[seat]?.reserveSeconds ?? null);
    const seen = match.state === null ? null : observe(match.state, status === "finished");
    return hashOf({ status, joinBy, deadlines: step?.deadlines, reserves, seen });
  });
}
