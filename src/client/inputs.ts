import type { MatchView } from "../api/matches.ts";
import type { StepView } from "../rules/referee/view.ts";
import { hasCode } from "./errors.ts";
import type { Line } from "./line.ts";
import type { Session } from "./session.ts";

/** An input that has not got through by now is no longer what its player wants. */
const STALE_MS = 2000;

/** One seat's inputs in live steps: numbered, and sent in order. */
export class Inputs {
  private seq = 0;
  private queued = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly path: string,
  ) {}

  /** Gives the reply's view, or null if it went by the socket, which brings its own. */
  async send(step: StepView, move: string, line: Line | null, signal?: AbortSignal): Promise<MatchView | null> {
    this.seq = Math.max(this.seq, step.live?.seq ?? 0) + 1;
    const { seq } = this;
    const staleAt = Date.now() + STALE_MS;
    try {
      // A frame must not overtake a request.
      if (line && this.queued === 0)
        return await line.ask({ type: "input", step: step.number, seq, move }).then(() => null);
    } catch (error) {
      if (!hasCode(error, "unreachable")) throw error;
    }
    const path = `${this.path}/steps/${step.number}/inputs/${seq}`;
    const ask = { body: { move }, timeoutMs: STALE_MS / 4, giveUpAt: staleAt, signal };
    const reply = this.queue.then(() => this.session.request<MatchView>("PUT", path, ask));
    this.queued++;
    this.queue = reply.catch(() => undefined).finally(() => this.queued--);
    return reply;
  }
}
