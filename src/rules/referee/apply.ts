import { isResult, type Moves } from "../game/contract.ts";
import { bySeat, other, SEATS, type Seat } from "../game/seats.ts";
import { liveClock, nextDeadline, reserveSpent, tickAt } from "./clock.ts";
import { loadoutCommitmentOf } from "./commitment.ts";
import { awaited, type Entry, type Match, type SeatMove, type SeatState, type StepRecord, seatsOf } from "./match.ts";

type EntryOf<Type> = Extract<Entry, { type: Type }>;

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
      if (match.step) return lose(match, [entry.seat], "resignation", entry.at);
      return endByNoShow(match, [entry.seat], "declined", entry.at);
    case "clock":
      return applyClockCall(match, entry);
    case "ruling":
      return lose(match, entry.winner ? [other(entry.winner)] : [], "ruling", entry.at);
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

function withSeat(match: Match, seat: Seat, change: Partial<SeatState>): Match {
  return { ...match, seats: { ...match.seats, [seat]: { ...match.seats[seat], ...change } } };
}

function join(before: Match, { seat, player, loadout, salt, at }: EntryOf<"join">): Match {
  const commitment = loadoutCommitmentOf(before.setup.id, seat, loadout, salt);
  const match = withSeat(before, seat, { player, joined: { loadout, salt, commitment } });
  if (seatsOf(match.setup).some((each) => !match.seats[each].joined)) return match;
  const loadouts = bySeat((each) => match.seats[each].joined?.loadout);
  return openStep(match, match.game.start(match.setup.ruleset, loadouts), at);
}

function openStep(match: Match, state: unknown, at: number): Match {
  const closed = match.step ? [...match.closed, match.step] : match.closed;
  const next = match.game.next(state);
  if (isResult(next)) return { ...match, state, closed, step: null, ending: { at, result: next } };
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

function act(match: Match, { seat, at }: { seat: Seat; at: number }, hand: SeatMove): Match {
  const reserveMs = match.seats[seat].reserveMs - reserveSpent(match, at);
  return recordMoves(withSeat(match, seat, { reserveMs }), { [seat]: hand }, at);
}

/**
 * Records the seats' moves, and advances if all are in: from commitments to reveals, or from reveals to the next step.
 */
function recordMoves(match: Match, hands: StepRecord["hands"], at: number): Match {
  const before = stepOf(match);
  let step = { ...before, hands: { ...before.hands, ...hands } };
  let { since } = match;
  if (awaited(step).todo !== awaited(before).todo) {
    step = { ...step, hands: mapMoves(step, (hand) => ({ ...hand, ...hand.escrow })) };
    since = at;
  }
  if (awaited(step).seats.length > 0) return { ...match, step, since };
  const moves: Moves = mapMoves(step, (hand) => hand.move);
  return openStep({ ...match, step }, match.game.play(match.state, moves), at);
}

function mapMoves<T>({ hands }: StepRecord, each: (hand: SeatMove) => T): Partial<Record<Seat, T>> {
  return Object.fromEntries(SEATS.flatMap((seat) => (hands[seat] ? [[seat, each(hands[seat])]] : [])));
}

function input(match: Match, { seat, seq, move, choice, at }: EntryOf<"input">): Match {
  const step = stepOf(match);
  const tick = tickAt(match, at);
  const state = match.game.play(liveClock(match).advance(match.state, tick), { [seat]: move });
  step.inputs.push({ seat, seq, tick, move, ...(choice && { expected: choice.expected }) });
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
      return lose(match, seats, "timeout", at);
    case "no-show":
      return endByNoShow(match, seats, match.step ? "no-show" : "unjoined", at);
    case "advance":
      return continueLiveStep(match, liveClock(match).advance(match.state, tickAt(match, at)), at);
  }
}

/** Ends the match. With exactly one loser it has a result, and otherwise it is aborted. */
function lose(match: Match, [loser, second]: Seat[], reason: string, at: number): Match {
  if (!loser || second) return { ...match, ending: { at, abortReason: reason } };
  return { ...match, ending: { at, result: { winner: other(loser), reason } } };
}

/** A no-show aborts the match without penalty. In a tournament it is a forfeit, since somebody has to advance. */
function endByNoShow(match: Match, seats: Seat[], abortReason: string, at: number): Match {
  if (match.setup.origin === "tournament" && seats.length === 1) return lose(match, seats, "forfeit", at);
  return { ...match, ending: { at, abortReason } };
}
