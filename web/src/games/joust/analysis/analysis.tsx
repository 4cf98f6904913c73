import "./analysis.css";
import type { VNode } from "preact";
import type { JoustAnalysis } from "tiltyard/rules";
import { Loaded, useLoad } from "../../../components/loading.tsx";
import { seatName, sidesOf } from "../../../match/seats.ts";
import type { AnalysisProps } from "../../../replay/analysis-offer.tsx";
import { DecisionList, DecisionText, StepTable } from "./decisions.tsx";
import { Graph } from "./graph.tsx";
import { runAnalysis } from "./run.ts";
import { chanceText, exactnessText, isBad, stepTitle } from "./text.ts";
import type { Report } from "./worker.ts";

function Findings({ analysis, view, guide, frame, seek }: AnalysisProps & { analysis: JoustAnalysis }) {
  const { start, steps, playedOut } = analysis;
  // A match that ended early has one more frame, for its ending.
  const shown = Math.min(frame, steps.length);
  const step = steps[shown - 1];
  const { chances, exact } = step?.after ?? start;
  const sides = sidesOf(view);
  const favourite = sides.find((seat) => start.exact && start.chances[seat] === 1);

  function onShow(number: number) {
    seek(number);
    document.querySelector(".match-layout")?.scrollIntoView();
    document.querySelector<HTMLElement>(".panel [type=range]")?.focus({ preventScroll: true });
  }

  return (
    <>
      {steps.length > 0 && (
        <>
          <Graph analysis={analysis} view={view} shown={shown} seek={seek} />
          <small class="graph-key" aria-hidden="true">
            <span class="bad-choice">Bad choice</span>
            <span class="outguessed">Outguessed</span>
            {!start.exact && <span class="estimated">Estimate</span>}
          </small>
        </>
      )}
      <div role="status" class="stack tight">
        <h3>{step ? `After step ${step.number}: ${stepTitle(step).toLowerCase()}` : "At the start"}</h3>
        <p class="chances">
          {sides.map((seat, i) => (
            <span key={seat} class={i === 0 ? "near" : "far"}>
              {seatName(view, seat)} <strong>{chanceText(chances[seat], exact)}</strong>{" "}
            </span>
          ))}
        </p>
        {step &&
          sides.flatMap((seat) =>
            step.decisions
              .filter((decision) => decision.seat === seat)
              .map((decision) => <DecisionText key={seat} view={view} guide={guide} step={step} decision={decision} />),
          )}
      </div>
      {favourite && <p class="notice">{seatName(view, favourite)} could force a win from the start.</p>}
      {!playedOut && <p class="notice">The match ended early, so the last chances are those that were left.</p>}
      {steps.length > 0 && (
        <>
          <DecisionList
            {...{ view, guide, steps, onShow }}
            title="Bad choices that cost most"
            weight={(decision) => (isBad(decision) ? decision.cost : 0)}
          />
          <DecisionList
            {...{ view, guide, steps, onShow }}
            title="Sound, but outguessed"
            weight={({ verdict, change }) => (verdict === "outguessed" ? -change : 0)}
          />
          <StepTable view={view} guide={guide} analysis={analysis} />
        </>
      )}
      <small>
        These are the chances of winning if both riders play perfectly from there on, and know each other's gear, which
        in the match they may not have. A draw counts as half. {exactnessText(analysis)}
      </small>
    </>
  );
}

export function Analysis(props: AnalysisProps): VNode {
  const load = useLoad<Report>((signal, show) => {
    show(0);
    return runAnalysis(props.record, signal, show);
  });
  return (
    <>
      <p role="status" class="visually-hidden">
        {typeof load.value === "object" && "The analysis is ready."}
      </p>
      <Loaded from={load} inline>
        {(report) =>
          typeof report === "number" ? (
            <label>
              Solving the joust on this device…
              <progress value={report} />
            </label>
          ) : (
            <Findings {...props} analysis={report} />
          )
        }
      </Loaded>
    </>
  );
}
