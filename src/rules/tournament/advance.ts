import type { Draft } from "./draft.ts";
import { advanceBracket } from "./elimination.ts";
import { advanceRoundRobin } from "./round-robin.ts";
import { advanceSwiss, hasRoundToPair } from "./swiss.ts";
import type { Format } from "./tournament.ts";

const ADVANCE_BY_FORMAT: Record<Format, (draft: Draft) => void> = {
  "single-elimination": advanceBracket,
  "double-elimination": advanceBracket,
  swiss: advanceSwiss,
  "round-robin": advanceRoundRobin,
};

/** Starts or finishes every pairing that it can, so that a command only has to record its own change. */
export function advance(draft: Draft): void {
  ADVANCE_BY_FORMAT[draft.structure.format](draft);
  if (hasRoundToPair(draft) || draft.pairings.some(({ status }) => status !== "finished")) return;
  draft.status = "finished";
  draft.effects.push({ type: "tournament.finished" });
}
