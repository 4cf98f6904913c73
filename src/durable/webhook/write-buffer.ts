import type { StoredDelivery } from "./delivery.ts";

/** Holding two objects awake for longer than this costs more than the writes that it saves. */
export const MAX_HOLD_MS = 1000;

interface HeldCall {
  deliveries: StoredDelivery[];
  timer: ReturnType<typeof setTimeout>;
  resolve(): void;
  reject(error: unknown): void;
}

/**
 * Keeps new deliveries in memory during their first attempt, so that one write records both. Their sender gets no answer
 * until they are written, so after a crash its outbox sends them again.
 */
export class WriteBuffer {
  private readonly calls: HeldCall[] = [];

  constructor(
    private readonly write: (deliveries: StoredDelivery[]) => void,
    private readonly onTimeout: () => void,
  ) {}

  /** Oldest first. */
  get deliveries(): StoredDelivery[] {
    return this.calls.flatMap(({ deliveries }) => deliveries);
  }

  /** Resolves once these and all earlier deliveries are written. */
  add(deliveries: StoredDelivery[]): Promise<void> {
    return new Promise((resolve, reject) => {
      this.calls.push({ deliveries, resolve, reject, timer: setTimeout(this.onTimeout, MAX_HOLD_MS) });
    });
  }

  /** Writes the oldest calls, up to the first that still has a delivery to attempt. */
  flushAttempted(): void {
    const waiting = this.calls.findIndex(({ deliveries }) => deliveries.some(({ attemptCount }) => attemptCount === 0));
    this.flush(waiting < 0 ? this.calls.length : waiting);
  }

  flush(count = this.calls.length): void {
    const calls = this.take(count);
    const deliveries = calls.flatMap((call) => call.deliveries);
    try {
      if (deliveries.length > 0) this.write(deliveries);
      for (const { resolve } of calls) resolve();
    } catch (error) {
      for (const { reject } of calls) reject(error);
    }
  }

  /** Answers the senders and writes nothing. */
  discard(): void {
    for (const { resolve } of this.take(this.calls.length)) resolve();
  }

  private take(count: number): HeldCall[] {
    const calls = this.calls.splice(0, count);
    for (const { timer } of calls) clearTimeout(timer);
    return calls;
  }
}
