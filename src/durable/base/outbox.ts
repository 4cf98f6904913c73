import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";

/** A receiver of an actor's log. It must be idempotent. */
export interface Destination {
  name: string;
  /** The last position in the log that has something for this destination. */
  upTo: number;
  /** Sends what follows `after`. If it sends only part, it returns the position reached. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most destinations take everything and return nothing
  send(after: number): Promise<number | void>;
}

export type Cursors = Record<string, { sent: number; failures?: number; retryAt?: number }>;

export interface OutboxOwner {
  label: string;
  destinations(cursors: Cursors): Destination[];
  /** Stores the cursors, and arms the alarm for `dueAt`. */
  save(cursors: Cursors): void;
}

const SEND_TIMEOUT_MS = 10_000;
/** How soon the alarm picks up a send that a crash cut short. */
export const FALLBACK_MS = 10_000;
const MAX_BACKOFF_MS = 300_000;

/** One cursor for each destination, each with its own backoff, so that one that is down does not delay the others. */
export class Outbox {
  private readonly sending = new Map<string, Promise<void>>();

  constructor(
    private readonly owner: OutboxOwner,
    private cursors: Cursors,
  ) {}

  private behind(): Destination[] {
    return this.owner.destinations(this.cursors).filter(({ name, upTo }) => (this.cursors[name]?.sent ?? 0) < upTo);
  }

  get empty(): boolean {
    return this.behind().length === 0;
  }

  /** When the alarm must next fire for the outbox, once `flush` has been called; Infinity if never. */
  dueAt(now: number, fallbackMs = FALLBACK_MS): number {
    return Math.min(
      ...this.behind().map(({ name }) =>
        this.sending.has(name) ? now + fallbackMs : (this.cursors[name]?.retryAt ?? now),
      ),
    );
  }

  /** Starts whatever is due and returns at once: no move and no clock waits for a delivery. */
  flush(now: number): void {
    for (const destination of this.behind()) {
      const { name } = destination;
      if (this.sending.has(name) || (this.cursors[name]?.retryAt ?? 0) > now) continue;
      // Saving fails only when the object has been reset, and then the alarm starts over.
      this.sending.set(
        name,
        this.deliver(destination).catch(() => undefined),
      );
    }
  }

  /** Resolves when the sends that are under way, and any that they lead to, have succeeded or failed. */
  async idle(): Promise<void> {
    while (this.sending.size > 0) await Promise.all(this.sending.values());
  }

  private async deliver({ name, upTo, send }: Destination): Promise<void> {
    const { sent, failures = 0 } = this.cursors[name] ?? { sent: 0 };
    let cursor: Cursors[string];
    try {
      // Deferred, so that the caller's writes and its alarm are all made before anything is sent.
      const reached = await withTimeout(SEND_TIMEOUT_MS, Promise.resolve(sent).then(send));
      cursor = { sent: reached ?? upTo };
    } catch (error) {
      const backoffMs = Math.min(MAX_BACKOFF_MS, 1000 * 2 ** failures);
      cursor = {
        sent,
        failures: failures + 1,
        retryAt: Date.now() + Math.ceil(backoffMs * (0.75 + Math.random() / 4)),
      };
      logFailure("error", "outbox", { from: this.owner.label, to: name, failures: cursor.failures }, error);
    }
    this.cursors = { ...this.cursors, [name]: cursor };
    this.sending.delete(name);
    this.flush(Date.now());
    // One write for a round of successes: losing it costs only a repeat.
    if (cursor.failures || this.sending.size === 0) this.owner.save(this.cursors);
  }
}
