import type { MatchView } from "../api/matches.ts";
import type { StepView } from "../rules/referee/view.ts";
import { hasCode, TiltyardError } from "./errors.ts";
import { unlessAborted } from "./http.ts";
import type { MatchSocket } from "./match-socket.ts";
import type { Session } from "./session.ts";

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
  async send(step: StepView, move: string, line: MatchSocket | null, signal?: AbortSignal): Promise<MatchView | null> {
    this.seq = Math.max(this.seq, step.live?.seq ?? 0) + 1;
    const { seq } = this;
    const { staleMs = 2000 } = this.session.options;
    const giveUpAt = Date.now() + staleMs;
    // A frame must not overtake a request.
    if (line && this.queued === 0) {
      try {
        await unlessAborted(line.ask({ type: "input", step: step.number, seq, move }, staleMs / 2), signal);
        return null;
      } catch (error) {
        if (!hasCode(error, "unreachable")) throw error;
      }
    }
    const reply = this.queue.then(() => {
      if (Date.now() > giveUpAt) throw new TiltyardError("unreachable", `"${move}" could not be sent in time.`);
      const ask = { body: { move }, timeoutMs: staleMs / 4, giveUpAt, signal };
      return this.session.request<MatchView>("PUT", `${this.path}/steps/${step.number}/inputs/${seq}`, ask);
    });
    this.queued++;
    this.queue = reply.catch(() => undefined).finally(() => this.queued--);
    return reply;
  }
}
