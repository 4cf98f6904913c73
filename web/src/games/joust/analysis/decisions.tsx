import type { VNode } from "preact";
import type { JoustAnalysis } from "tiltyard/rules";
import { SeatColumns } from "../../../match/seat-columns.tsx";
import { seatName, sidesOf } from "../../../match/seats.ts";
import type { MatchProps } from "../../contract.ts";
import {
  chanceText,
  type Decision,
  equilibriumText,
  moveText,
  reasonText,
  type Step,
  stepTitle,
  VERDICTS,
} from "./text.ts";

const LISTED = 3;

export function DecisionText({ view, guide, step, decision }: MatchProps & { step: Step; decision: Decision }): VNode {
  return (
    <p class="decision">
      <span class={`tag verdict-${decision.verdict}`}>{VERDICTS[decision.verdict]}</span>{" "}
      <strong>
        {seatName(view, decision.seat)}: {moveText(decision, guide)}.
      </strong>{" "}
      {reasonText(decision, step)} {decision.verdict !== "lost" && <small>{equilibriumText(decision, guide)}</small>}
    </p>
  );
}

interface ListProps extends MatchProps {
  title: string;
  steps: Step[];
  /** How much a decision matters to this list. Those at 0 are left out. */
  weight(decision: Decision): number;
  onShow(step: number): void;
}

/** The few decisions that weigh most. */
export function DecisionList({ title, steps, weight, onShow, ...props }: ListProps): VNode {
  const listed = steps
    .flatMap((step) => step.decisions.map((decision) => ({ step, decision })))
    .filter(({ decision }) => weight(decision) > 0)
    .sort((x, y) => weight(y.decision) - weight(x.decision))
    .slice(0, LISTED);
  return (
    <section>
      <h3>{title}</h3>
      {listed.length === 0 ? (
        <p class="muted">None.</p>
      ) : (
        <ul class="list">
          {listed.map(({ step, decision }) => (
            <li key={`${step.number}${decision.seat}`}>
              <DecisionText {...props} step={step} decision={decision} />
              <button type="button" aria-label={`Show ${stepTitle(step)}`} onClick={() => onShow(step.number)}>
                {stepTitle(step)}
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** The graph's figures, with every verdict. */
export function StepTable({
  view,
  guide,
  analysis: { start, steps },
}: MatchProps & { analysis: JoustAnalysis }): VNode {
  const sides = sidesOf(view);
  const rows = [
    { title: "The start", after: start, decisions: [] },
    ...steps.map((step) => ({ ...step, title: `${step.number}. ${stepTitle(step)}` })),
  ];
  return (
    <details>
      <summary>Every step</summary>
      <table>
        <caption class="visually-hidden">Each rider's chance after each step, and the verdict on their move</caption>
        <SeatColumns view={view} seats={sides} title="Step" />
        <tbody>
          {rows.map(({ title, after, decisions }) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              {sides.map((seat) => {
                const decision = decisions.find((each) => each.seat === seat);
                return (
                  <td key={seat}>
                    {chanceText(after.chances[seat], after.exact)}{" "}
                    {decision && (
                      <small>
                        {moveText(decision, guide)}: {VERDICTS[decision.verdict].toLowerCase()}
                      </small>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
