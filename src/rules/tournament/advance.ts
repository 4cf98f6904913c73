import { advanceBracket } from "./elimination.ts";
import { advanceGroups, hasPlayoffsToDraw } from "./groups.ts";
import { advanceRoundRobin } from "./round-robin.ts";
import { advanceSwiss, hasRoundToPair } from "./swiss.ts";
import type { Format } from "./tournament.ts";
import type { WorkingCopy } from "./working-copy.ts";

const ADVANCE_BY_FORMAT: Record<Format, (copy: WorkingCopy) => void> = {
  "single-elimination": advanceBracket,
  "double-elimination": advanceBracket,
  swiss: advanceSwiss,
  "round-robin": advanceRoundRobin,
  groups: advanceGroups,
};

/** Starts or finishes every pairing that it can, so that a command only has to record its own change. */
export function advance(copy: WorkingCopy): void {
  ADVANCE_BY_FORMAT[copy.structure.format](copy);
  if (copy.pairings.some(({ status }) => status !== "finished")) return;
  if (hasRoundToPair(copy) || hasPlayoffsToDraw(copy)) return;
  copy.status = "finished";
  copy.effects.push({ type: "tournament.finished" });
}
