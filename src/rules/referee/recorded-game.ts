import type { Result, Step, TeamGame } from "../game/contract.ts";
import type { AnySeat } from "../game/seats.ts";
import { applyInPlace } from "./apply.ts";
import { type Entry, type FinalResult, type Match, openMatch, type Setup } from "./match.ts";

/** A step as the game's `next` returned it. */
export interface RecordedStep extends Step<AnySeat> {
  /** How many entries the log had when the step opened. */
  openedAfter: number;
}

/** The game's outputs for a match that is over. */
export interface RecordedEnd {
  /** How many entries the log had when the match ended. */
  endedAfter: number;
  result: FinalResult | null;
  /** The game's last view for each viewer. */
  states: Partial<Record<AnySeat | "spectator", unknown>>;
}

export function recordedSteps({ closed, step }: Match, from = 0): RecordedStep[] {
  return [...closed, ...(step ? [step] : [])].slice(from).map(recordedPartOf);
}

export function recordedPartOf({ name, kind, seats, silence, seconds, openedAfter }: RecordedStep): RecordedStep {
  return { name, kind, seats, silence, seconds, openedAfter };
}

/** A stub game that returns recorded outputs. It runs no rules, so later changes to the real game cannot affect it. */
export function recordedGame(
  id: string,
  states: RecordedEnd["states"],
  next?: () => Step<AnySeat> | Result<AnySeat>,
): TeamGame {
  const unchanged = (state: unknown) => state;
  const game: Pick<TeamGame, "id" | "start" | "play" | "view" | "legal" | "events" | "live"> & Partial<TeamGame> = {
    id,
    start: () => ({}),
    next,
    play: unchanged,
    view: (_, viewer) => states[viewer ?? "spectator"] ?? null,
    legal: () => [],
    events: {},
    live: { tickMs: 1, nextEventTick: () => 0, advance: unchanged },
  };
  return game as TeamGame;
}

/** Rebuilds a match from its log and its recorded steps, without running any of the game's code. */
export function replayRecorded(setup: Setup, entries: Entry[], steps: RecordedStep[], end?: RecordedEnd): Match {
  let [applied, current] = [0, 0];
  function next(): Step<AnySeat> | Result<AnySeat> {
    if (end?.result && applied >= end.endedAfter) return end.result;
    while ((steps[current + 1]?.openedAfter ?? Number.POSITIVE_INFINITY) <= applied) current++;
    return steps[current] ?? { name: "unknown", kind: "sealed", seats: [] };
  }
  let match = openMatch(recordedGame(setup.game, end?.states ?? {}, next), setup);
  for (const entry of entries) {
    applied++;
    // An unfinished match in storage format 1 has no recorded steps, so its moves and clock entries are skipped.
    const fits =
      steps.length > 0 ||
      !("step" in entry || entry.type === "clock" || entry.type === "grace") ||
      match.state === null;
    match = fits ? applyInPlace(match, entry) : { ...match, version: match.version + 1, updatedAt: entry.at };
  }
  return match;
}
