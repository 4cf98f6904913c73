/** Allows `perSecond` calls a second, and a burst of as many. Memory is enough, since a flooded object does not hibernate. */
export class TokenBucket {
  private left: number;
  private at = 0;

  constructor(private readonly perSecond: number) {
    this.left = perSecond;
  }

  take(now: number): boolean {
    this.left = Math.min(this.perSecond, this.left + (Math.max(0, now - this.at) * this.perSecond) / 1000);
    this.at = now;
    if (this.left < 1) return false;
    this.left -= 1;
    return true;
  }
}
