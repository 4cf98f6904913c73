import type { LiveClock, TeamGame } from "../contract.ts";
import { NO_DICE } from "../dice.ts";
import type { AnySeat } from "../seats.ts";
import { type CallMonitor, thrownText } from "./call-monitor.ts";
import { Problem, quote } from "./error.ts";
import { checkLegal, checkNext, checkObjection, checkState } from "./returned-values.ts";

export interface MonitoredGame extends TeamGame {
  /** `objection` for many moves, by move. It is one call to the monitor, which then copies the state only once. */
  objections(state: unknown, seat: AnySeat, moves: readonly string[]): Record<string, string | null>;
}

/** The same game, with each method called through the monitor and the shape of its result checked. */
export function monitoredGame(game: TeamGame, monitor: CallMonitor): MonitoredGame {
  const { id, rulesets, names, exampleLoadout, rulesetSchema, loadoutSchema, viewSchema, bots, events } = game;

  function objections(state: unknown, seat: AnySeat, moves: readonly string[]): Record<string, string | null> {
    const objectionTo = (move: string) => {
      try {
        return game.objection(state, seat, move);
      } catch (cause) {
        const message = `objection threw for seat ${seat}'s move ${quote(move)}, but a player can send any text.`;
        throw new Problem(`${message} It threw ${thrownText(cause)}`, { cause });
      }
    };
    const found = monitor.call("objection", { state }, () =>
      Object.fromEntries(moves.map((move) => [move, objectionTo(move)])),
    );
    for (const move of moves) checkObjection(move, found[move]);
    return found;
  }

  return {
    ...{ id, rulesets, names, exampleLoadout, rulesetSchema, loadoutSchema, viewSchema, bots, events },
    live: game.live && monitoredClock(game.live, monitor),
    gear: game.gear,
    items: game.items,
    archetypes: game.archetypes,
    normalize: (loadout) => monitor.call("normalize", { loadout }, () => game.normalize(loadout)),
    start: (rules, loadouts) => stateFrom(monitor, "start", { rules, loadouts }, () => game.start(rules, loadouts)),
    next(state) {
      const next = monitor.call("next", { state }, () => game.next(state));
      checkNext(game, next);
      return next;
    },
    legal(state, seat) {
      const legal = monitor.call("legal", { state }, () => game.legal(state, seat));
      checkLegal(seat, legal);
      return legal;
    },
    objections,
    objection: (state, seat, move) => objections(state, seat, [move])[move] ?? null,
    teams: game.teams && ((rules) => monitor.call("teams", { rules }, () => game.teams?.(rules) ?? null)),
    leave: game.leave && ((state, seat) => stateFrom(monitor, "leave", { state }, () => game.leave?.(state, seat))),
    usesDice: game.usesDice && ((rules) => monitor.call("usesDice", { rules }, () => game.usesDice?.(rules) ?? false)),
    play(state, moves, roll = NO_DICE) {
      // The monitor may repeat the call, and the dice must then fall as they did the first time.
      const rolled: number[] = [];
      return stateFrom(monitor, "play", { state, moves }, () => {
        let rolls = 0;
        return game.play(state, moves, (sides) => (rolled[rolls++] ??= roll(sides)));
      });
    },
    view: (state, viewer, finished) => monitor.call("view", { state }, () => game.view(state, viewer, finished)),
  };
}

function monitoredClock(live: LiveClock<unknown>, monitor: CallMonitor): LiveClock<unknown> {
  return {
    tickMs: live.tickMs,
    nextEventTick(state) {
      const tick = monitor.call("live.nextEventTick", { state }, () => live.nextEventTick(state));
      if (Number.isInteger(tick)) return tick;
      throw new Problem(`live.nextEventTick returned ${quote(tick)}. It must return a whole number.`);
    },
    advance: (state, tick) => stateFrom(monitor, "live.advance", { state }, () => live.advance(state, tick)),
  };
}

function stateFrom(monitor: CallMonitor, method: string, args: object, run: () => unknown): unknown {
  const state = monitor.call(method, args, run);
  checkState(method, state);
  return state;
}
