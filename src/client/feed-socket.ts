import type { FEED_PROTOCOL, FeedPage, TOKEN_PROTOCOL_PREFIX } from "../api/feed.ts";
import type { Session, Socket } from "./session.ts";

// Only the types are imported, because that module would add zod to every app that bundles the client.
const PROTOCOL: typeof FEED_PROTOCOL = "tiltyard.events";
const TOKEN_PREFIX: typeof TOKEN_PROTOCOL_PREFIX = "bearer.";

/** How long the first page, or a pong, may take. */
const ANSWER_MS = 5000;
/** Short enough to keep open a connection through a gateway that closes idle ones after 30 s. */
const PING_AFTER_MS = 25_000;

/** One WebSocket connection to the player's feed. It does not reconnect. */
export class FeedSocket {
  readonly openedAt = Date.now();
  private dropped = false;
  private readonly pages: FeedPage[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wake = () => {};

  /** Returns null if WebSockets are unavailable. */
  static open(session: Session, token: string, after: string | undefined): FeedSocket | null {
    const query = after === undefined ? "" : `?after=${encodeURIComponent(after)}`;
    const socket = session.socket(`/v1/players/me/events/socket${query}`, [PROTOCOL, TOKEN_PREFIX + token]);
    return socket && new FeedSocket(socket);
  }

  private constructor(private readonly socket: Socket) {
    this.expectAnswer();
    socket.addEventListener("message", ({ data }) => this.onMessage(String(data)));
    socket.addEventListener("close", () => this.drop());
    socket.addEventListener("error", () => this.drop());
  }

  /** Returns the next page, or null once the socket has dropped. */
  async next(acknowledge: () => boolean): Promise<FeedPage | null> {
    if (this.pages.length === 0 && !this.dropped) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    const page = this.pages.shift() ?? null;
    // Acknowledged only when it is taken, so that events are still pushed if the app has stopped reading.
    if (page?.items.length && acknowledge()) this.send(JSON.stringify({ type: "ack", next: page.next }));
    return page;
  }

  drop(): void {
    if (this.dropped) return;
    this.dropped = true;
    clearTimeout(this.timer);
    this.wake();
    this.socket.close();
  }

  private onMessage(text: string): void {
    if (this.dropped) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.expectAnswer();
      this.send("ping");
    }, PING_AFTER_MS);
    if (text === "pong") return;
    try {
      const frame = JSON.parse(text) as FeedPage & { type: string };
      // The request that follows a drop renews the token, or reports why it cannot.
      if (frame.type === "error") this.drop();
      if (frame.type !== "events") return;
      this.pages.push(frame);
      this.wake();
    } catch {
      this.drop();
    }
  }

  private expectAnswer(): void {
    this.timer = setTimeout(() => this.drop(), ANSWER_MS);
  }

  private send(text: string): void {
    try {
      if (!this.dropped) this.socket.send(text);
    } catch {
      this.drop();
    }
  }
}
