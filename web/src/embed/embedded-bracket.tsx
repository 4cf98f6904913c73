import type { ReadonlySignal } from "@preact/signals";
import type { VNode } from "preact";
import { Draw, PreviewDraw } from "../tournament/draw.tsx";
import { formatText, progressText } from "../tournament/progress.ts";
import type { BracketState } from "./follow.ts";

export function EmbeddedBracket({ state }: { state: ReadonlySignal<BracketState> }): VNode {
  const { tournament, preview, problem } = state.value;
  if (problem === "missing") return <h1 class="empty">There is no such tournament</h1>;
  const warning = problem && (
    <p role="alert" class="notice bad">
      The server is not answering{tournament && ", so this may be out of date"}. Trying again…
    </p>
  );
  if (!tournament) return warning ?? <p class="loading">Loading…</p>;
  return (
    <div class="stack">
      <div>
        <h1>{tournament.name}</h1>
        <p class="muted">{formatText(tournament)}</p>
      </div>
      {warning}
      <p role="status" class={tournament.status === "finished" ? "notice good" : "notice"}>
        {progressText(tournament)}
      </p>
      {preview ? <PreviewDraw tournament={tournament} preview={preview} /> : <Draw tournament={tournament} />}
    </div>
  );
}
