/** A timer for live steps, for which the alarm is too coarse and too expensive. Unlike the alarm, it is lost on eviction. */
export class TickTimer {
  private armedAt = Number.POSITIVE_INFINITY;
  private timer: ReturnType<typeof setTimeout> | null = null;

  constructor(private readonly beat: () => void) {}

  /** An earlier timer is left in place, since firing with nothing to do costs little. */
  fireBy(at: number): void {
    if (at >= this.armedAt) return;
    this.stop();
    this.armedAt = at;
    this.timer = setTimeout(
      () => {
        this.stop();
        this.beat();
      },
      Math.max(1, at - Date.now()),
    );
  }

  /** A pending timer keeps the object awake, and billed. */
  stop(): void {
    if (this.timer !== null) clearTimeout(this.timer);
    this.timer = null;
    this.armedAt = Number.POSITIVE_INFINITY;
  }
}
