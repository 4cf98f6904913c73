import { FEED_LIMITS, type FeedEvent, type FeedPage, feedAckSchema } from "../../api/feed.ts";
import { LIMITS } from "../../api/limits.ts";
import { problemOf, type Refusal } from "../../api/problems.ts";
import { waitForCallback } from "../../platform/time.ts";
import { EXPIRED } from "../../platform/tokens.ts";
import { acceptSocket, closeQuietly, openSockets, sendQuietly } from "../base/sockets.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import { checkAccount } from "./account.ts";
import { newFeed, pageAfter, type StoredFeed } from "./feed-log.ts";
import type { Push } from "./push.ts";
import type { PlayerStorage } from "./storage.ts";

/** What a socket carries through hibernation. */
export interface FeedListener {
  /** These two are from the player's token. */
  epoch: number;
  expiresAt: number;
  /** The cursor after the last page that it was sent. */
  after?: number;
  /** A long poll is sent one bare page, and is then closed. */
  isLongPoll?: true;
}

const TAG = "feed";
const POLICY_VIOLATION = 1008;
const TRY_LATER = 1013;
/** A suspended app's connection stays open for a while, so only an acknowledgement shows that it is listening. */
const ACK_WAIT_MS = 3000;

/** Serves a player's events to their sockets and long polls, and pushes those that no app acknowledges. */
export class Feed {
  /** The highest cursor that an app has shown that it has, and when an app was last in touch. */
  private acknowledged = 0;
  private contactAt = 0;
  private readonly ackWaiters = new Set<() => void>();
  private readonly frames = new TokenBucket(LIMITS.framesPerSecond);

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly storage: PlayerStorage,
    private readonly push: Push,
  ) {}

  /** Events are recorded from the first call on. */
  start(): StoredFeed {
    const feed = this.storage.data.feed ?? newFeed(Date.now());
    if (!this.storage.data.feed) this.storage.write({ feed });
    return feed;
  }

  read(after?: number): FeedPage {
    this.acknowledge(after);
    return this.page(after);
  }

  listen(listener: FeedListener): Response {
    this.acknowledge(listener.after);
    // The newest wins, because the oldest is most likely a connection that dropped unnoticed.
    const since = (socket: WebSocket) => (socket.deserializeAttachment() as { since: number }).since;
    const newestFirst = openSockets(this.ctx, TAG).sort((x, y) => since(y) - since(x));
    for (const extra of newestFirst.slice(FEED_LIMITS.listeners - 1))
      closeQuietly(extra, TRY_LATER, "This player has newer connections");
    if (!listener.isLongPoll) this.ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    const [socket, response] = acceptSocket(this.ctx, [TAG]);
    socket.serializeAttachment({ ...listener, since: Date.now() });
    this.update(socket, !listener.isLongPoll);
    return response;
  }

  receive(socket: WebSocket, message: string | ArrayBuffer): void {
    if (!this.frames.take(Date.now())) {
      this.refuse(socket, { code: "rate_limited", detail: `Send at most ${LIMITS.framesPerSecond} frames a second.` });
      return;
    }
    const cursor = cursorIn(message);
    if (cursor !== undefined) this.acknowledge(cursor);
    else
      this.refuse(socket, { code: "invalid_request", detail: 'Send only ping, or {"type": "ack", "next": CURSOR}.' });
  }

  /** Call it after the feed or the account has changed. */
  announce(): void {
    this.push.dropRevoked();
    for (const socket of openSockets(this.ctx, TAG)) this.update(socket, false);
  }

  /**
   * Pushes these events of a match, unless an app acknowledges them in time. The match's outbox waits for this and repeats
   * it after a crash, so nothing has to be stored here first.
   */
  async pushUnlessSeen(matchId: string, events: FeedEvent[]): Promise<void> {
    if (this.push.devices.length === 0) return;
    const recorded = (this.storage.data.feed?.events ?? []).filter(
      (each) => each.matchId === matchId && events.some(({ type, at }) => type === each.type && at === each.at),
    );
    const unseen = () => recorded.filter(({ n }) => n > this.acknowledged);
    const mayBeListening = openSockets(this.ctx, TAG).length > 0 || Date.now() - this.contactAt < ACK_WAIT_MS;
    if (mayBeListening && unseen().length > 0) {
      let check = () => {};
      await waitForCallback<true>(ACK_WAIT_MS, (done) => {
        check = () => unseen().length === 0 && done(true);
        this.ackWaiters.add(check);
      });
      this.ackWaiters.delete(check);
    }
    if (unseen().length > 0) await this.push.send(unseen().map(({ n: _, ...event }) => event));
    // An app may have acknowledged them while a service was failing.
    this.push.dropRetriesUpTo(this.acknowledged);
  }

  private acknowledge(cursor = 0): void {
    this.contactAt = Date.now();
    if (cursor <= this.start().last) this.acknowledged = Math.max(this.acknowledged, cursor);
    this.push.dropRetriesUpTo(this.acknowledged);
    for (const check of this.ackWaiters) check();
  }

  private page(after: number | undefined): FeedPage {
    const [ticket] = this.storage.data.tickets;
    return pageAfter(this.start(), after, ticket?.status === "starting" ? ticket.matchId : null);
  }

  private update(socket: WebSocket, evenIfEmpty: boolean): void {
    const listener = socket.deserializeAttachment() as FeedListener;
    const checked = checkAccount(this.storage.data, { epoch: listener.epoch });
    if (!checked.ok || Date.now() >= listener.expiresAt) {
      this.refuse(socket, checked.ok ? EXPIRED : checked.refusal);
      return;
    }
    const page = this.page(listener.after);
    if (page.items.length === 0 && !page.missed && !evenIfEmpty) return;
    socket.serializeAttachment({ ...listener, after: Number(page.next) });
    sendQuietly(socket, JSON.stringify(listener.isLongPoll ? page : { type: "events", ...page }));
    if (!listener.isLongPoll) return;
    // Its app is about to poll again, which acknowledges the page.
    this.contactAt = Date.now();
    closeQuietly(socket, 1000, "Answered");
  }

  /** A long poll is only closed. Its app learns the reason from its next request. */
  private refuse(socket: WebSocket, refusal: Refusal): void {
    const { isLongPoll } = socket.deserializeAttachment() as FeedListener;
    if (!isLongPoll) sendQuietly(socket, JSON.stringify({ type: "error", problem: problemOf(refusal) }));
    closeQuietly(socket, POLICY_VIOLATION, refusal.code);
  }
}

function cursorIn(message: string | ArrayBuffer): number | undefined {
  if (typeof message !== "string" || message.length > LIMITS.frameBytes) return undefined;
  try {
    return Number(feedAckSchema.parse(JSON.parse(message)).next);
  } catch {
    return undefined;
  }
}
