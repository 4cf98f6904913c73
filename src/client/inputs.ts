import type { MatchView } from "../api/matches.ts";
import type { StepView } from "../rules/referee/view.ts";
import { hasCode, TiltyardError } from "./errors.ts";
import { unlessAborted } from "./http.ts";
import type { MatchSocket } from "./match-socket.ts";
import type { Session } from "./session.ts";

/** Numbers one seat's inputs in live steps, and sends them in order. */
export class Inputs {
  private seq = 0;
  private queued = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly path: string,
  ) {}

  /** Returns the reply's view, or null if the input went over the socket, where the view arrives separately. */
  async send(
    step: StepView,
    move: string,
    socket: MatchSocket | null,
    signal?: AbortSignal,
  ): Promise<MatchView | null> {
    this.seq = Math.max(this.seq, step.live?.seq ?? 0) + 1;
    const { seq } = this;
    const { staleMs = 2000 } = this.session.options;
    const giveUpAt = Date.now() + staleMs;
    // Use the socket only if no HTTP input is pending, so that inputs stay in order.
    if (socket && this.queued === 0) {
      try {
        await unlessAborted(socket.request({ type: "input", step: step.number, seq, move }, staleMs / 2), signal);
        return null;
      } catch (error) {
        if (!hasCode(error, "unreachable")) throw error;
      }
    }
    const reply = this.queue.then(() => {
      if (Date.now() > giveUpAt) throw new TiltyardError("unreachable", `"${move}" could not be sent in time.`);
      const requestOptions = { body: { move }, timeoutMs: staleMs / 4, giveUpAt, signal };
      return this.session.request<MatchView>("PUT", `${this.path}/steps/${step.number}/inputs/${seq}`, requestOptions);
    });
    this.queued++;
    this.queue = reply.catch(() => undefined).finally(() => this.queued--);
    return reply;
  }
}
