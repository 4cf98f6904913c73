import type { MatchView } from "../api/matches.ts";
import { MatchSocket } from "./match-socket.ts";
import type { Session } from "./session.ts";

export const MAX_WAIT_SECONDS = 20;
const MAX_BACKOFF_MS = 60_000;

/** Receives a match's updates over a WebSocket, and falls back to long polls while there is none. */
export class MatchUpdates {
  private current: MatchSocket | null = null;
  private failures = 0;
  private reconnectAt = 0;

  constructor(
    private readonly session: Session,
    private readonly path: string,
  ) {}

  /** The socket, if it is ready to carry a move. */
  get readySocket(): MatchSocket | null {
    return this.current?.ready && !this.current.dropped ? this.current : null;
  }

  /** The next view. It may be no newer than `known`. */
  async next(known: MatchView, signal?: AbortSignal): Promise<MatchView> {
    if (!this.current && Date.now() >= this.reconnectAt) {
      const socket = this.session.socket(`${this.path}/socket`);
      this.current = socket && new MatchSocket(socket, this.session, known.you !== null);
    }
    const view = await this.current?.next(signal);
    if (view) return view;
    if (this.current?.dropped) {
      // Back off, so that a network that blocks WebSockets does not delay every view with another attempt.
      this.failures = this.current.ready ? 0 : this.failures + 1;
      this.reconnectAt = Date.now() + Math.min(MAX_BACKOFF_MS, 500 * 2 ** this.failures);
      this.current = null;
    }
    // A live step has a view every second, so a reply that takes much longer is lost.
    const [wait, timeoutMs] = known.step?.live ? [1.5, 1000] : [MAX_WAIT_SECONDS];
    return this.session.request("GET", this.path, { query: { after: known.version, wait }, timeoutMs, signal });
  }

  close(): void {
    this.current?.drop();
  }
}
