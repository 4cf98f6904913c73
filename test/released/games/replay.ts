import { isResult } from "../../../src/rules/index.ts";

/**
 * Plays `[tick, moves]` pairs with no referee, and gives every state on the way. A live step stops at each of the
 * game's own events, as a server does. The tick is null in other steps, and `moves` is null when only time passes.
 * `draws` has the value of each roll of the dice.
 */
export function* statesOf(game, rules, { loadouts, moves, draws = [] }) {
  let rolls = 0;
  const roll = () => draws[rolls++];
  let state = game.start(rules, loadouts);
  let now = 0;
  yield state;
  for (const [tick, sent] of moves) {
    if (tick === null) now = 0;
    while (now < tick && !isResult(game.next(state))) {
      now = Math.min(tick, Math.max(now + 1, game.live.nextEventTick(state)));
      state = game.live.advance(state, now);
      yield state;
    }
    if (!sent) continue;
    for (const [seat, move] of Object.entries(sent)) {
      const objection = game.objection(state, seat, move);
      if (objection) throw new Error(`Seat ${seat}'s recorded move ${move} is refused: ${objection}`);
    }
    state = game.play(state, sent, roll);
    yield state;
  }
}
