import type { InvalidSubmission } from "../../api/moves.ts";
import type { Card } from "../../api/players.ts";
import type { Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { settingsOf } from "../../platform/settings.ts";
import { DAY_MS, withTimeout } from "../../platform/time.ts";
import { LiveBot } from "../../rules/bots/live-bot.ts";
import { withBotMoves } from "../../rules/bots/take-turn.ts";
import { SEATS } from "../../rules/game/seats.ts";
import { findGame } from "../../rules/games/index.ts";
import { apply } from "../../rules/referee/apply.ts";
import { nextDeadline, overdue } from "../../rules/referee/clock.ts";
import { judge, outOfTurn } from "../../rules/referee/judge.ts";
import { type Entry, type Match, openMatch, type Submission, seatOf } from "../../rules/referee/match.ts";
import { findCards } from "../../store/players.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Alarm } from "../base/alarm.ts";
import { type Cursors, Outbox } from "../base/outbox.ts";
import { withSubscribers } from "../webhook/messages.ts";
import { endingDestinations, endpointDestination } from "./destinations.ts";
import { MatchEvents } from "./events.ts";
import type { MatchSnapshot } from "./snapshot.ts";
import type { MatchContext, MatchStorage, Notes, StoredMatch } from "./storage.ts";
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
  storage: DurableObjectStorage;
  log: MatchStorage;
  alarm: Alarm;
  announce(snapshot: MatchSnapshot): void;
}

/** A match that exists: settle the clock, then reduce, write and notify. Memory is only a cache of the log. */
export class MatchRunner implements MatchSnapshot {
  match: Match;
  cards: Card[];
  readonly fixture: MatchContext;
  readonly requestHash: string | null;
  private notes: Notes;
  private readonly outbox: Outbox;
  private readonly chronicle = new MatchEvents();
  private readonly metronome = new TickTimer(() => this.beat());
  private readonly reflexes: LiveBot | undefined;

  constructor(
    private readonly around: Dependencies,
    { setup, fixture, requestHash, notes, entries }: StoredMatch,
  ) {
    const game = findGame(setup.game);
    if (!game) throw new Error(`This match is of ${setup.game}, which needs a newer Tiltyard`);
    // A stored log ends with all that the bot had to do, so it acts here only in a match that is being made.
    this.match = withBotMoves(entries.reduce(apply, openMatch(game, setup)), fixture.bot);
    this.cards = notes.cards;
    this.fixture = fixture;
    this.requestHash = requestHash;
    this.notes = notes;
    this.reflexes = fixture.bot && new LiveBot(fixture.bot);
    this.outbox = new Outbox(
      {
        label: `match:${setup.id}`,
        destinations: () => [
          ...endingDestinations(around.env, this),
          ...this.notes.subscribers.map((each) =>
            endpointDestination(around.env, this, each, this.chronicle.of(this.match)),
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
      this.cards = await withTimeout(NAMES_TIMEOUT_MS, findCards(this.around.env.DB, ids));
    } catch (error) {
      this.cards = this.notes.cards;
      logFailure("error", "names", { matchId: this.match.setup.id }, error);
    }
  }

  /** When it may be deleted: never before it is over and everyone has heard. */
  get keptUntil(): number {
    const { ending } = this.match;
    if (!ending || !this.outbox.empty) return Number.POSITIVE_INFINITY;
    return ending.at + settingsOf(this.around.env).KEEP_MATCHES_DAYS * DAY_MS;
  }

  /** Alarms can be late, so every request comes through here first. Gives the time to stamp on what follows. */
  runClock(): number {
    const now = Math.max(Date.now(), this.match.log.at(-1)?.at ?? this.match.setup.createdAt);
    for (let call = overdue(this.match, now); call; call = overdue(this.match, now)) this.write([call]);
    this.scheduleNext();
    return now;
  }

  write(entries: Entry[], joiner?: JoiningPlayer): void {
    const { storage, log } = this.around;
    const match = withBotMoves(entries.reduce(apply, this.match), this.fixture.bot);
    const notes = joiner && {
      ...this.notes,
      cards: [joiner.card, ...this.notes.cards.filter(({ id }) => id !== joiner.card.id)],
      subscribers: withSubscribers(this.notes.subscribers, joiner.subscribers),
    };
    const append = () => log.append(match.log.slice(this.match.log.length));
    if (!notes) append();
    else storage.transactionSync(() => [append(), log.note(notes)]);
    this.match = match;
    if (notes) [this.notes, this.cards] = [notes, notes.cards];
    this.scheduleNext();
    this.around.announce(this);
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

  private scheduleNext(): void {
    const now = Date.now();
    this.outbox.flush(now);
    const { match, metronome } = this;
    const live = match.step?.kind === "live" && !match.ending;
    const deadline = nextDeadline(match);
    if (live) metronome.fireBy(Math.min(deadline, this.reflexes?.nextPollAt(match, now) ?? deadline));
    else metronome.stop();
    this.around.alarm.fireBy(Math.min(live ? now + BACKSTOP_MS : deadline, this.outbox.dueAt(now), this.keptUntil));
  }

  private beat(): void {
    try {
      const now = this.runClock();
      const input = this.reflexes?.poll(this.match, now);
      if (input) this.write([input]);
    } catch (error) {
      logFailure("error", "timer", { matchId: this.match.setup.id }, error);
    }
  }

  private saveCursors(cursors: Cursors): void {
    const done = this.match.ending !== null && this.outbox.empty;
    this.notes = { ...this.notes, cursors, cards: done ? [] : this.notes.cards };
    this.around.log.note(this.notes);
    if (done) this.around.alarm.postponeTo(this.keptUntil);
    this.scheduleNext();
  }
}
