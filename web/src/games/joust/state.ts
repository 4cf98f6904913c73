import type { MatchView } from "tiltyard/client";
import type { JoustView } from "tiltyard/rules";

export const STATS = ["momentum", "control", "guard", "initiative", "stamina"] as const;

/** Only for a match that has started. */
export function stateOf(view: MatchView<"joust">): JoustView {
  return view.state as JoustView;
}

export function exchangeCount({ state }: MatchView<"joust">): number {
  return state ? state.passes.length + state.rounds.length : 0;
}

export function formatAmount(amount: number): string {
  return String(Math.round(amount * 10) / 10).replace("-", "−");
}

/** `Object.entries` that keeps the type of the keys. */
export function rowsOf<Id extends string, Row>(table: Record<Id, Row>): [Id, Row][] {
  return Object.entries(table) as [Id, Row][];
}
