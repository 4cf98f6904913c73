import type { Result, Step, TeamGame } from "../game/contract.ts";
import type { AnySeat } from "../game/seats.ts";
import { applyInPlace } from "./apply.ts";
import { type Entry, type FinalResult, type Match, openMatch, outcomeOf, type Setup } from "./match.ts";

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
  /** With teams: the result came from playing a sealed or open step, and not from a seat's leaving it. */
  lastStepPlayed?: true;
  /** The game's last view for each viewer. */
  states: Partial<Record<AnySeat | "spectator", unknown>>;
}

export function recordedSteps({ closed, step }: Match, from = 0): RecordedStep[] {
  return [...closed, ...(step ? [step] : [])].slice(from).map(recordedPartOf);
}

export function recordedEndOf(match: Match, states: RecordedEnd["states"]): RecordedEnd {
  const { setup, log, step, closed } = match;
  const lastStepPlayed = setup.teams && !step && closed.length > 0 && closed.at(-1)?.kind !== "live";
  return {
    endedAfter: log.findLastIndex(({ type }) => type !== "rematch") + 1,
    result: outcomeOf(match).result,
    ...(lastStepPlayed && { lastStepPlayed }),
    states,
  };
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
  let [applied, current, playedAfter] = [0, 0, 0];
  function next(): Step<AnySeat> | Result<AnySeat> {
    const awaitsPlay = end?.lastStepPlayed && playedAfter < end.endedAfter;
    if (end?.result && applied >= end.endedAfter && !awaitsPlay) return end.result;
    while ((steps[current + 1]?.openedAfter ?? Number.POSITIVE_INFINITY) <= applied) current++;
    return steps[current] ?? { name: "unknown", kind: "sealed", seats: [] };
  }
  function play(state: unknown): unknown {
    playedAfter = applied;
    return state;
  }
  let match = openMatch({ ...recordedGame(setup.game, end?.states ?? {}, next), play }, setup);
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
