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

/** Splits a list of actions wherever the other side takes over. */
export function turnsIn(actions: ActionView[]): [ActionView, ...ActionView[]][] {
  const turns: [ActionView, ...ActionView[]][] = [];
  for (const action of actions) {
    const last = turns.at(-1);
    if (last?.[0].seat === action.seat) last.push(action);
    else turns.push([action]);
  }
  return turns;
}
