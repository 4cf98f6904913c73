/** An object's one alarm. Setting it is the most expensive kind of write, so an earlier one is left in place. */
export class Alarm {
  private armedAt = Number.POSITIVE_INFINITY;

  constructor(private readonly ctx: DurableObjectState) {
    void ctx.blockConcurrencyWhile(async () => {
      this.armedAt = (await ctx.storage.getAlarm()) ?? Number.POSITIVE_INFINITY;
    });
  }

  /** Call it in the same synchronous block as the write that needs it. Infinity asks for nothing. */
  fireBy(at: number): void {
    if (at >= this.armedAt) return;
    // An alarm in the past fires at once, and could loop.
    this.armedAt = Math.max(at, Date.now() + 1);
    void this.ctx.storage.setAlarm(this.armedAt);
  }

  /** For an object with nothing to do before `at`, which may be Infinity. It saves a needless wake-up. */
  postponeTo(at: number): void {
    if (at <= this.armedAt) return;
    this.armedAt = at;
    void (Number.isFinite(at) ? this.ctx.storage.setAlarm(at) : this.ctx.storage.deleteAlarm());
  }

  /** Notes that no alarm is set any more: it has fired, or the storage was deleted. */
  fired(): void {
    this.armedAt = Number.POSITIVE_INFINITY;
  }
}
