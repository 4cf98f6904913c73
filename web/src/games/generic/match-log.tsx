import type { VNode } from "preact";
import { bidiIsolated, displayName, labelOf } from "../../format.ts";
import { seatName, seatsOf } from "../../match/seats.ts";
import type { MatchProps } from "../contract.ts";
import { type MoveRow, MoveTable } from "./move-table.tsx";

/** The moves of the step that has just closed, if it was sealed. */
export function describeLastReveal({ view, guide }: MatchProps): string {
  const { step, reveals } = view;
  const sentences = seatsOf(view).flatMap((seat) => {
    const reveal = step && reveals.find((each) => each.step === step.number - 1 && each.seat === seat);
    return reveal ? [`${seatName(view, seat)} chose ${bidiIsolated(displayName(reveal.move, guide))}.`] : [];
  });
  return sentences.join(" ");
}

export function narrate(props: MatchProps): string {
  const { step } = props.view;
  return step ? `${describeLastReveal(props)} Step ${step.number}: ${labelOf(step.name, props.guide)}.` : "";
}

/** A view lists the moves of sealed steps only. Other moves are shown if the game puts them in its state. */
export function MatchLog({ view, guide }: MatchProps): VNode | null {
  const byStep = new Map<number, MoveRow>();
  for (const { step, seat, move } of view.reveals) {
    byStep.set(step, { label: String(step), moves: { ...byStep.get(step)?.moves, [seat]: { move } } });
  }
  if (byStep.size === 0) return null;
  return (
    <section class="card stack tight">
      <h2>Revealed moves</h2>
      <MoveTable view={view} guide={guide} rows={[...byStep.values()].reverse()} />
    </section>
  );
}
