import type { AnySeat } from "../game/seats.ts";
import { liveClock, tickAt } from "./clock.ts";
import { commitmentOf, type Opening } from "./commitment.ts";
import { limitsOf } from "./limits.ts";
import {
  awaited,
  type Match,
  type StepRecord,
  type Submission,
  seatOf,
  seatState,
  seatsOf,
  stepNumbered,
} from "./match.ts";

export interface RefereeRefusal {
  code:
    | "forbidden"
    | "match_full"
    | "match_over"
    | "step_closed"
    | "step_not_open"
    | "not_your_turn"
    | "already_committed"
    | "reveal_too_early"
    | "invalid_request"
    | "escrow_disabled"
    | "commitment_mismatch"
    | "illegal_move"
    | "rate_limited";
  detail: string;
  errors?: { path: string; message: string }[];
}

/** "repeat" means a duplicate of an accepted request. It changes nothing, and is answered as a success. */
export type Verdict = "accept" | "repeat" | RefereeRefusal;

const OVER: RefereeRefusal = { code: "match_over", detail: "The match is over. Read its view for the result." };

export function freeSeats(match: Match): AnySeat[] {
  return seatsOf(match.setup).filter((seat) => seatState(match, seat).player === null);
}

/** Why nobody new can be put in that seat, or null. */
export function refusalOfSeat(match: Match, seat: AnySeat): RefereeRefusal | null {
  const seats = seatsOf(match.setup);
  if (!seats.includes(seat)) return invalid("seat", `This match has the seats ${seats.join(", ")}.`);
  if (match.ending) return OVER;
  return freeSeats(match).includes(seat) ? null : { code: "match_full", detail: `Seat ${seat} is taken.` };
}

/** The seat that a joining player takes: their own, or else the one that they want, or else the first that is free. */
export function judgeJoin(
  match: Match,
  player: string,
  wanted?: AnySeat,
): { seat: AnySeat; repeat: boolean } | RefereeRefusal {
  const own = seatOf(match, player);
  if (wanted && !own) return refusalOfSeat(match, wanted) ?? { seat: wanted, repeat: false };
  const seat = own ?? freeSeats(match)[0];
  if (seat && seatState(match, seat).joined) return { seat, repeat: true };
  if (seat) return match.ending ? OVER : { seat, repeat: false };
  if (match.state !== null) return { code: "match_full", detail: "Every seat is taken. You can still watch." };
  return { code: "forbidden", detail: "The seats in this match are kept for other players." };
}

export function judgeResignation(match: Match, seat: AnySeat): Verdict {
  if (match.log.some((entry) => entry.type === "resign" && entry.seat === seat)) return "repeat";
  if (match.ending) return OVER;
  return seatState(match, seat).left ? "repeat" : "accept";
}

export function judge(match: Match, seat: AnySeat, submission: Submission, now: number): Verdict {
  const named = stepNumbered(match, submission.step);
  if (named && isRepeat(named, seat, submission)) return "repeat";
  const refusal = outOfTurn(match, seat, submission);
  if (refusal) return refusal;
  return badContent(match, match.step as StepRecord, seat, submission, now) ?? "accept";
}

function isRepeat(step: StepRecord, seat: AnySeat, sent: Submission): boolean {
  if (sent.type === "input") {
    if (sent.seq > (step.lastSeq[seat] ?? -1)) return false;
    return step.inputs.some((input) => input.seat === seat && input.seq === sent.seq && input.move === sent.move);
  }
  const hand = step.hands[seat];
  if (!hand || hand.silent) return false;
  if (sent.type === "move") return hand.move === sent.move && (step.kind === "open" || hand.salt === sent.salt);
  if (hand.commitment !== sent.commitment) return false;
  return !sent.opening || (hand.escrow?.move === sent.opening.move && hand.escrow.salt === sent.opening.salt);
}

/**
 * Checks whether the seat may act now. These refusals do not depend on the body, and take priority over errors in it.
 */
export function outOfTurn(match: Match, seat: AnySeat, sent: Pick<Submission, "type" | "step">): RefereeRefusal | null {
  const { step } = match;
  if (match.ending) return OVER;
  if (!step) return { code: "step_not_open", detail: "The match has not started: every player must join first." };
  if (seatState(match, seat).left)
    return { code: "not_your_turn", detail: "You have left this match, and can only watch." };
  const current = `The match is at step ${step.number}.`;
  if (sent.step < step.number) return { code: "step_closed", detail: `Step ${sent.step} has closed. ${current}` };
  if (sent.step > step.number) return { code: "step_not_open", detail: `Step ${sent.step} is not open. ${current}` };
  const hand = step.hands[seat];
  if (hand?.silent) {
    return { code: "step_closed", detail: `Your time in step ${step.number} ran out, which meant "${hand.move}".` };
  }
  if (!step.seats.includes(seat)) {
    return { code: "not_your_turn", detail: `Step ${step.number} does not ask you. Wait for step.todo.` };
  }
  if (sent.type === "commitment" && hand) {
    return { code: "already_committed", detail: `You have committed in step ${step.number}, and that stands.` };
  }
  if (sent.type === "move" && awaited(step).todo === "commit") {
    const advice = hand ? 'Wait until step.todo is "reveal".' : "Send yours first.";
    return { code: "reveal_too_early", detail: `Step ${step.number} is sealed and lacks a commitment. ${advice}` };
  }
  return null;
}

const SUBMISSIONS_BY_STEP_KIND = { sealed: ["commitment", "move"], open: ["move"], live: ["input"] };

function invalid(path: string, message: string): RefereeRefusal {
  return { code: "invalid_request", detail: message, errors: [{ path, message }] };
}

function badContent(
  match: Match,
  step: StepRecord,
  seat: AnySeat,
  sent: Submission,
  now: number,
): RefereeRefusal | null {
  if (!SUBMISSIONS_BY_STEP_KIND[step.kind].includes(sent.type)) {
    return invalid("step", `Step ${step.number} is ${step.kind}, so it takes no ${sent.type}. Follow step.todo.`);
  }
  switch (sent.type) {
    case "commitment":
      if (!sent.opening) return null;
      if (!match.setup.options.escrow) {
        return { code: "escrow_disabled", detail: "This match has no escrow. Send the commitment alone, then reveal." };
      }
      return badOpening(match, step, seat, sent.opening, sent.commitment);
    case "move":
      if (step.kind === "open") return illegal(match, match.state, seat, sent.move);
      if (sent.salt === undefined) return invalid("salt", "A reveal needs the salt that went into the commitment.");
      return badOpening(match, step, seat, { move: sent.move, salt: sent.salt }, step.hands[seat]?.commitment);
    case "input":
      return badInput(match, step, seat, sent, tickAt(match, now));
  }
}

function badInput(
  match: Match,
  step: StepRecord,
  seat: AnySeat,
  sent: { seq: number; move: string },
  tick: number,
): RefereeRefusal | null {
  const last = step.lastSeq[seat];
  if (last !== undefined && sent.seq <= last) {
    return invalid("seq", `Input ${sent.seq} is out of order. Number each new input higher than the last, ${last}.`);
  }
  const live = liveClock(match);
  const since = step.inputs.findLastIndex((input) => (tick - input.tick) * live.tickMs >= 1000) + 1;
  const { inputsPerSecond } = limitsOf(match.setup);
  if (step.inputs.slice(since).filter((input) => input.seat === seat).length >= inputsPerSecond) {
    return { code: "rate_limited", detail: `Send at most ${inputsPerSecond} inputs a second.` };
  }
  return illegal(match, live.advance(match.state, tick), seat, sent.move);
}

function badOpening(
  match: Match,
  step: StepRecord,
  seat: AnySeat,
  opening: Opening,
  commitment?: string,
): RefereeRefusal | null {
  if (commitmentOf(match.setup.id, step.number, seat, opening) === commitment) {
    // Another seat's leaving must not make a move that is already sealed impossible to reveal.
    const wasLegal =
      step.hands[seat] && step.earlierStates?.some((state) => !illegal(match, state, seat, opening.move));
    return wasLegal ? null : illegal(match, match.state, seat, opening.move);
  }
  const text = `tiltyard:1|${match.setup.id}|${step.number}|${seat}|MOVE|SALT`;
  return {
    code: "commitment_mismatch",
    detail: `The move and salt do not hash to the commitment, which must be the SHA-256 of ${text}.`,
  };
}

function illegal({ game }: Match, state: unknown, seat: AnySeat, move: string): RefereeRefusal | null {
  const objection = game.objection(state, seat, move);
  return objection ? { code: "illegal_move", detail: `That move is not legal now. ${objection}` } : null;
}
