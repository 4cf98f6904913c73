import type { AnySeat } from "tiltyard/client";
import type { MatchView } from "../../api-types.ts";
import { opponentsOf } from "../../match/seats.ts";
import { pendingChoice } from "./pending.ts";
import { fighterIn, gapBetween, stateOf, targetOf } from "./state.ts";

type View = MatchView<"arena">;

export function standingEnemies(view: View): AnySeat[] {
  return opponentsOf(view).filter((seat) => fighterIn(stateOf(view), seat).health > 0);
}

/** The player's target, counting a choice that is on its way. */
export function shownTarget(view: View, you: AnySeat): { seat: AnySeat; isChosen: boolean; isPending: boolean } {
  const state = stateOf(view);
  const pending = pendingChoice("target");
  const seat = standingEnemies(view).find((each) => each === pending);
  return {
    seat: seat ?? targetOf(state, you),
    isChosen: pending ? seat !== undefined : Boolean(fighterIn(state, you).targetChosen),
    isPending: pending !== undefined,
  };
}

/** The input that goes to the next enemy. From the nearest, it goes through the others and back to the nearest. */
export function nextTargetInput(view: View, you: AnySeat): string {
  const state = stateOf(view);
  const gapTo = (seat: AnySeat) => gapBetween(fighterIn(state, you), fighterIn(state, seat));
  const enemies = standingEnemies(view);
  const next = enemies[(enemies.indexOf(shownTarget(view, you).seat) + 1) % enemies.length];
  const isNearest = !next || enemies.every((seat) => gapTo(seat) > gapTo(next) || seat === next);
  return `target/${isNearest ? "nearest" : next}`;
}
