import { AbsentSeat, applyInPlace } from "../../referee/apply.ts";
import { liveClock, nextDeadline, tickAt } from "../../referee/clock.ts";
import { DICE_LIMITS } from "../../referee/dice.ts";
import { MAX_ENTRIES, REFEREE_VERSION } from "../../referee/limits.ts";
import { actingSeats, type Entry, type Match, openMatch, type StepRecord } from "../../referee/match.ts";
import { DEFAULT_OPTIONS } from "../../referee/options.ts";
import { isResult, type Ruleset } from "../contract.ts";
import { type AnySeat, atSeat, type ByAnySeat, mapSeats, seatsIn, type Teams } from "../seats.ts";
import type { Position } from "./call-monitor.ts";
import type { CheckContext } from "./context.ts";
import { Problem, type Turn } from "./error.ts";
import { checkAgreement, checkSilence } from "./legal-moves.ts";
import { chooseMove, type Player, pauseMs, playerName } from "./players.ts";
import { Sampler } from "./sampler.ts";
import { checkTimeSplits, type TimedState } from "./time-splits.ts";
import { checkEvents, checkViews } from "./views-and-events.ts";

export interface TrialSetup {
  id: string;
  rules: Ruleset;
  loadouts: ByAnySeat<unknown>;
  players: ByAnySeat<Player>;
  teams?: Teams;
  /** A seat that resigns once the log has this many entries, or as soon after as it can. */
  leaver?: { seat: AnySeat; afterEntries: number };
  /** Whether to check every position, as far as `THOROUGH_BUDGET` allows, instead of a sample. */
  thorough: boolean;
}

/** The budget for checking positions in each match, in values copied. */
const POSITION_BUDGET = 6000;
/** A thorough match checks every position until that has cost this much. */
const THOROUGH_BUDGET = 80_000;
/** The budget for checking `advance` in each match, in values compared. */
const TIME_SPLIT_BUDGET = 4000;
/** How many earlier states of a live step are kept, to advance from. */
const STATES_KEPT = 8;

function checkFirstStep({ setup, step }: Match): void {
  const asksAll = step?.kind === "sealed" && step.seats.length === seatsIn(setup.players).length;
  if (setup.diceSecret === undefined || asksAll) return;
  throw new Problem("With dice, the first step must be sealed and ask every seat, since its salts go into each draw.");
}

/** One match under the real referee, which is checked as it goes. */
export class TrialMatch {
  private match: Match;
  private now = 0;
  private positionsCost = 0;
  private spectatorView: unknown;
  private readonly turns: Turn[] = [];
  private readonly stepsChecked = new Set<string>();
  private readonly positions: Sampler;
  private readonly timeSplits: Sampler;

  constructor(
    private readonly context: CheckContext,
    private readonly setup: TrialSetup,
  ) {
    this.positions = new Sampler(POSITION_BUDGET, context.dice);
    this.timeSplits = new Sampler(TIME_SPLIT_BUDGET, context.dice);
    this.match = openMatch(context.game, {
      id: setup.id,
      game: context.game.id,
      refereeVersion: REFEREE_VERSION,
      // The server plays stored copies too. This also keeps the author's objects safe from a method that changes them.
      ruleset: structuredClone(setup.rules),
      options: DEFAULT_OPTIONS,
      origin: "ladder",
      rated: false,
      createdAt: 0,
      players: mapSeats(setup.players, (_, seat) => seat),
      teams: setup.teams,
      diceSecret: context.game.usesDice?.(setup.rules) ? setup.id : undefined,
    });
  }

  position(): Position {
    const { turns, setup, context } = this;
    const { length } = turns;
    return () => ({
      ruleset: setup.rules.id,
      seed: context.seed,
      players: mapSeats(setup.players, playerName),
      loadouts: setup.loadouts,
      // A wait is left out if the next turn is at the same tick.
      turns: turns
        .slice(0, length)
        .filter(({ tick, moves, left }, i, all) => moves || left || tick !== all[i + 1]?.tick),
    });
  }

  /** Returns the length of the log. */
  play(): number {
    for (const seat of seatsIn(this.setup.players)) {
      const loadout = structuredClone(this.setup.loadouts[seat]);
      this.write({ type: "join", at: 0, seat, player: seat, loadout, salt: "" });
    }
    checkFirstStep(this.match);
    while (this.match.step && !this.match.ending) {
      const { step } = this.match;
      if (step.kind === "live") this.playLiveStep(step);
      else if (step.kind === "sealed" || !this.leaveIfDue(step)) this.playStep(step);
    }
    return this.match.log.length;
  }

  private leaveIfDue({ name, kind }: StepRecord): boolean {
    const { match, now: at } = this;
    const { seat, afterEntries = 0 } = this.setup.leaver ?? {};
    if (!seat || match.seats[seat]?.left || match.log.length < afterEntries) return false;
    this.turns.push({ step: name, left: seat, ...(kind === "live" && { tick: tickAt(match, at) }) });
    this.write({ type: "resign", at, seat });
    return true;
  }

  /** A sealed step is played without escrow, which takes the most log entries. */
  private playStep(record: StepRecord): void {
    const { number: step, name, kind, silence } = record;
    const { match, now: at } = this;
    let chosen = actingSeats(record).map((seat) => ({ seat, move: this.choose(match.state, seat) }));
    if (kind === "sealed") {
      for (const { seat, move } of chosen)
        if (move !== null) this.write({ type: "commitment", at, seat, step, commitment: "" });
      // Leaving after the others have chosen is the harder case for `play`.
      if (this.leaveIfDue(record)) chosen = chosen.filter(({ seat }) => seat !== this.setup.leaver?.seat);
      if (this.match.ending || chosen.length === 0) return;
    }
    const silent = chosen.flatMap(({ seat, move }) => (move === null ? [seat] : []));
    this.turns.push({ step: name, moves: Object.fromEntries(chosen.map(({ seat, move }) => [seat, move ?? silence])) });
    if (silent.length > 0) this.write({ type: "clock", at, call: "silence", seats: silent });
    for (const { seat, move } of chosen) if (move !== null) this.write({ type: "move", at, seat, step, move });
  }

  private playLiveStep(step: StepRecord): void {
    const pause = (seat: AnySeat) => pauseMs(this.context, this.match, atSeat(this.setup.players, seat));
    const nextInputAt = mapSeats(this.setup.players, (_, seat) => this.now + pause(seat));
    // The states since the last input. Only the clock has acted between them.
    let quiet: TimedState[] = [{ state: this.match.state, tick: 0 }];
    let deadline = nextDeadline(this.match);
    while (this.match.step?.number === step.number) {
      if (this.leaveIfDue(step)) {
        if (this.match.ending) return;
        [quiet, deadline] = [
          [{ state: this.match.state, tick: tickAt(this.match, this.now) }],
          nextDeadline(this.match),
        ];
        continue;
      }
      const dueAt = (each: AnySeat) => atSeat(nextInputAt, each);
      const seat = actingSeats(this.match.step).reduce((first, each) => (dueAt(each) < dueAt(first) ? each : first));
      const clockIsDue = deadline <= dueAt(seat);
      this.now = Math.max(this.now, Math.min(deadline, dueAt(seat)));
      const tick = tickAt(this.match, this.now);
      if (clockIsDue) {
        this.advanceClock(step, tick, quiet[0] as TimedState);
        quiet = [...quiet.slice(1 - STATES_KEPT), { state: this.match.state, tick }];
      } else {
        const sent = this.sendInput(step, seat, tick, quiet[0] as TimedState);
        nextInputAt[seat] = this.now + Math.max(pause(seat), sent ? 0 : liveClock(this.match).tickMs);
        if (!sent) continue;
        quiet = [{ state: this.match.state, tick }];
      }
      if (this.match.step?.number !== step.number) return;
      deadline = nextDeadline(this.match);
      if (clockIsDue && deadline <= this.now) {
        throw new Problem(`live.nextEventTick must return a later tick than the current one, ${tick}, or time stops.`);
      }
    }
  }

  private advanceClock({ name, seats }: StepRecord, tick: number, earlier: TimedState): void {
    this.turns.push({ step: name, tick });
    this.write({ type: "clock", at: this.now, call: "advance", seats });
    this.checkTime(earlier, { state: this.match.state, tick });
  }

  /** Returns whether the player sent anything. */
  private sendInput({ number, name }: StepRecord, seat: AnySeat, tick: number, earlier: TimedState): boolean {
    // Listed while the move is chosen, so that a problem at this tick can be reproduced.
    this.turns.push({ step: name, tick });
    const state = liveClock(this.match).advance(this.match.state, tick);
    this.checkTime(earlier, { state, tick });
    const move = this.choose(state, seat);
    if (move === null) return false;
    this.turns.push({ step: name, tick, moves: { [seat]: move } });
    this.write({ type: "input", at: this.now, seat, step: number, seq: this.match.log.length, move });
    return true;
  }

  private choose(state: unknown, seat: AnySeat): string | null {
    return chooseMove(this.context, this.match, state, seat, atSeat(this.setup.players, seat));
  }

  private write(entry: Entry): void {
    const before = this.match;
    try {
      this.match = applyInPlace(before, entry);
    } catch (error) {
      throw error instanceof AbsentSeat ? new Problem(error.message) : error;
    }
    const { state, step, ending, log, draws } = this.match;
    if (draws !== before.draws)
      (this.turns.at(-1) as Turn).rolled = draws.slice(before.draws.length).map(({ value }) => value);
    if (draws.length > DICE_LIMITS.drawsPerMatch)
      throw new Problem(`The match has rolled over ${DICE_LIMITS.drawsPerMatch} dice, where the server aborts it.`);
    const isNewStep = step?.number !== before.step?.number;
    if (state !== before.state || isNewStep || ending) {
      if (step && isNewStep) checkSilence(this.context, state, step);
      if (step?.kind === "live" && !isNewStep && !ending) this.checkStillLive(step);
      this.checkPosition();
      this.spectatorView = checkEvents(this.context, this.spectatorView, this.match);
    }
    if (!ending && log.length >= MAX_ENTRIES - 1) {
      throw new Problem(
        `The match never ends, or is too long: it has filled the referee's log of ${MAX_ENTRIES} entries, where the ` +
          "server aborts it. Every match must end, whatever the players do.",
      );
    }
  }

  private checkStillLive({ name }: StepRecord): void {
    const next = this.context.game.next(this.match.state);
    if (isResult(next) || next.kind === "live") return;
    throw new Problem(
      `The live step "${name}" is followed by a step of the same name, so the referee cannot tell that it ended.`,
    );
  }

  /** Checks the first position of each kind of step, the last position, and a sample of the others. */
  private checkPosition(): void {
    const { context, match } = this;
    const { step } = match;
    const isSampled = !this.setup.thorough || this.positionsCost > THOROUGH_BUDGET;
    if (isSampled && step && this.stepsChecked.has(step.name) && !this.positions.isDue()) return;
    if (step) this.stepsChecked.add(step.name);
    const costBefore = context.monitor.cost;
    context.monitor.recordAll(() => {
      checkViews(context, match);
      if (step && !match.ending) checkAgreement(context, match.state, step);
    });
    this.positions.lastCost = context.monitor.cost - costBefore;
    this.positionsCost += this.positions.lastCost;
  }

  private checkTime(start: TimedState, end: TimedState): void {
    if (!this.timeSplits.isDue()) return;
    this.timeSplits.lastCost = checkTimeSplits(liveClock(this.match), this.context.dice, start, end);
  }
}
