import type { InvalidSubmission } from "../../api/moves.ts";
import type { Card } from "../../api/players.ts";
import type { Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { settingsOf } from "../../platform/settings.ts";
import { DAY_MS, withTimeout } from "../../platform/time.ts";
import { LiveBot } from "../../rules/bots/live-bot.ts";
import { SEATS } from "../../rules/game/seats.ts";
import { apply } from "../../rules/referee/apply.ts";
import { nextDeadline, overdue } from "../../rules/referee/clock.ts";
import { judge, outOfTurn } from "../../rules/referee/judge.ts";
import { type Entry, type Match, openMatch, type Submission, seatOf } from "../../rules/referee/match.ts";
import { recordedGame, recordedSteps } from "../../rules/referee/recorded-game.ts";
import { findCards } from "../../store/players.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Alarm } from "../base/alarm.ts";
import { type Cursors, Outbox } from "../base/outbox.ts";
import { withSubscribers } from "../webhook/messages.ts";
import { advance } from "./advance.ts";
import { endingDestinations, endpointDestination } from "./destinations.ts";
import { eventsOfRetired, MatchEvents } from "./events.ts";
import { type FinalRecord, finalRecordOf } from "./final-record.ts";
import { loadMatch } from "./load.ts";
import type { MatchSnapshot } from "./snapshot.ts";
import type { Additions, MatchContext, MatchStorage, Notes, StoredMatch } from "./storage.ts";
import { TickTimer } from "./tick-timer.ts";

const NAMES_TIMEOUT_MS = 1000;
/** How soon the alarm picks up a live step whose timer was lost. Game time stands still meanwhile. */
const BACKSTOP_MS = 5000;

export const NO_SEAT: Refusal = { code: "forbidden", detail: "You have no seat in this match." };

/** A joining player, and the endpoints that hear of their matches. */
export interface JoiningPlayer {
  card: Card;
  subscribers: Subscriber[];
}

export interface Dependencies {
  env: Env;
  storage: MatchStorage;
  alarm: Alarm;
  broadcast(snapshot: MatchSnapshot): void;
}

/** Runs one match: applies each change, writes it, and tells whoever is waiting. Memory is only a cache of the log. */
export class MatchRunner implements MatchSnapshot {
  match: Match;
  cards: Card[];
  readonly fixture: MatchContext;
  readonly requestHash: string | null;
  private notes: Notes;
  private final: FinalRecord | undefined;
  private storedSteps: number;
  private readonly outbox: Outbox;
  private readonly events = new MatchEvents();
  private readonly tickTimer = new TickTimer(() => this.onTick());
  private readonly liveBot: LiveBot | undefined;

  /** Stores a new match, with any moves that its bot can already make. */
  static create(dependencies: Dependencies, stored: StoredMatch): MatchRunner {
    const { setup, fixture, entries } = stored;
    const game = dependencies.env.games.exact(setup.game, setup.gameVersion);
    // A lobby may ask for a version that was removed while its players waited. Loading the match retires it.
    if (!game) {
      dependencies.storage.create(stored);
      return MatchRunner.load(dependencies, stored);
    }
    const match = advance(openMatch(game, setup), entries, fixture.bot);
    const runner = new MatchRunner(dependencies, stored, match);
    runner.commit(match, (additions) => dependencies.storage.create({ ...stored, ...additions, entries: match.log }));
    return runner;
  }

  static load(dependencies: Dependencies, stored: StoredMatch): MatchRunner {
    const { env, storage } = dependencies;
    const { match, playable } = loadMatch(env.games, stored, storage.isFormat1);
    const runner = new MatchRunner(dependencies, stored, match);
    if (!playable) runner.retire();
    // A match that ended in format 1 gets its final record now.
    else if (match.ending && !stored.final) runner.commit(match, (additions) => storage.append(additions));
    return runner;
  }

  private constructor(
    private readonly dependencies: Dependencies,
    { setup, fixture, requestHash, notes, steps, final }: StoredMatch,
    match: Match,
  ) {
    this.match = match;
    this.cards = notes.cards;
    this.fixture = fixture;
    this.requestHash = requestHash;
    this.notes = notes;
    this.final = final;
    this.storedSteps = steps.length;
    this.liveBot = fixture.bot && new LiveBot(fixture.bot);
    this.outbox = new Outbox(
      {
        label: `match:${setup.id}`,
        destinations: () => [
          ...(this.final ? endingDestinations(dependencies.env, this, this.final) : []),
          ...this.notes.subscribers.map((each) =>
            endpointDestination(dependencies.env, this, each, this.final?.events ?? this.events.of(this.match)),
          ),
        ],
        save: (cursors) => this.saveCursors(cursors),
      },
      notes.cursors,
    );
  }

  /** Once a match is over its names come from D1, where they can be changed or deleted. The result never waits for it. */
  async refreshCards(): Promise<void> {
    if (!this.match.ending) return;
    const ids = SEATS.flatMap((seat) => this.match.seats[seat].player ?? []);
    try {
      this.cards = await withTimeout(NAMES_TIMEOUT_MS, findCards(this.dependencies.env.DB, ids));
    } catch (error) {
      this.cards = this.notes.cards;
      logFailure("error", "names", { matchId: this.match.setup.id }, error);
    }
  }

  /** When it may be deleted: never before it is over and everyone has heard. */
  get keptUntil(): number {
    const { ending } = this.match;
    if (!ending || !this.outbox.empty) return Number.POSITIVE_INFINITY;
    return ending.at + settingsOf(this.dependencies.env).KEEP_MATCHES_DAYS * DAY_MS;
  }

  /** Alarms can be late, so every request comes through here first. Gives the time to stamp on what follows. */
  runClock(): number {
    const now = Math.max(Date.now(), this.match.updatedAt);
    for (let call = overdue(this.match, now); call; call = overdue(this.match, now)) this.write([call]);
    this.scheduleNext();
    return now;
  }

  write(entries: Entry[], joiner?: JoiningPlayer): void {
    const match = advance(this.match, entries, this.fixture.bot);
    const notes = joiner && {
      ...this.notes,
      cards: [joiner.card, ...this.notes.cards.filter(({ id }) => id !== joiner.card.id)],
      subscribers: withSubscribers(this.notes.subscribers, joiner.subscribers),
    };
    this.commit(match, (additions) => this.dependencies.storage.append(additions, notes), notes);
    this.scheduleNext();
    this.dependencies.broadcast(this);
  }

  /** Takes a move from HTTP or the socket, at the time `settle` gave. Null means that it stands, now or from before. */
  submit(player: string, sent: Submission | InvalidSubmission, at: number): Refusal | null {
    const seat = seatOf(this.match, player);
    if (!seat) return NO_SEAT;
    if ("refusal" in sent) {
      return (sent.step !== null && outOfTurn(this.match, seat, { type: sent.type, step: sent.step })) || sent.refusal;
    }
    const verdict = judge(this.match, seat, sent, at);
    if (verdict === "accept") this.write([{ ...sent, seat, at }]);
    return typeof verdict === "string" ? null : verdict;
  }

  /** Has `store` write what is new in `match`, and only then changes memory. */
  private commit(match: Match, store: (additions: Additions) => void, notes = this.notes): void {
    const steps = this.final ? [] : recordedSteps(match, this.storedSteps);
    const events = () => (notes.subscribers.length > 0 ? this.events.of(match) : []);
    const final = match.ending && !this.final ? finalRecordOf(match, events) : undefined;
    store({ entries: match.log.slice(this.match.log.length), steps, final });
    this.storedSteps += steps.length;
    this.final ??= final;
    this.match = final ? { ...match, game: recordedGame(match.setup.game, final.states) } : match;
    if (notes !== this.notes) [this.notes, this.cards] = [notes, notes.cards];
  }

  /** Aborts an unfinished match whose rules are gone. */
  private retire(): void {
    const entry = { type: "abort", reason: "retired", at: Math.max(Date.now(), this.match.updatedAt) } as const;
    const match = apply(this.match, entry);
    const events = eventsOfRetired(this.match, match);
    const final = { endedAfter: match.log.length, result: null, states: {}, habits: {}, events };
    this.dependencies.storage.append({ entries: [entry], steps: [], final });
    [this.match, this.final] = [match, final];
    this.dependencies.broadcast(this);
  }

  private scheduleNext(): void {
    const now = Date.now();
    this.outbox.flush(now);
    const { match, tickTimer } = this;
    const live = match.step?.kind === "live" && !match.ending;
    const deadline = nextDeadline(match);
    if (live) tickTimer.fireBy(Math.min(deadline, this.liveBot?.nextPollAt(match, now) ?? deadline));
    else tickTimer.stop();
    this.dependencies.alarm.fireBy(
      Math.min(live ? now + BACKSTOP_MS : deadline, this.outbox.dueAt(now), this.keptUntil),
    );
  }

  private onTick(): void {
    try {
      const now = this.runClock();
      const input = this.liveBot?.poll(this.match, now);
      if (input) this.write([input]);
    } catch (error) {
      logFailure("error", "timer", { matchId: this.match.setup.id }, error);
    }
  }

  private saveCursors(cursors: Cursors): void {
    const done = this.match.ending !== null && this.outbox.empty;
    this.notes = { ...this.notes, cursors, cards: done ? [] : this.notes.cards };
    this.dependencies.storage.saveNotes(this.notes);
    if (done) this.dependencies.alarm.postponeTo(this.keptUntil);
    this.scheduleNext();
  }
}
