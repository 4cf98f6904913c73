import type { Ticket } from "../../api/ladder.ts";
import { LIMITS } from "../../api/limits.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { waitForCallback } from "../../platform/time.ts";
import { missingItems } from "../../rules/game/items.ts";
import { acceptSocket, closeQuietly, openSockets, sendQuietly } from "../base/sockets.ts";
import { matchActor } from "../base/stubs.ts";
import type { Offer } from "../lobby/routing.ts";
import type { Feed } from "./feed.ts";
import { withoutMatch } from "./feed-log.ts";
import type { PlayerData, PlayerStorage } from "./storage.ts";
import {
  ended,
  fitsLadder,
  isSameRequest,
  offerOf,
  PRESENT_MS,
  type Search,
  type StoredTicket,
  TICKET_EXPIRES_MS,
  TICKET_KEPT_MS,
  TICKETS_KEPT,
  ticketView,
} from "./tickets.ts";

export interface TicketState {
  ticket: Ticket;
  /** While it is waiting: what to offer to a lobby. */
  offer: Offer | null;
  /** This request made it. */
  isNew?: true;
}

export const NO_TICKET: Refusal = {
  code: "not_found",
  detail: "There is no ticket with that id. Ended ones are kept for an hour.",
};
const STARTING: Refusal = {
  code: "unavailable",
  detail: "You are matched, and the match is still being made. Ask again.",
};
/** How long to wait for a lobby to confirm a match, before asking the match itself. */
const CONFIRM_MS = 1000;
/** Polling again within this of the stored time is not worth a write. */
const SEEN_PRECISION_MS = 1000;

/** A player's tickets. At most one is waiting or starting, and it is the first in the list. */
export class Matchmaking {
  /** When the waiting ticket was last polled. Only memory has this, since it matters for seconds. */
  private seenAt: number | undefined;
  private readonly listeners = new Set<(value: null) => void>();

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly env: Env,
    private readonly storage: PlayerStorage,
    private readonly feed: Feed,
  ) {}

  get latest(): StoredTicket | undefined {
    return this.storage.data.tickets[0];
  }

  /** Brings the latest ticket up to date: it may have expired, or its match may have been made. Call it first. */
  async catchUp(): Promise<void> {
    const starting = this.latest;
    if (starting?.status === "starting" && starting.matchId) {
      const { matchId, notAfter = 0 } = starting;
      // After an eviction there is no lobby left to wait for.
      if (this.seenAt !== undefined) await this.nextChange(CONFIRM_MS);
      if (this.isStarting(matchId)) {
        const made = await matchActor(this.env, matchId, this.storage.data.account?.region ?? undefined).wasMade(
          notAfter,
        );
        if (made === "yes") this.confirm(matchId);
        else if (made === "never") this.release(matchId);
      }
    }
    const ticket = this.latest;
    if (ticket?.status !== "waiting") return;
    const isAbandoned = Date.now() - (this.seenAt ?? ticket.seenAt) >= TICKET_EXPIRES_MS;
    if (isAbandoned || !fitsLadder(this.env, ticket)) this.replaceLatest(ended(ticket, "expired"));
  }

  /** Call it after an item has been revoked. */
  expireIfUnowned(): void {
    const { latest } = this;
    if (latest?.status === "waiting" && this.lacksItems(latest)) this.replaceLatest(ended(latest, "expired"));
  }

  /** The ticket that an earlier request with the same Idempotency-Key made, if any. */
  repeatOf(id: string, requestHash: string): Outcome<TicketState> | null {
    const twin = this.kept().find((each) => isSameRequest(each.id, id));
    if (!twin) return null;
    return twin.id === id && twin.requestHash === requestHash ? this.ask(id) : refuse(KEY_REUSED);
  }

  refusalToQueue(): Refusal | null {
    const { latest } = this;
    if (latest?.status === "starting") return STARTING;
    if (latest?.status !== "waiting") return null;
    return {
      code: "already_queued",
      detail: `Your ticket ${latest.id} is still waiting. Keep polling it, or cancel it first.`,
    };
  }

  add(id: string, requestHash: string, search: Search, change: Partial<PlayerData>): TicketState {
    const now = Date.now();
    const ticket: StoredTicket = {
      id,
      status: "waiting",
      matchId: null,
      requestHash,
      createdAt: now,
      seenAt: now,
      search,
    };
    this.storage.write({ ...change, tickets: [ticket, ...this.kept()].slice(0, TICKETS_KEPT) });
    this.seenAt = now;
    return { ...this.stateOf(ticket), isNew: true };
  }

  /** Forgets a ticket that no lobby took, so that the request can be repeated. */
  discard(id: string): void {
    const [ticket, ...earlier] = this.storage.data.tickets;
    if (ticket?.id === id && ticket.status === "waiting") this.storage.write({ tickets: earlier });
  }

  /** A poll shows that the player is still there. The repeats in the middle of a long poll are not worth storing. */
  ask(id: string, store = true): Outcome<TicketState> {
    const ticket = this.kept().find((each) => each.id === id);
    if (!ticket) return refuse(NO_TICKET);
    if (ticket.status === "waiting") {
      this.seenAt = Date.now();
      if (store && this.seenAt > ticket.seenAt + SEEN_PRECISION_MS)
        this.replaceLatest({ ...ticket, seenAt: this.seenAt });
    }
    return accept(this.stateOf(ticket));
  }

  /** Returns the ticket as it ended, which is `matched` if that came first, with the offer to withdraw. */
  cancel(id: string): Outcome<TicketState> {
    const ticket = this.kept().find((each) => each.id === id);
    if (!ticket) return refuse(NO_TICKET);
    const { offer } = this.stateOf(ticket);
    if (ticket === this.latest) this.cancelLatest();
    if (ticket.status === "starting") return refuse(STARTING);
    return accept({ ticket: ticketView(offer ? ended(ticket, "cancelled") : ticket), offer });
  }

  cancelLatest(): void {
    const { latest } = this;
    if (latest?.status === "waiting") this.replaceLatest(ended(latest, "cancelled"));
    else if (latest?.status === "starting") this.replaceLatest({ ...latest, cancelling: true });
  }

  /** For a lobby that has paired the ticket. Returns the tickets to store, or null if this one cannot be paired now. */
  claim(id: string, matchId: string, notAfter: number): { tickets: StoredTicket[]; search: Search } | null {
    const [ticket, ...earlier] = this.storage.data.tickets;
    const isPresent = Date.now() - (this.seenAt ?? 0) < PRESENT_MS;
    if (ticket?.id !== id || ticket.status !== "waiting" || !ticket.search || !isPresent) return null;
    if (!fitsLadder(this.env, ticket)) return null;
    return { tickets: [{ ...ticket, status: "starting", matchId, notAfter }, ...earlier], search: ticket.search };
  }

  /** The match exists. This is not written at once: if it is lost, the match is asked. */
  confirm(matchId: string): void {
    const [ticket, ...earlier] = this.storage.data.tickets;
    if (!ticket || !this.isStarting(matchId)) return;
    this.storage.data = { ...this.storage.data, tickets: [ended(ticket, "matched"), ...earlier] };
    this.announce();
  }

  /** The match will never exist, so the ticket goes back to waiting. */
  release(matchId: string): void {
    const { latest } = this;
    if (!latest || !this.isStarting(matchId)) return;
    const { matches, meetings, feed } = this.storage.data;
    const isOther = (each: { matchId: string }) => each.matchId !== matchId;
    const waiting = { ...latest, status: "waiting" as const, matchId: null, notAfter: undefined };
    const resumed = this.lacksItems(latest) ? ended(latest, "expired") : waiting;
    this.replaceLatest(latest.cancelling ? ended(latest, "cancelled") : resumed, {
      matches: matches.filter(isOther),
      meetings: meetings.filter(isOther),
      feed: withoutMatch(feed, matchId),
    });
  }

  /** A socket for the Worker's long poll. It is sent the ticket once that has ended. */
  listen(id: string): Response {
    for (const extra of openSockets(this.ctx, id).slice(LIMITS.listenersPerSeat - 1)) closeQuietly(extra);
    const [, response] = acceptSocket(this.ctx, [id]);
    for (const ticket of this.storage.data.tickets) if (ticket.id === id) this.answerLongPolls(ticket);
    return response;
  }

  /** Call it after the latest ticket has changed. */
  announce(): void {
    for (const listener of this.listeners) listener(null);
    if (this.latest) this.answerLongPolls(this.latest);
    this.feed.announce();
  }

  private answerLongPolls(ticket: StoredTicket): void {
    const view = ticketView(ticket);
    if (view.status === "waiting") return;
    for (const socket of openSockets(this.ctx, ticket.id)) {
      sendQuietly(socket, JSON.stringify(view));
      closeQuietly(socket);
    }
  }

  private async nextChange(ms: number): Promise<void> {
    let listener = (_: null) => {};
    await waitForCallback<null>(ms, (done) => {
      listener = done;
      this.listeners.add(done);
    });
    this.listeners.delete(listener);
  }

  private lacksItems({ search }: StoredTicket): boolean {
    return missingItems(this.storage.data.items, search?.requiredItems).length > 0;
  }

  private isStarting(matchId: string): boolean {
    return this.latest?.status === "starting" && this.latest.matchId === matchId;
  }

  private kept(): StoredTicket[] {
    return this.storage.data.tickets.filter(({ search, seenAt }) => search || Date.now() - seenAt < TICKET_KEPT_MS);
  }

  private stateOf(ticket: StoredTicket): TicketState {
    return { ticket: ticketView(ticket), offer: offerOf(this.storage.data, ticket) };
  }

  private replaceLatest(ticket: StoredTicket, change: Partial<PlayerData> = {}): void {
    this.storage.write({ ...change, tickets: [ticket, ...this.storage.data.tickets.slice(1)] });
    this.announce();
  }
}
