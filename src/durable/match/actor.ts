import { DurableObject } from "cloudflare:workers";
import { type Json, written } from "../../api/json.ts";
import { LIMITS } from "../../api/limits.ts";
import type { MatchView } from "../../api/matches.ts";
import type { Garbled } from "../../api/moves.ts";
import type { Card } from "../../api/players.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { randomHex } from "../../platform/secrets.ts";
import { isLimited } from "../../platform/settings.ts";
import { type BySeat, bySeat, SEATS, type Seat } from "../../rules/game/seats.ts";
import { awaitsArrival } from "../../rules/referee/clock.ts";
import { judgeJoin, judgeResignation } from "../../rules/referee/judge.ts";
import {
  type Entry,
  type Match,
  outcomeOf,
  type Setup,
  type Submission,
  seatOf,
  statusOf,
} from "../../rules/referee/match.ts";
import { transcriptOf, type UnsignedTranscript } from "../../rules/referee/transcript.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import { Alarm } from "../base/alarm.ts";
import { FALLBACK_MS } from "../base/outbox.ts";
import { acceptSocket, greetingOf, hangUp, openSockets, refuseSocket } from "../base/sockets.ts";
import { Budget } from "../base/token-bucket.ts";
import { Audience, CROWDED, type Listener } from "./connections.ts";
import { Frames } from "./frame-handler.ts";
import { loadoutFor } from "./loadouts.ts";
import { type Newcomer, NO_SEAT, Room, type Surroundings } from "./runner.ts";
import { isReached, present, type Until } from "./snapshot.ts";
import { type Fixture, MatchLog } from "./storage.ts";

/** A match to be made. Whoever has a loadout here is seated at once; the others must join. */
export interface Plan {
  setup: Omit<Setup, "createdAt">;
  fixture: Fixture;
  requestHash: string | null;
  cards: Card[];
  loadouts: Partial<BySeat<unknown>>;
  subscribers: Subscriber[];
}

export interface Answer {
  view: Json<MatchView>;
  /** False if the caller asked to wait and it has not happened yet. */
  reached: boolean;
}

export type Greeting = Omit<Listener, "since" | "muted">;

export const NO_MATCH: Refusal = { code: "not_found", detail: "There is no match with that id." };
const BUSY: Refusal = { code: "rate_limited", detail: "This match has too many readers. Use wait or the socket." };
/** A quick opponent answers within this, which saves the Worker opening a socket. */
const LINGER_MS = 250;
/** Lingering is billed, so it is only for a seat that was itself this quick. */
const QUICK_MS = 1000;
const ALARM_RETRY_MS = 30_000;

function joining(seat: Seat, player: string, loadout: unknown, at: number): Entry {
  return { type: "join", at, seat, player, loadout, salt: randomHex(16) };
}

/** One for each match. It names no game: the referee and the game decide, and this stores and tells. */
export class MatchActor extends DurableObject<Env> {
  private readonly audience = new Audience(this.ctx, this.env);
  private readonly frames = new Frames(this.env, this.audience);
  private readonly readers = new Budget(LIMITS.spectatorReadsPerSecond);
  private readonly around: Surroundings = {
    env: this.env,
    storage: this.ctx.storage,
    log: new MatchLog(this.ctx.storage.sql),
    alarm: new Alarm(this.ctx),
    announce: (scene) => this.audience.announce(scene),
  };
  private loaded: Room | null = null;

  private get room(): Room | null {
    const stored = this.loaded ? null : this.around.log.load();
    if (stored) this.loaded = new Room(this.around, stored);
    return this.loaded;
  }

  /** Safe to repeat: a match that exists is left as it is. */
  create(
    { setup, fixture, requestHash, cards, loadouts, subscribers }: Plan,
    caller: string | null,
    until?: Until,
  ): Promise<Outcome<Answer>> {
    if (!this.room) {
      const createdAt = Date.now();
      const entries = SEATS.flatMap((seat) => {
        const player = setup.players[seat];
        return player && seat in loadouts ? [joining(seat, player, loadouts[seat], createdAt)] : [];
      });
      const stored = {
        setup: { ...setup, createdAt },
        fixture,
        requestHash,
        notes: { cards, subscribers, cursors: {} },
        entries,
      };
      const room = new Room(this.around, stored);
      this.ctx.storage.transactionSync(() => this.around.log.create({ ...stored, entries: room.match.log }));
      this.loaded = room;
      // Joining, the first move and the end would each bring the alarm forward. An early one serves for all that are quick.
      if (!room.match.step) this.around.alarm.ringBy(createdAt + FALLBACK_MS);
      room.settle();
    }
    return this.attend(caller, until, (room) => (room.requestHash === requestHash ? null : KEY_REUSED));
  }

  exists(): boolean {
    return this.room !== null;
  }

  view(player: string | null, until?: Until): Promise<Outcome<Answer>> {
    return this.isShed(player) ? Promise.resolve(refuse(BUSY)) : this.attend(player, until, () => null);
  }

  /** With `rehearsal` it only judges, so that a join that would be refused uses none of the player's quota. */
  join(newcomer: Newcomer, loadout: unknown, how: { until?: Until; rehearsal?: true }): Promise<Outcome<Answer>> {
    const { card } = newcomer;
    return this.attend(card.id, how.until, (room, now) => {
      const verdict = judgeJoin(room.match, card.id);
      if ("code" in verdict) return verdict;
      if (verdict.repeat) return null;
      const parsed = loadoutFor(room, verdict.seat, loadout);
      if (!parsed.ok) return parsed.refusal;
      if (!how.rehearsal) room.write([joining(verdict.seat, card.id, parsed.value, now)], newcomer);
      return null;
    });
  }

  submit(player: string, sent: Submission | Garbled, until?: Until): Promise<Outcome<Answer>> {
    if (this.isShed(player)) return Promise.resolve(refuse(BUSY));
    return this.attend(player, until, (room, now) => room.submit(player, sent, now));
  }

  resign(player: string): Promise<Outcome<Answer>> {
    return this.attend(player, undefined, (room, at) => {
      const seat = seatOf(room.match, player);
      if (!seat) return NO_SEAT;
      const verdict = judgeResignation(room.match, seat);
      if (verdict === "accept") room.write([{ type: "resign", seat, at }]);
      return typeof verdict === "string" ? null : verdict;
    });
  }

  /** Whether it has started, or has ended other than by being called off. */
  isPastRecall(): boolean {
    const match = this.settled();
    return match !== undefined && statusOf(match) !== "open" && outcomeOf(match).abortReason !== "ruling";
  }

  /** An organizer ends the match. False if it was left alone because of `unlessStarted`. Safe to repeat. */
  rule(winner: Seat | null, unlessStarted?: true): boolean {
    const at = this.room?.settle();
    if (unlessStarted && this.isPastRecall()) return false;
    if (at !== undefined && !this.room?.match.ending) this.room?.write([{ type: "ruling", winner, at }]);
    return true;
  }

  grace(seconds: number): Promise<Outcome<Answer>> {
    return this.attend(null, undefined, (room, at) => {
      if (!awaitsArrival(room.match))
        return { code: "wrong_status", detail: "Nobody is late: the match is under way, or over." };
      room.write([{ type: "grace", seconds, at }]);
      return null;
    });
  }

  /** What a rematch is made from: the same terms, seats and loadouts. It is for the Worker's eyes only. */
  termsFor(player: string): Outcome<{ setup: Setup; seat: Seat; loadouts: BySeat<unknown>; rematchId: string | null }> {
    const match = this.settled();
    if (!match) return refuse(NO_MATCH);
    const seat = seatOf(match, player);
    if (!seat) return refuse(NO_SEAT);
    if (!match.ending)
      return refuse({ code: "wrong_status", detail: "The match is not over. Finish or resign it first." });
    const players = { a: match.seats.a.player, b: match.seats.b.player };
    const { rematchId } = match;
    const loadouts = bySeat((each) => match.seats[each].joined?.loadout);
    return accept({ setup: { ...match.setup, players }, seat, loadouts, rematchId });
  }

  /** Tells the other seat, who may still be listening here, where the rematch is. */
  async offerRematch(matchId: string): Promise<void> {
    await this.attend(null, undefined, (room, at) => {
      if (room.match.rematchId === null) room.write([{ type: "rematch", matchId, at }]);
      return null;
    });
  }

  transcript(): Outcome<UnsignedTranscript> {
    const match = this.settled();
    if (!match) return refuse(NO_MATCH);
    if (!match.ending) return refuse({ code: "not_found", detail: "A match has no transcript until it is over." });
    return accept(transcriptOf(match));
  }

  override async fetch(request: Request): Promise<Response> {
    const { room } = this;
    if (!room) return refuseSocket(NO_MATCH);
    const greeting = greetingOf<Greeting>(request);
    // A held request has just been here, and a decision must not wait for D1 because it was the last.
    if (!greeting.until || room.cards.length === 0) await room.refreshCards();
    const listener = { ...greeting, since: room.settle() };
    // An anonymous socket may yet turn out to be a seat, and waits in the doorway. Nobody else can.
    const known = listener.until !== undefined || listener.player !== null;
    if (known && this.audience.isFullFor(room.match, listener.player)) return refuseSocket(CROWDED);
    if (!listener.until) this.ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    const [socket, response] = acceptSocket(this.ctx);
    this.audience.place(socket, listener, room);
    return response;
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    if (this.room) await this.frames.receive(this.room, socket, message);
  }

  /** Without an answer, the client's close hangs. */
  override webSocketClose(socket: WebSocket): void {
    hangUp(socket);
  }

  override async alarm(): Promise<void> {
    this.around.alarm.rang();
    try {
      if (this.room && this.room.keptUntil <= Date.now()) await this.forget();
      else this.settled();
    } catch (error) {
      // The platform gives up after six retries, so the chain is kept alive by hand.
      logFailure("error", "alarm", { matchId: this.ctx.id.toString() }, error);
      this.around.alarm.ringBy(Date.now() + ALARM_RETRY_MS);
    }
  }

  private forget(): Promise<void> {
    for (const socket of openSockets(this.ctx)) hangUp(socket, 1000, "The match is no longer kept");
    this.loaded = null;
    return this.ctx.storage.deleteAll();
  }

  private settled(): Match | undefined {
    this.room?.settle();
    return this.room?.match;
  }

  private isShed(player: string | null): boolean {
    return (
      this.room !== null && !seatOf(this.room.match, player) && isLimited(this.env) && !this.readers.spend(Date.now())
    );
  }

  /** `act` reads, decides and writes with no await, so nothing can come between. */
  private async attend(
    player: string | null,
    until: Until | undefined,
    act: (room: Room, now: number) => Refusal | null,
  ): Promise<Outcome<Answer>> {
    const { room } = this;
    if (!room) return refuse(NO_MATCH);
    await room.refreshCards();
    const now = room.settle();
    const isQuick = now - room.match.since < QUICK_MS;
    const refusal = act(room, now);
    if (refusal) return refuse(refusal);
    const reached = () => !until || isReached(room.match, player, until);
    const seat = seatOf(room.match, player);
    if (isQuick && seat && !reached()) await this.audience.linger(LINGER_MS, reached);
    return accept({ view: written(present(room, seat)), reached: reached() });
  }
}
