// Plays one seat of any game, with moves drawn from the legal ones.
import { setTimeout as sleep } from "node:timers/promises";

/** The share who play a short match out. The rest resign early, since endings are where the actors must agree. */
const NEVER_RESIGN = { joust: 0.25, arena: 0.5, tactics: 0.5 };
/** In real time. Anything that takes this long is stuck. */
export const STUCK_MS = 120_000;
const BETWEEN_INPUTS_MS = 60;

export const ignoring =
  (...codes) =>
  (error) => {
    if (!codes.includes(error.code)) throw error;
  };

/** The refusals that a clock or an opponent can cause. */
export const ignoreTooLate = ignoring("match_over", "step_closed");
/** A fight moves on while an input travels, and the client gives up one that has gone stale. */
const ignoreStaleInput = ignoring("illegal_move", "rate_limited", "unavailable", "unreachable");

async function sendInput(match, move, waiting) {
  const { version } = match.view;
  if (move) await match.play(move, waiting).catch(ignoreStaleInput);
  await sleep(BETWEEN_INPUTS_MS);
  if (match.view.version === version) await match.refresh();
}

/** Ends when the match is over, or at the turn `leavesAt`, when this player walks away. Each input is a turn. */
export async function playSeat(random, match, name, leavesAt = Number.POSITIVE_INFINITY) {
  const { game, ruleset } = match.view;
  const isShort = game === "joust" || !ruleset.startsWith(game);
  const stays = Number.isFinite(leavesAt) || (isShort && random.fraction(`${name}/stays`) < NEVER_RESIGN[game]);
  // The other games open with a sealed step, and their own kinds of move come after it.
  const resignsAt = stays
    ? Number.POSITIVE_INFINITY
    : random.between(`${name}/resigns`, 1, 3) + (game === "joust" ? 0 : 2);
  const waiting = { signal: AbortSignal.timeout(STUCK_MS) };
  for (
    let turn = 1, step = await match.turn(waiting);
    step && turn < leavesAt;
    turn++, step = await match.turn(waiting)
  ) {
    waiting.signal.throwIfAborted();
    const move = random.pick(`${name}/turn ${turn}`, step.legal);
    if (turn >= resignsAt) await match.resign().catch((error) => ignoreTooLate(error) ?? match.refresh());
    else if (step.live) await sendInput(match, move, waiting);
    else await match.play(move, waiting).catch(ignoreTooLate);
  }
}
