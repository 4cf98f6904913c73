import type { ComponentType, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Loaded, useLoad } from "../components/loading.tsx";
import { lookUp } from "../format.ts";
import type { MatchProps } from "../games/contract.ts";
import type { MatchRecord } from "./verify-with-rules.ts";

export interface AnalysisProps extends MatchProps {
  record: MatchRecord;
  /** The replay's frame: 0 at the start, and N after step N. */
  frame: number;
  seek(frame: number): void;
}

type Loader = () => Promise<ComponentType<AnalysisProps>>;

/** Listed here and not with each game's screens, which are in the first load. */
const ANALYSES: Record<string, Loader> = {
  joust: async () => (await import("../games/joust/analysis/analysis.tsx")).Analysis,
};

function OpenAnalysis({ load, ...props }: AnalysisProps & { load: Loader }) {
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that had the focus is gone.
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <section class="analysis stack tight">
      <h2 ref={heading} tabIndex={-1}>
        Analysis
      </h2>
      <Loaded from={useLoad(load)} inline>
        {(Analysis) => <Analysis {...props} />}
      </Loaded>
    </section>
  );
}

/** An analysis takes seconds of a phone's battery, so it is fetched and run only when asked for. */
export function AnalysisOffer(props: AnalysisProps): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const load = lookUp(ANALYSES, props.view.game);
  if (!load) return null;
  if (isOpen) return <OpenAnalysis load={load} {...props} />;
  return (
    <button type="button" onClick={() => setOpen(true)}>
      Analyse this match
    </button>
  );
}
