import type { Json } from "../../api/json.ts";
import { LIMITS } from "../../api/limits.ts";
import type { MatchView } from "../../api/matches.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { pairUp } from "../../rules/ladder/pairing.ts";
import { Actor } from "../base/actor.ts";
import { type Advice, LoadMeter } from "../base/splitting.ts";
import { currentLadders } from "../ladder/cache.ts";
import { PRESENT_MS } from "../player/tickets.ts";
import { type Format1Ticket, readFormat1Ticket, sweepFormat1Tickets } from "./format-1.ts";
import { START_WITHIN_MS, startLadderMatch } from "./ladder-match.ts";
import { lobbyAt, type Offer, parentOf } from "./routing.ts";

export interface Paired {
  matchId: string;
  /** The match as seen by the player who made this offer. */
  view?: Json<MatchView>;
}

interface Entry extends Offer {
  /** When the offer expires, unless it is renewed. */
  staleAt: number;
  /** When to forward the offer to the parent lobby. Null once it has been forwarded. */
  forwardAt: number | null;
}

const FULL: Refusal = { code: "unavailable", detail: "The queue is full. Try again shortly.", retryAfter: 5 };
/** At this many offers a second, a lobby waits FORWARD_DELAY_MS before forwarding one, since an opponent will probably come. */
const BUSY_PER_SECOND = 10;
const FORWARD_DELAY_MS = 300;

/**
 * Pairs waiting players. Offers are kept only in memory: each ticket is stored in its Player object, and is offered
 * again every few seconds. A ticket may be in several lobbies at once, but its Player object accepts only one match.
 */
export class LobbyActor extends Actor {
  private readonly waiting = new Map<string, Entry>();
  /** The matches that are being started, by ticket id. */
  private readonly starting = new Map<string, Promise<(Paired & { viewer: string | null }) | null>>();
  private readonly load = new LoadMeter();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private path = "";

  /** Idempotent. If the ticket can be paired at once, the reply waits for its match. */
  async offer(path: string, offer: Offer): Promise<{ advice: Advice; outcome: Outcome<Paired | null> }> {
    const advice = this.load.count(Date.now());
    // Renewing the ladders while the first player waits means that the second does not have to wait for it.
    currentLadders(this.env).catch((error) => this.logFailure(error));
    if (!this.addOffers(path, [offer])) return { advice, outcome: refuse(FULL) };
    this.runMatchmaking(offer.playerId);
    // If the opponent turns out to have gone, the ticket may be paired again straight away.
    for (let start = this.starting.get(offer.ticketId); start; start = this.starting.get(offer.ticketId)) {
      const paired = await start;
      if (paired)
        return { advice, outcome: accept(paired.viewer === offer.playerId ? paired : { matchId: paired.matchId }) };
    }
    return { advice, outcome: accept(null) };
  }

  /** Called by a child lobby, with the tickets that it could not pair. */
  forward(path: string, offers: Offer[]): void {
    this.load.count(Date.now());
    this.addOffers(path, offers);
    this.runMatchmaking();
  }

  withdraw(path: string, ticketIds: string[]): void {
    this.path = path;
    this.remove(ticketIds);
  }

  format1Ticket(id: string): Format1Ticket | null {
    return readFormat1Ticket(this.ctx.storage, id);
  }

  protected onAlarm(): Promise<void> {
    return sweepFormat1Tickets(this.ctx.storage, this.wakeUp);
  }

  /** Adds or renews offers. Returns false if there was not room for them all. */
  private addOffers(path: string, offers: Offer[]): boolean {
    this.path = path;
    const now = Date.now();
    for (const [id, { staleAt }] of this.waiting) if (staleAt <= now) this.waiting.delete(id);
    const forwardAt = now + (this.load.perSecond >= BUSY_PER_SECOND ? FORWARD_DELAY_MS : 0);
    return offers.every((offer) => {
      if (this.starting.has(offer.ticketId)) return true;
      if (this.waiting.size >= LIMITS.ticketsPerLobby && !this.waiting.has(offer.ticketId)) return false;
      const wasForwarded = this.waiting.get(offer.ticketId)?.forwardAt === null;
      this.waiting.set(offer.ticketId, {
        ...offer,
        staleAt: now + PRESENT_MS,
        forwardAt: wasForwarded ? now : forwardAt,
      });
      return true;
    });
  }

  /** Removes tickets from this lobby, and from the parent lobbies that they were forwarded to. */
  private remove(ticketIds: string[]): void {
    const forwarded = ticketIds.filter((id) => this.waiting.get(id)?.forwardAt === null);
    for (const id of ticketIds) this.waiting.delete(id);
    const parent = parentOf(this.path);
    if (parent === null || forwarded.length === 0) return;
    lobbyAt(this.env, parent)
      .withdraw(parent, forwarded)
      .catch((error) => this.logFailure(error));
  }

  /**
   * Pairs the players who can be paired now, forwards the rest to the parent, and sets a timer for the next attempt.
   */
  private runMatchmaking(caller: string | null = null): void {
    const now = Date.now();
    const { pairs, retryAt } = pairUp(
      [...this.waiting.values()].filter(({ staleAt }) => staleAt > now),
      now,
    );
    for (const pair of pairs) this.start(pair, caller);
    const nextAt = Math.min(retryAt, this.forwardDue(now));
    clearTimeout(this.timer);
    if (Number.isFinite(nextAt)) this.timer = setTimeout(() => this.runMatchmaking(), nextAt - now);
  }

  /** Forwards the tickets that are due to the parent lobby. Returns the time at which the next one is due. */
  private forwardDue(now: number): number {
    const parent = parentOf(this.path);
    if (parent === null) return Number.POSITIVE_INFINITY;
    const due: Offer[] = [];
    let nextAt = Number.POSITIVE_INFINITY;
    for (const entry of this.waiting.values()) {
      const { forwardAt, staleAt, ...offer } = entry;
      if (forwardAt === null || staleAt <= now) continue;
      if (forwardAt > now) nextAt = Math.min(nextAt, forwardAt);
      else {
        due.push({ ...offer, via: this.path });
        entry.forwardAt = null;
      }
    }
    if (due.length > 0)
      lobbyAt(this.env, parent)
        .forward(parent, due)
        .catch((error) => this.logFailure(error));
    return nextAt;
  }

  private start(pair: [Entry, Entry], caller: string | null): void {
    const ticketIds = pair.map(({ ticketId }) => ticketId);
    const viewer = pair.some(({ playerId }) => playerId === caller) ? caller : null;
    this.remove(ticketIds);
    // After a timeout, each Player object asks the match whether it was created.
    const start = withTimeout(START_WITHIN_MS, startLadderMatch(this.env, pair, viewer))
      .catch((error) => {
        this.logFailure(error);
        return { stillWaiting: [] };
      })
      .then((result) => {
        for (const id of ticketIds) this.starting.delete(id);
        if ("matchId" in result) return { ...result, viewer };
        this.addOffers(this.path, result.stillWaiting);
        this.runMatchmaking();
        return null;
      });
    for (const id of ticketIds) this.starting.set(id, start);
  }

  private logFailure(error: unknown): void {
    logFailure("error", "ladder start", { lobby: this.path }, error);
  }
}
