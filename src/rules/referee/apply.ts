import { isResult, type Moves, type Result } from "../game/contract.ts";
import { ALL_SEATS, type AnySeat, mapSeats } from "../game/seats.ts";
import { liveClock, nextDeadline, reserveSpent, tickAt } from "./clock.ts";
import { loadoutCommitmentOf } from "./commitment.ts";
import { type Draw, diceOf } from "./dice.ts";
import {
  actingSeats,
  awaited,
  type Entry,
  finalResultOf,
  type Match,
  type SeatMove,
  type SeatState,
  type StepRecord,
  seatState,
  seatsOf,
} from "./match.ts";

type EntryOf<Type> = Extract<Entry, { type: Type }>;

/** Thrown when a game names a seat that it may not. */
export class AbsentSeat extends Error {}

/** Returns the match after a log entry. It does not validate: judge.ts and clock.ts decide which entries are logged. */
export function apply(match: Match, entry: Entry): Match {
  return applyAll(match, [entry]);
}

/** Copies the match's lists once, however many entries there are. */
export function applyAll(match: Match, entries: readonly Entry[]): Match {
  const step = match.step && { ...match.step, inputs: [...match.step.inputs] };
  return entries.reduce(applyInPlace, { ...match, log: [...match.log], step });
}

/** For replays. It appends to the `log` and `step.inputs` of the match that it is given, and does not copy them. */
export function applyInPlace(before: Match, entry: Entry): Match {
  before.log.push(entry);
  const match = { ...before, version: before.version + 1, updatedAt: entry.at };
  switch (entry.type) {
    case "join":
      return join(match, entry);
    case "commitment":
      return act(match, entry, { commitment: entry.commitment, ...(entry.opening && { escrow: entry.opening }) });
    case "move": {
      const hand = stepOf(match).hands[entry.seat];
      return act(match, entry, hand ? { ...hand, move: entry.move, salt: entry.salt } : { move: entry.move });
    }
    case "input":
      return input(match, entry);
    case "resign":
      if (match.step) return leave(match, [entry.seat], "resignation", entry.at);
      return endByNoShow(match, [entry.seat], "declined", entry.at);
    case "clock":
      return applyClockCall(match, entry);
    case "ruling":
      return entry.winner
        ? finish(match, { winner: entry.winner, reason: "ruling" }, entry.at)
        : abort(match, "ruling", entry.at);
    case "grace":
      return { ...match, since: match.since + Math.max(0, entry.at + entry.seconds * 1000 - nextDeadline(match)) };
    case "abort":
      return { ...match, setup: { ...match.setup, rated: false }, ending: { at: entry.at, abortReason: entry.reason } };
    case "rematch":
      return { ...match, rematchId: entry.matchId };
  }
}

function stepOf({ step }: Match): StepRecord {
  if (!step) throw new Error("The log has a move outside any step");
  return step;
}

function withSeat(match: Match, seat: AnySeat, change: Partial<SeatState>): Match {
  return { ...match, seats: { ...match.seats, [seat]: { ...seatState(match, seat), ...change } } };
}

function join(before: Match, { seat, player, loadout, salt, at }: EntryOf<"join">): Match {
  const commitment = loadoutCommitmentOf(before.setup.id, seat, loadout, salt);
  const match = withSeat(before, seat, { player, joined: { loadout, salt, commitment } });
  if (seatsOf(match.setup).some((each) => !seatState(match, each).joined)) return match;
  const loadouts = mapSeats(match.seats, ({ joined }) => joined?.loadout);
  return openStep(match, match.game.start(match.setup.ruleset, loadouts), at);
}

function openStep(match: Match, state: unknown, at: number): Match {
  const closed = match.step ? [...match.closed, match.step] : match.closed;
  const next = match.game.next(state);
  if (isResult(next)) return finish({ ...match, state, closed, step: null }, next, at);
  const absent = next.seats.find((seat) => !match.seats[seat] || match.seats[seat].left);
  if (absent)
    throw new AbsentSeat(`The step "${next.name}" asks seat ${absent}, which is not in the match or has left it.`);
  const step = {
    ...next,
    number: closed.length + 1,
    openedAfter: match.log.length,
    hands: {},
    inputs: [],
    lastSeq: {},
    tick: 0,
  };
  return { ...match, state, closed, since: at, step: next.kind === "live" ? { ...step, openedOn: state } : step };
}

function act(match: Match, { seat, at }: { seat: AnySeat; at: number }, hand: SeatMove): Match {
  const reserveMs = seatState(match, seat).reserveMs - reserveSpent(match, at);
  return recordMoves(withSeat(match, seat, { reserveMs }), { [seat]: hand }, at);
}

function recordMoves(match: Match, hands: StepRecord["hands"], at: number): Match {
  const before = stepOf(match);
  return updateStep(match, { ...before, hands: { ...before.hands, ...hands } }, at);
}

/** Advances if every seat has acted: from commitments to reveals, or from reveals to the next step. */
function updateStep(match: Match, changed: StepRecord, at: number): Match {
  let step = changed;
  let { since } = match;
  if (awaited(step).todo !== awaited(stepOf(match)).todo) {
    step = { ...step, hands: mapMoves(step, (hand) => ({ ...hand, ...hand.escrow })) };
    since = at;
  }
  if (awaited(step).seats.length > 0) return { ...match, step, since };
  const played = play(
    { ...match, step },
    match.state,
    mapMoves(step, (hand) => hand.move),
  );
  return openStep(played.match, played.state, at);
}

/** Returns the game's next state, and the match with any new draws. */
function play(match: Match, before: unknown, moves: Moves<AnySeat>): { match: Match; state: unknown; draws: Draw[] } {
  const draws: Draw[] = [];
  const state = match.game.play(before, moves, diceOf(match, draws));
  return { match: draws.length > 0 ? { ...match, draws: [...match.draws, ...draws] } : match, state, draws };
}

function mapMoves<T>({ hands }: StepRecord, each: (hand: SeatMove) => T): Partial<Record<AnySeat, T>> {
  return Object.fromEntries(ALL_SEATS.flatMap((seat) => (hands[seat] ? [[seat, each(hands[seat])]] : [])));
}

function input(before: Match, { seat, seq, move, choice, at }: EntryOf<"input">): Match {
  const step = stepOf(before);
  const tick = tickAt(before, at);
  const { match, state, draws } = play(before, liveClock(before).advance(before.state, tick), { [seat]: move });
  const rolled = draws.length > 0 && { rolled: draws.map(({ value }) => value) };
  step.inputs.push({ seat, seq, tick, move, ...(choice && { expected: choice.expected }), ...rolled });
  return continueLiveStep({ ...match, step: { ...step, lastSeq: { ...step.lastSeq, [seat]: seq } } }, state, at);
}

function continueLiveStep(match: Match, state: unknown, at: number): Match {
  const next = match.game.next(state);
  const step = stepOf(match);
  if (isResult(next) || next.name !== step.name) return openStep(match, state, at);
  return { ...match, state, step: { ...step, tick: tickAt(match, at) } };
}

function applyClockCall(match: Match, { call, seats, at }: EntryOf<"clock">): Match {
  switch (call) {
    case "extension":
      if (match.step?.kind === "live") return { ...match, since: match.since + at - nextDeadline(match) };
      return { ...match, since: at, extensions: match.extensions + 1 };
    case "silence": {
      const hand: SeatMove = { move: stepOf(match).silence, silent: true };
      return recordMoves(match, Object.fromEntries(seats.map((seat) => [seat, hand])), at);
    }
    case "timeout":
      return leave(match, seats, "timeout", at);
    case "no-show":
      return endByNoShow(match, seats, match.step ? "no-show" : "unjoined", at);
    case "advance":
      return continueLiveStep(match, liveClock(match).advance(match.state, tickAt(match, at)), at);
  }
}

function abort(match: Match, abortReason: string, at: number): Match {
  return { ...match, ending: { at, abortReason } };
}

function finish(match: Match, result: Result<AnySeat>, at: number): Match {
  if (result.winner && !match.seats[result.winner])
    throw new AbsentSeat(`The winner, seat ${result.winner}, is not in the match.`);
  return { ...match, ending: { at, result: finalResultOf(match.setup.teams, result) } };
}

/** The teams that would still have somebody playing without these seats. Without teams, each seat counts as one. */
function teamsWithout(match: Match, leavers: AnySeat[]): AnySeat[][] {
  const stays = (seat: AnySeat) => !leavers.includes(seat) && !seatState(match, seat).left;
  return (match.setup.teams ?? seatsOf(match.setup).map((seat) => [seat])).filter((team) => team.some(stays));
}

/** Takes seats out of the match. The last team left wins, and if there is none the match is aborted. */
function leave(before: Match, leavers: AnySeat[], reason: string, at: number): Match {
  const [first, second] = teamsWithout(before, leavers);
  const marked = before.setup.teams ? leavers : [];
  const match = marked.reduce((each, seat) => withSeat(each, seat, { left: reason }), before);
  if (second) return continueWithout(match, leavers, at);
  return first?.[0] ? finish(match, { winner: first[0], reason }, at) : abort(match, reason, at);
}

/** A leaver's sealed move is dropped, and so stays secret. */
function continueWithout(match: Match, leavers: AnySeat[], at: number): Match {
  const { game } = match;
  const before = stepOf(match);
  const hands = Object.fromEntries(Object.entries(before.hands).filter(([seat]) => !leavers.includes(seat as AnySeat)));
  const step = { ...before, hands, gone: [...(before.gone ?? []), ...leavers] };
  const without = (state: unknown) => leavers.reduce((each, seat) => game.leave?.(each, seat) ?? each, state);
  if (step.kind === "live") {
    const tick = tickAt(match, at);
    step.inputs.push(...leavers.map((seat) => ({ seat, seq: 0, tick, move: "", left: true as const })));
    return continueLiveStep({ ...match, step }, without(liveClock(match).advance(match.state, tick)), at);
  }
  const state = without(match.state);
  const next = game.next(state);
  if (isResult(next)) return finish({ ...match, state, step }, next, at);
  if (actingSeats(step).length === 0) return openStep({ ...match, step }, state, at);
  return updateStep({ ...match, state }, { ...step, earlierStates: [...(step.earlierStates ?? []), match.state] }, at);
}

/**
 * A no-show aborts the match without penalty, unless two teams have somebody who came. In a tournament it is a forfeit,
 * since somebody has to advance.
 */
function endByNoShow(match: Match, seats: AnySeat[], reason: string, at: number): Match {
  if (match.setup.origin === "tournament" && seats.length === 1) return leave(match, seats, "forfeit", at);
  const goesOn = match.step && teamsWithout(match, seats).length > 1;
  return goesOn ? leave(match, seats, reason, at) : abort(match, reason, at);
}
