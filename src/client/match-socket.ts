import type { ClientFrame, FrameId, SeenFrame, ServerFrame } from "../api/frames.ts";
import type { MatchView } from "../api/matches.ts";
import { TiltyardError } from "./errors.ts";
import { unlessAborted } from "./http.ts";
import type { Session, Socket } from "./session.ts";

const CONNECT_MS = 5000;
/** How long `next` waits for the socket to connect before the caller falls back to a long poll. */
const CONNECT_WAIT_MS = 500;
/** A ping is sent after this long without a message. In a live step, a view arrives every second. */
const PING_AFTER_MS = { live: 1500, otherwise: 15_000 };
const PONG_MS = 3000;
/** The server measures the round trip from the answer to a view. The first few views all get one, and then few do. */
const SEEN = { first: 5, everyMs: 500 };

/** One WebSocket connection to a match. It does not reconnect. */
export class MatchSocket {
  /** True once a view for this viewer has arrived, which shows that the socket can carry their moves. */
  ready = false;
  dropped = false;
  /** The newest view that `next` has not returned yet. */
  latest: MatchView | null = null;
  private withinConnectWait = true;
  private live = false;
  private token: string | null = null;
  private sent = 0;
  /** In a match with `evenDelay`, the version of the newest view, and when it first arrived. */
  private newest: { version: number; at: number } | undefined;
  private answers = { count: 0, at: 0 };
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wake = () => {};
  private readonly unanswered = new Map<FrameId, (error?: TiltyardError) => void>();

  constructor(
    private readonly socket: Socket,
    private readonly session: Session,
    private readonly seated: boolean,
  ) {
    this.setTimer(CONNECT_WAIT_MS, () => {
      this.setTimer(CONNECT_MS, () => this.drop());
      this.withinConnectWait = false;
      this.wake();
    });
    socket.addEventListener("open", () => this.authenticate());
    socket.addEventListener("message", ({ data }) => this.onMessage(String(data)));
    socket.addEventListener("close", () => this.drop());
    socket.addEventListener("error", () => this.drop());
  }

  /** Returns the next view, or null if the socket has closed or is slow to connect. */
  async next(signal?: AbortSignal): Promise<MatchView | null> {
    if (!this.latest && !this.dropped && (this.ready || this.withinConnectWait)) {
      const received = new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      await unlessAborted(received, signal);
    }
    const view = this.latest;
    this.latest = null;
    return view;
  }

  /** Sends a frame and resolves on its ack. Rejects with the server's error, or with `unreachable` after `ms`. */
  request(frame: ClientFrame, ms: number): Promise<void> {
    const id = ++this.sent;
    const timer = setTimeout(() => this.drop(), ms);
    return new Promise((resolve, reject) => {
      this.unanswered.set(id, (error) => {
        clearTimeout(timer);
        if (error) reject(error);
        else resolve();
      });
      this.send(JSON.stringify({ ...frame, id, ...(frame.type === "input" && this.seenFields()) }));
    });
  }

  drop(): void {
    clearTimeout(this.timer);
    for (const answer of this.unanswered.values()) answer(new TiltyardError("unreachable", "The socket dropped."));
    this.unanswered.clear();
    if (this.dropped) return;
    this.dropped = true;
    this.wake();
    this.socket.close();
  }

  private onMessage(text: string): void {
    if (this.dropped) return;
    try {
      if (text !== "pong") this.handleFrame(JSON.parse(text) as ServerFrame);
    } catch {
      this.drop();
    }
    if (!this.ready || this.dropped) return;
    this.authenticate();
    this.setTimer(this.live ? PING_AFTER_MS.live : PING_AFTER_MS.otherwise, () => {
      this.setTimer(PONG_MS, () => this.drop());
      this.send("ping");
    });
  }

  private handleFrame(frame: ServerFrame): void {
    if (frame.type === "view") {
      // Until the server has processed the auth frame, it sends the spectator's view.
      if (this.seated && frame.view.you === null) return;
      if (this.seated && frame.view.delays) this.answerView(frame.view.version);
      [this.latest, this.live, this.ready] = [frame.view, frame.view.step?.live !== undefined, true];
      this.wake();
      return;
    }
    const problem = frame.type === "error" ? frame.problem : undefined;
    // Fall back to HTTP, which renews the token or reports why it cannot.
    if (problem?.status === 401) this.drop();
    this.unanswered.get(frame.id)?.(problem && new TiltyardError(problem.code, problem.detail, problem));
    this.unanswered.delete(frame.id);
  }

  private seenFields(): object | undefined {
    const { newest } = this;
    return newest && { seen: newest.version, seenMsAgo: Math.floor(performance.now() - newest.at) };
  }

  private answerView(seen: number): void {
    if (seen !== this.newest?.version) this.newest = { version: seen, at: performance.now() };
    const { count, at } = this.answers;
    if (count >= SEEN.first && Date.now() - at < SEEN.everyMs) return;
    this.answers = { count: count + 1, at: Date.now() };
    this.send(JSON.stringify({ type: "seen", seen } satisfies SeenFrame));
  }

  /** Sends the token if it has changed. An API key has no seat, so it watches without authenticating. */
  private authenticate(): void {
    if (this.session.options.key) return;
    this.session.bearer().then(
      (token) => {
        if (token && token !== this.token) this.send(JSON.stringify({ type: "auth", token }));
        this.token = token;
      },
      () => this.drop(),
    );
  }

  private send(text: string): void {
    try {
      if (this.dropped) this.drop();
      else this.socket.send(text);
    } catch {
      this.drop();
    }
  }

  private setTimer(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }
}
