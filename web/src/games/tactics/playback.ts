import { useEffect, useState } from "preact/hooks";
import type { MatchView, Seat } from "tiltyard/client";
import type { ActionView, UnitView } from "tiltyard/rules";
import { stateOf, turnsIn } from "./state.ts";

type View = MatchView<"tactics">;

const ACTION_MS = 550;
/** Kept short, because the player's clock runs during the animation. */
const MAX_ANIMATION_MS = 5000;

/** The new actions, if several arrived at once, as a bot's do. Empty for a single action or a jump in a replay. */
function actionsToAnimate(before: View, after: View): ActionView[] {
  const seen = stateOf(before).actions.at(-1)?.number ?? 0;
  const fresh = after.state?.actions.filter(({ number }) => number > seen) ?? [];
  const follows = after.version > before.version && fresh[0]?.number === seen + 1 && stateOf(before).turn > 0;
  const queue = fresh.filter(({ unit }) => unit);
  return follows && queue.length > 1 ? queue : [];
}

export function animationMs(before: View, after: View): number {
  return Math.min(MAX_ANIMATION_MS, actionsToAnimate(before, after).length * ACTION_MS);
}

function applyAction(units: UnitView[], action: ActionView): UnitView[] {
  return units.map((unit) => {
    const { health = 0, gains = [] } = action.effects.find((effect) => effect.unit === unit.id) ?? {};
    const at = (unit.id === action.unit && action.path.at(-1)) || unit.at;
    return { ...unit, at, health: unit.health + health, states: [...unit.states, ...gains] };
  });
}

/** Drops the states that end when `seat` takes over: all of the other side's, and its own defences. */
function handedTo(seat: Seat, units: UnitView[]): UnitView[] {
  const lasts = (unit: UnitView, state: string) =>
    state === "out" || (unit.seat === seat && state !== "dug-in" && state !== "braced");
  return units.map((unit) => ({ ...unit, states: unit.states.filter((state) => lasts(unit, state)) }));
}

export interface BoardFrame {
  units: UnitView[];
  /** The latest actions, whose paths and shots are drawn on the board. */
  traced: ActionView[];
}

/** What the board shows: `view`, or a frame of the animation from it to `latest`. */
export function usePlayback(view: View, latest: View): BoardFrame {
  const queue = actionsToAnimate(view, latest);
  const [progress, setProgress] = useState({ from: view.version, count: 1 });
  const count = progress.from === view.version ? progress.count : 1;
  useEffect(() => {
    if (count >= queue.length) return;
    const ms = animationMs(view, latest) / queue.length;
    const timer = setTimeout(() => setProgress({ from: view.version, count: count + 1 }), ms);
    return () => clearTimeout(timer);
  }, [view.version, count, queue.length]);

  const { units: before, actions, active } = stateOf(view);
  const shown = queue.slice(0, count);
  const units = shown.reduce((now, action, index) => {
    const isNewTurn = action.seat !== (shown[index - 1]?.seat ?? active);
    return applyAction(isNewTurn ? handedTo(action.seat, now) : now, action);
  }, before);
  const turn = turnsIn(shown.length > 0 ? shown : actions).at(-1) ?? [];
  // Of the viewer's own turn, draw only the last action, to keep the board clear.
  return { units, traced: turn[0]?.seat === view.you ? turn.slice(-1) : turn };
}
