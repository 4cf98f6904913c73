import type { Ticket } from "../../api/ladder.ts";
import { LIMITS } from "../../api/limits.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { pairUp } from "../../rules/ladder/pairing.ts";
import { Actor } from "../base/actor.ts";
import { acceptSocket, closeQuietly, openSockets, refuseSocket, sendQuietly, socketParamsOf } from "../base/sockets.ts";
import { newId } from "../base/stubs.ts";
import { startLadderMatch } from "./ladder-match.ts";
import { bracketIn, type QueueRequest, type StoredTicket, Tickets } from "./tickets.ts";

export const NO_TICKET: Refusal = {
  code: "not_found",
  detail: "There is no ticket with that id. Ended ones are kept for an hour.",
};
const NOT_YOURS: Refusal = { code: "forbidden", detail: "That ticket is another player's." };
const FULL: Refusal = { code: "unavailable", detail: "The queue is full. Try again shortly.", retryAfter: 5 };
const STARTING: Refusal = {
  code: "unavailable",
  detail: "You are matched, and the match is still being made. Ask again.",
};

const PRESENT_MS = 5000;
const JUST_MADE_MS = 1000;
const EXPIRES_MS = 30_000;
const KEPT_MS = 3_600_000;
/** How long past its time a ticket may stay, so that one sweep takes many. */
const SWEEP_MS = 300_000;
const START_RETRY_MS = 2000;
const START_TIMEOUT_MS = 10_000;

function ticketView({ id, status, matchId }: StoredTicket): Ticket {
  return { id, status, bracket: bracketIn(id), matchId };
}

/** One for each bracket, so that pairing and cancelling are one local transaction and cannot race. */
export class LobbyActor extends Actor {
  private readonly tickets = new Tickets(this.ctx.storage);
  private readonly starting = new Map<string, Promise<void>>();
  private widening: ReturnType<typeof setTimeout> | undefined;
  private sweepAt = 0;

  /** Safe to repeat. The player's own actor sees to it that they have no other ticket waiting. */
  add(application: QueueRequest): Promise<Outcome<Ticket>> | Outcome<Ticket> {
    const { id, requestHash, entrant } = application;
    const known = this.tickets.find(id);
    if (known && known.requestHash !== requestHash) return refuse(KEY_REUSED);
    if (known) return this.ask(id, entrant.playerId);
    if (this.tickets.live.size >= LIMITS.ticketsPerBracket) return refuse(FULL);
    const now = Date.now();
    const { playerId } = entrant;
    const ticket = { id, matchId: null, playerId, requestHash, createdAt: now, seenAt: now, application };
    this.tickets.admit({ ...ticket, status: "waiting" }, () => this.runMatchmaking());
    return this.report(id);
  }

  /** Asking shows that the player is still there. */
  ask(id: string, playerId: string): Promise<Outcome<Ticket>> | Outcome<Ticket> {
    return this.withTicket(id, playerId, (ticket) => this.touch(ticket));
  }

  /** Gives the ticket as it ended, which is `matched` if that came first. */
  cancel(id: string, playerId: string): Promise<Outcome<Ticket>> | Outcome<Ticket> {
    return this.withTicket(id, playerId, (ticket) => this.end(ticket, "cancelled"));
  }

  /** Looks without keeping the ticket alive. */
  peek(id: string, playerId: string): Promise<Outcome<Ticket>> | Outcome<Ticket> {
    return this.withTicket(id, playerId, () => {});
  }

  /** The Worker holds a request on this socket. While it is open, the player counts as present. */
  override fetch(request: Request): Response {
    const { id } = socketParamsOf<{ id: string }>(request);
    const ticket = this.tickets.find(id);
    if (!ticket) return refuseSocket(NO_TICKET);
    for (const extra of openSockets(this.ctx, id).slice(LIMITS.listenersPerSeat - 1)) closeQuietly(extra);
    const [, response] = acceptSocket(this.ctx, [id]);
    if (!ticket.application) this.answerLongPolls(ticket);
    return response;
  }

  override webSocketClose(socket: WebSocket): void {
    const ticket = this.tickets.live.get(this.ctx.getTags(socket)[0] ?? "");
    if (ticket?.status === "waiting") this.touch(ticket);
    super.webSocketClose(socket);
  }

  protected onAlarm(): void {
    const now = Date.now();
    if (now >= this.sweepAt) {
      const oldest = this.tickets.forgetEndedBefore(now - KEPT_MS);
      this.sweepAt = oldest === null ? 0 : Math.max(now, oldest + KEPT_MS) + SWEEP_MS;
    }
    this.runMatchmaking();
    if (this.sweepAt > 0) this.wakeUp.fireBy(this.sweepAt);
  }

  private withTicket(id: string, playerId: string, whileWaiting: (ticket: StoredTicket) => void) {
    this.expire();
    const ticket = this.tickets.find(id);
    if (!ticket) return refuse(NO_TICKET);
    if (ticket.playerId !== playerId) return refuse(NOT_YOURS);
    if (ticket.status === "waiting") whileWaiting(ticket);
    this.runMatchmaking();
    return this.report(id);
  }

  /** Nobody hears `matched` before the match exists. */
  private async report(id: string): Promise<Outcome<Ticket>> {
    const matchId = this.tickets.find(id)?.matchId;
    if (matchId) await this.starting.get(matchId);
    const ticket = this.tickets.find(id);
    if (!ticket) return refuse(NO_TICKET);
    return ticket.status === "matched" && ticket.application ? refuse(STARTING) : accept(ticketView(ticket));
  }

  private touch(ticket: StoredTicket): void {
    // The usual first ask comes right behind the ticket, and is not worth a write.
    if (Date.now() - ticket.createdAt < JUST_MADE_MS) ticket.seenAt = Date.now();
    else this.tickets.save({ ...ticket, seenAt: Date.now() });
  }

  private end(ticket: StoredTicket, status: "cancelled" | "expired"): void {
    const ended = { ...ticket, status, seenAt: Date.now(), application: null };
    this.tickets.save(ended);
    this.answerLongPolls(ended);
  }

  private answerLongPolls(ticket: StoredTicket): void {
    for (const socket of openSockets(this.ctx, ticket.id)) {
      sendQuietly(socket, JSON.stringify(ticketView(ticket)));
      closeQuietly(socket);
    }
  }

  private waiting(): StoredTicket[] {
    return [...this.tickets.live.values()].filter(({ status }) => status === "waiting");
  }

  private wasSeenWithin(ms: number, { id, seenAt }: StoredTicket): boolean {
    return Date.now() - seenAt < ms || openSockets(this.ctx, id).length > 0;
  }

  private expire(): void {
    for (const ticket of this.waiting()) if (!this.wasSeenWithin(EXPIRES_MS, ticket)) this.end(ticket, "expired");
  }

  /** Expires, pairs and starts whatever is due, and arranges to be woken for the rest. */
  private runMatchmaking(): void {
    const now = Date.now();
    this.expire();
    const seekers = this.waiting().flatMap((ticket) => {
      const { application, createdAt } = ticket;
      return application && this.wasSeenWithin(PRESENT_MS, ticket)
        ? [{ ...application.entrant, createdAt, ticket }]
        : [];
    });
    const { pairs, againAt } = pairUp(seekers, now);
    for (const pair of pairs) {
      const matchId = newId(this.env.MATCHES);
      this.tickets.save(...pair.map(({ ticket }) => ({ ...ticket, status: "matched" as const, matchId, seenAt: now })));
    }
    this.startMatches();
    clearTimeout(this.widening);
    // A timer, because a busy runtime rings alarms late. If it is lost, whoever asks next sets it again.
    if (Number.isFinite(againAt)) this.widening = setTimeout(() => this.runMatchmaking(), againAt - now);
    if (this.tickets.live.size > 0) this.wakeUp.fireBy(now + EXPIRES_MS);
  }

  private startMatches(): void {
    const matched = [...this.tickets.live.values()].filter(({ status }) => status === "matched");
    for (const [matchId, pair] of Map.groupBy(matched, (ticket) => ticket.matchId ?? "")) {
      if (this.starting.has(matchId)) continue;
      // By id, so that a repeat after a restart seats them the same way.
      const start = this.start(
        matchId,
        pair.toSorted((x, y) => (x.id < y.id ? -1 : 1)),
      );
      this.starting.set(
        matchId,
        start.finally(() => this.starting.delete(matchId)),
      );
    }
  }

  private async start(matchId: string, pair: StoredTicket[]): Promise<void> {
    try {
      const [a, b] = pair.map(({ application }) => application) as [QueueRequest, QueueRequest];
      await withTimeout(START_TIMEOUT_MS, startLadderMatch(this.env, matchId, bracketIn(a.id), { a, b }));
      const started = pair.map((ticket) => ({ ...ticket, application: null }));
      this.tickets.save(...started);
      for (const ticket of started) this.answerLongPolls(ticket);
    } catch (error) {
      logFailure("error", "ladder start", { matchId }, error);
      this.wakeUp.fireBy(Date.now() + START_RETRY_MS);
    }
  }
}
