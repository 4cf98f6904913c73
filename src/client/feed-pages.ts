import type { FEED_LIMITS, FeedPage } from "../api/feed.ts";
import { hasCode } from "./errors.ts";
import { FeedSocket } from "./feed-socket.ts";
import { pause, unlessAborted } from "./http.ts";
import type { Session } from "./session.ts";

export const FEED_PATH = "/v1/players/me/events";
const WAIT_SECONDS: typeof FEED_LIMITS.waitSeconds = 55;
/** A connection that ends sooner than this, without being meant to, counts as a failure. */
const STEADY_MS = 10_000;
/** After this many sockets have failed in a row, long polls fill the time until the next one. */
const SOCKET_TRIES = 3;
const MAX_PAUSE_MS = 15_000;
const MAX_SOCKET_BACKOFF_MS = 300_000;

const backoffMs = (failures: number, maxMs: number) => Math.min(maxMs, 250 * 2 ** failures) * (0.5 + Math.random() / 2);

/** Receives the feed's pages over a WebSocket, or by long poll while there is none. It outlasts any outage. */
export class FeedPages {
  private socket: FeedSocket | null = null;
  private socketFailures = 0;
  private socketAt = 0;
  private pollFailures = 0;
  /** False at the start and after a drop, when a request should be answered at once. */
  private caughtUp = false;

  constructor(
    private readonly session: Session,
    private readonly acknowledge: () => boolean,
    private readonly signal?: AbortSignal,
  ) {}

  /** The page that follows `after`, which must be the `next` of the page before. It may be empty. */
  async next(after: string | undefined): Promise<FeedPage> {
    for (;;) {
      try {
        const page = (await this.fromSocket(after)) ?? (await this.poll(after));
        this.caughtUp = true;
        return page;
      } catch (error) {
        if (!hasCode(error, "unreachable", "unavailable", "rate_limited", "gateway_refused", "internal")) throw error;
        this.caughtUp = false;
        const retryAfterMs = (error.problem?.retryAfter ?? 0) * 1000;
        await pause(retryAfterMs + backoffMs(++this.pollFailures, MAX_PAUSE_MS), this.signal);
      }
    }
  }

  readonly close = (): void => {
    this.signal?.removeEventListener("abort", this.close);
    this.socket?.drop();
    this.socket = null;
  };

  private async fromSocket(after: string | undefined): Promise<FeedPage | null> {
    if (!this.socket && Date.now() >= this.socketAt) {
      const token = await unlessAborted(this.session.bearer(), this.signal);
      this.socket = token ? FeedSocket.open(this.session, token, after) : null;
      if (this.socket) this.signal?.addEventListener("abort", this.close);
    }
    const { socket } = this;
    if (!socket) return null;
    const page = await unlessAborted(socket.next(this.acknowledge), this.signal);
    if (page) return page;
    this.close();
    this.caughtUp = false;
    this.socketFailures = Date.now() - socket.openedAt < STEADY_MS ? this.socketFailures + 1 : 0;
    const ms = backoffMs(this.socketFailures, MAX_SOCKET_BACKOFF_MS);
    if (this.socketFailures < SOCKET_TRIES) await pause(ms, this.signal);
    else this.socketAt = Date.now() + STEADY_MS + ms;
    return null;
  }

  private async poll(after: string | undefined): Promise<FeedPage> {
    const [wait, askedAt] = [this.caughtUp ? WAIT_SECONDS : undefined, Date.now()];
    const requestOptions = { query: { after, wait }, signal: this.signal };
    const page = await this.session.request<FeedPage>("GET", FEED_PATH, requestOptions);
    if (!wait) return page;
    // The server ends the oldest poll of a player who has too many. Without a pause they would end each other nonstop.
    const cutShort = page.next === after && Date.now() - askedAt < STEADY_MS;
    if (cutShort) await pause(backoffMs(++this.pollFailures, MAX_PAUSE_MS), this.signal);
    else this.pollFailures = 0;
    return page;
  }
}
