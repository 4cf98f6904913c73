// A shared object splits by telling its callers to spread out, and merges by telling them to come back. Nothing is
// stored: a caller that has not been told uses the unsplit object, which then tells it.

/** Calls a second. Cloudflare allows an object about 1,000. */
export const SPLIT_ABOVE = 300;
export const MERGE_BELOW = 20;
const WINDOW_MS = 1000;
const ADVICE_KEPT_MS = 300_000;

/** Whether callers should split further (1), merge (-1) or stay as they are (0). */
export type Advice = -1 | 0 | 1;

/** Counts the calls to one object. */
export class LoadMeter {
  private windowStart = 0;
  private calls = 0;
  private callsBefore = 0;

  /** The calls in this second so far, or in the second before if that is more. */
  get perSecond(): number {
    return Math.max(this.calls, this.callsBefore);
  }

  count(now: number): Advice {
    const age = now - this.windowStart;
    if (age >= WINDOW_MS)
      [this.windowStart, this.callsBefore, this.calls] = [now, age < 2 * WINDOW_MS ? this.calls : 0, 0];
    this.calls++;
    if (this.perSecond > SPLIT_ABOVE) return 1;
    return this.perSecond < MERGE_BELOW ? -1 : 0;
  }
}

/** How far each shared object has been split, as far as this isolate knows. Level 0 is unsplit. */
export class SplitLevels {
  private readonly levels = new Map<string, { level: number; until: number }>();

  constructor(private readonly maxLevel: number) {}

  of(key: string): number {
    const known = this.levels.get(key);
    return known && known.until > Date.now() ? known.level : 0;
  }

  /** Makes a call at the present level, and follows the advice in its reply. An overloaded object cannot reply. */
  async call<Reply extends { advice: Advice }>(key: string, ask: (level: number) => Promise<Reply>): Promise<Reply> {
    const level = this.of(key);
    try {
      const reply = await ask(level);
      this.takeAdvice(key, level, reply.advice);
      return reply;
    } catch (error) {
      if (Object(error).overloaded) this.takeAdvice(key, level, 1);
      throw error;
    }
  }

  /** `level` is the one at which the call was made, so that many calls with the same advice move it only one step. */
  takeAdvice(key: string, level: number, advice: Advice): void {
    const next = Math.min(this.maxLevel, level + advice);
    if (next > 0) this.levels.set(key, { level: next, until: Date.now() + ADVICE_KEPT_MS });
    else this.levels.delete(key);
  }
}
