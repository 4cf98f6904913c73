import type { Json } from "../../api/json.ts";
import type { InvalidSubmission } from "../../api/moves.ts";
import type { Card } from "../../api/players.ts";
import type { Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { settingsOf } from "../../platform/settings.ts";
import { DAY_MS } from "../../platform/time.ts";
import type { Bot } from "../../rules/bots/context.ts";
import { LiveBot } from "../../rules/bots/live-bot.ts";
import { apply } from "../../rules/referee/apply.ts";
import { nextDeadline, overdue } from "../../rules/referee/clock.ts";
import { judge, outOfTurn } from "../../rules/referee/judge.ts";
import { type Entry, type Match, openMatch, type Submission, seatOf } from "../../rules/referee/match.ts";
import { recordedGame, recordedSteps } from "../../rules/referee/recorded-game.ts";
import type { TeamTranscript } from "../../rules/referee/transcript.ts";
import type { Owner } from "../../store/webhooks.ts";
import type { Alarm } from "../base/alarm.ts";
import { type Cursors, type Destination, FALLBACK_MS, Outbox } from "../base/outbox.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import { advance, type BotChoices } from "./advance.ts";
import { BotQueue, type SentMove } from "./bot-queue.ts";
import { currentCards } from "./cards.ts";
import { destinationsOf } from "./destinations.ts";
import { EvenDelay } from "./even-delay.ts";
import { eventsOfRetired, MatchEvents } from "./events.ts";
import { type FinalRecord, finalRecordOf } from "./final-record.ts";
import { loadMatch } from "./load.ts";
import { hasLastingNotices, nextReminderAt } from "./notices.ts";
import { signedTranscript } from "./signed-transcript.ts";
import type { MatchSnapshot } from "./snapshot.ts";
import { SpectatorDelay } from "./spectator-delay.ts";
import {
  type Additions,
  botFields,
  botsOf,
  type MatchContext,
  type MatchStorage,
  type Notes,
  type StoredMatch,
} from "./storage.ts";
import { TickTimer } from "./tick-timer.ts";
import { mayHaveSubscribers } from "./webhook-destinations.ts";

/** Many readers of a finished match must not overload its players' objects. */
const NAME_READS_PER_SECOND = 10;
/** A send that a crash cuts short in mid-match is picked up by the next request, so the alarm need not hurry. */
const MID_MATCH_FALLBACK_MS = 120_000;
/** How soon the alarm picks up a live step whose timer was lost. Game time stands still meanwhile. */
const BACKSTOP_MS = 5000;

export const NO_SEAT: Refusal = { code: "forbidden", detail: "You have no seat in this match." };

/** A joining player, and the owners whose webhooks get their matches' events. */
export interface JoiningPlayer {
  card: Card;
  owners: Owner[];
}

export interface Dependencies {
  env: Env;
  storage: MatchStorage;
  alarm: Alarm;
  broadcast(snapshot: MatchSnapshot): void;
}

/** Runs one match: applies each change, writes it, and notifies its connections. Memory is only a cache of the log. */
export class MatchRunner implements MatchSnapshot {
  match: Match;
  cards: Card[];
  fixture: MatchContext;
  readonly requestHash: string | null;
  readonly spectatorDelay: SpectatorDelay | undefined;
  readonly evenDelay: EvenDelay | undefined;
  private notes: Notes;
  private final: FinalRecord | undefined;
  private storedSteps: number;
  private storedDraws: number;
  private readonly outbox: Outbox;
  private readonly events = new MatchEvents();
  private readonly tickTimer = new TickTimer(() => void this.onTick());
  private readonly nameReads = new TokenBucket(NAME_READS_PER_SECOND);
  private readonly liveBots: LiveBot[];
  private readonly botQueue = new BotQueue(this);

  /** Stores a new match, with any moves that its bot can already make. */
  static create(dependencies: Dependencies, stored: StoredMatch, choices?: BotChoices): MatchRunner {
    const { setup, fixture, entries } = stored;
    const game = dependencies.env.games.exact(setup.game, setup.gameVersion);
    // A tournament may ask for a version that has just been removed. Loading the match retires it.
    if (!game) {
      dependencies.storage.create(stored);
      return MatchRunner.load(dependencies, stored);
    }
    const match = advance(openMatch(game, setup), entries, botsOf(fixture), choices);
    const runner = new MatchRunner(dependencies, stored, match);
    runner.commit(match, (additions) => dependencies.storage.create({ ...stored, ...additions, entries: match.log }));
    return runner;
  }

  static load(dependencies: Dependencies, stored: StoredMatch): MatchRunner {
    const { env, storage } = dependencies;
    const { match, playable } = loadMatch(env.games, stored, storage.isFormat1);
    const runner = new MatchRunner(dependencies, stored, match);
    if (!playable) runner.retire();
    // A match in format 1 gets its recorded steps now and, if it is over, its final record.
    else if (storage.isFormat1) runner.commit(match, (additions) => storage.save(stored.notes, additions));
    return runner;
  }

  private constructor(
    private readonly dependencies: Dependencies,
    { setup, fixture, requestHash, notes, steps, draws = [], final }: StoredMatch,
    match: Match,
  ) {
    this.match = match;
    this.cards = notes.cards;
    this.fixture = fixture;
    this.requestHash = requestHash;
    const delaySeconds = fixture.leg?.spectatorDelaySeconds;
    this.spectatorDelay = delaySeconds ? new SpectatorDelay(delaySeconds * 1000) : undefined;
    this.evenDelay = setup.options.evenDelay ? new EvenDelay() : undefined;
    this.notes = notes;
    this.final = final;
    this.storedSteps = steps.length;
    this.storedDraws = draws.length;
    this.liveBots = botsOf(fixture).map((bot) => new LiveBot(bot));
    this.outbox = new Outbox(
      {
        label: `match:${setup.id}`,
        destinations: (cursors) => this.destinations(cursors),
        save: (cursors) => this.saveCursors(cursors),
      },
      notes.cursors,
    );
  }

  /** Once a match is over its names come from its players, who can change or delete them. */
  async refreshCards(): Promise<void> {
    if (!this.match.ending || (!this.nameReads.take(Date.now()) && this.cards.length > 0)) return;
    this.cards = [...(await currentCards(this.dependencies.env, this.match)), ...this.notes.cards];
  }

  /** The match must be over. Its transcript is signed when first asked for, and the same bytes are served from then on. */
  transcript(): Json<TeamTranscript> {
    const { env, storage } = this.dependencies;
    const stored = storage.transcript();
    const signed = signedTranscript(env, this.match, stored);
    if (signed !== stored) storage.saveTranscript(this.notes, signed);
    return signed;
  }

  get voidedAt(): number | undefined {
    return this.notes.voided?.at;
  }

  /** The match must have a result. Waits for the outbox's next attempt to refund its players. */
  async void(): Promise<NonNullable<Notes["voided"]>> {
    const { voided, lookups = [] } = this.notes;
    // The webhooks are looked up again, since their external ids were erased when the match ended.
    if (!voided) this.saveNotes({ voided: { at: Date.now() }, lookups: [...lookups, ...lookups] });
    this.scheduleNext();
    await this.outbox.idle();
    return this.notes.voided as NonNullable<Notes["voided"]>;
  }

  /** When it may be deleted: never before it is over and its outbox is empty. */
  get keptUntil(): number {
    const { ending } = this.match;
    if (!ending || !this.outbox.empty) return Number.POSITIVE_INFINITY;
    return ending.at + settingsOf(this.dependencies.env).KEEP_MATCHES_DAYS * DAY_MS;
  }

  /** Alarms can be late, so every request comes through here first. Returns the time to stamp on what follows. */
  runClock(): number {
    const now = Math.max(Date.now(), this.match.updatedAt);
    // A move that came in time may be waiting for the bot, so no deadline is called before that move has been judged.
    return this.botQueue.isBusy ? now : this.runClockTo(now);
  }

  /**
   * Runs the clock and then `act`, with no await between. A bot that thinks in slices first makes every choice that they
   * will need, so `move` must be given if `act` submits one.
   */
  async withClock<T>(act: (now: number) => T, move?: SentMove): Promise<T> {
    if (!this.fixture.bot || this.match.ending || !this.match.game.bots.chooseInSlices) return act(this.runClock());
    return this.botQueue.run((now) => act(this.runClockTo(now)), move);
  }

  private runClockTo(now: number): number {
    for (let call = overdue(this.match, now); call; call = overdue(this.match, now)) this.write([call]);
    this.scheduleNext();
    return now;
  }

  write(entries: Entry[], change?: Partial<Notes>): void {
    const match = advance(this.match, entries, botsOf(this.fixture), this.botQueue.choices);
    const notes = change ? { ...this.notes, ...change } : this.notes;
    this.commit(match, (additions) => this.dependencies.storage.save(notes, additions), notes);
    this.scheduleNext();
    this.dependencies.broadcast(this);
  }

  join(entry: Entry, { card, owners }: JoiningPlayer): void {
    const { cards, lookups = [] } = this.notes;
    this.write([entry], {
      cards: [card, ...cards.filter(({ id }) => id !== card.id)],
      lookups: [...lookups, { owners, at: entry.at }],
    });
  }

  /** The bot and its join are written in the same event, so the platform stores both or neither. */
  seatBot(entry: Entry, bot: Bot): void {
    this.fixture = { ...this.fixture, ...botFields([...botsOf(this.fixture), bot]) };
    this.dependencies.storage.saveFixture(this.fixture);
    this.liveBots.push(new LiveBot(bot));
    this.write([entry]);
  }

  /** Takes a move from HTTP or the socket, at the time that `withClock` gave. Returns null if it is accepted or a duplicate. */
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

  /** Calls `store` with what is new in `match`, and changes memory only if that succeeds. */
  private commit(match: Match, store: (additions: Additions) => void, notes = this.notes): void {
    const steps = this.final ? [] : recordedSteps(match, this.storedSteps);
    const events = () => (mayHaveSubscribers(notes) ? this.events.of(match) : []);
    const final = match.ending && !this.final ? finalRecordOf(match, events) : undefined;
    const draws = match.draws.slice(this.storedDraws);
    store({ entries: match.log.slice(this.match.log.length), steps, draws, final });
    this.storedDraws += draws.length;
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
    this.dependencies.storage.save(this.notes, { entries: [entry], steps: [], final });
    [this.match, this.final] = [match, final];
    this.dependencies.broadcast(this);
  }

  private destinations(cursors: Cursors): Destination[] {
    return destinationsOf(this.dependencies.env, this, cursors, {
      final: this.final,
      events: () => this.events.of(this.match),
      notes: () => this.notes,
      saveNotes: (change) => this.saveNotes(change),
      remember: (change) => {
        this.notes = { ...this.notes, ...change };
      },
    });
  }

  private scheduleNext(): void {
    const now = Date.now();
    this.outbox.flush(now);
    const { match, tickTimer } = this;
    const live = match.step?.kind === "live" && !match.ending;
    const deadline = nextDeadline(match);
    if (live) tickTimer.fireBy(Math.min(deadline, ...this.liveBots.map((bot) => bot.nextPollAt(match, now))));
    else tickTimer.stop();
    const outboxDueAt = this.outbox.dueAt(now, match.step && !match.ending ? MID_MATCH_FALLBACK_MS : FALLBACK_MS);
    const clockDueAt = live ? now + BACKSTOP_MS : Math.min(deadline, nextReminderAt(match, now));
    this.dependencies.alarm.fireBy(Math.min(clockDueAt, outboxDueAt, this.keptUntil));
  }

  private async onTick(): Promise<void> {
    try {
      // On Cloudflare a timer's callback reads the clock as the time that it was set for, however late it runs. Only
      // after real I/O does a stall show, so that the game pauses instead of running ticks that nobody could answer.
      await this.dependencies.storage.sync();
      const now = this.runClock();
      for (const bot of this.liveBots) {
        const input = bot.poll(this.match, now);
        if (input) this.write([input]);
      }
    } catch (error) {
      logFailure("error", "timer", { matchId: this.match.setup.id }, error);
    }
  }

  private saveCursors(cursors: Cursors): void {
    const done = this.match.ending !== null && this.outbox.empty;
    this.notes = { ...this.notes, cursors };
    if (done) {
      // Names and external ids are not kept, since their players may delete them.
      const subscribers = this.notes.subscribers.map(({ externalIds: _, ...subscriber }) => subscriber);
      this.notes = { ...this.notes, cards: [], subscribers };
    }
    if (!this.canSaveLater()) this.saveNotes({});
    if (done) this.dependencies.alarm.postponeTo(this.keptUntil);
    this.scheduleNext();
  }

  /**
   * At the start of a match without webhooks, the cursors wait for the next move's write. If they are lost, the sends are
   * repeated. They never wait twice, or in a slow match, which would push its notices again.
   */
  private canSaveLater(): boolean {
    const { match, notes } = this;
    const isNew = Date.now() - (notes.lookups?.at(-1)?.at ?? 0) < FALLBACK_MS;
    return isNew && !match.ending && notes.subscribers.length === 0 && this.outbox.empty && !hasLastingNotices(this);
  }

  private saveNotes(change: Partial<Notes>): void {
    const notes = { ...this.notes, ...change };
    this.dependencies.storage.save(notes);
    this.notes = notes;
  }
}
