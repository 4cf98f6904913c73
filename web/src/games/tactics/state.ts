import type { MatchView } from "tiltyard/client";
import type { ActionView, TacticsView, UnitView } from "tiltyard/rules";

export type UnitId = UnitView["id"];
export type Effect = ActionView["effects"][number];

/** Only for a match that has started. */
export function stateOf(view: MatchView<"tactics">): TacticsView {
  return view.state as TacticsView;
}

export function isStanding({ health }: UnitView): boolean {
  return health > 0;
}

/** A stunned unit has a single action, whatever its AP. */
export function isStunned({ states }: UnitView): boolean {
  return states.includes("stunned");
}

/** Splits a list of actions into each side's turns. */
export function turnsIn(actions: ActionView[]): [ActionView, ...ActionView[]][] {
  const turns: [ActionView, ...ActionView[]][] = [];
  for (const action of actions) {
    const last = turns.at(-1);
    if (last?.[0].seat === action.seat && last[0].turn === action.turn) last.push(action);
    else turns.push([action]);
  }
  return turns;
}
