export interface Pacing {
  /** The most items in one batch. */
  maxItems: number;
  /** How long to wait after a batch of this size, so that the next can fill. */
  pauseMs(size: number): number;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Gathers calls into batches, and runs one batch at a time. A call that comes when all is quiet runs at once. */
export class Batcher<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private running = false;
  private notBefore = 0;

  constructor(
    private readonly pacing: Pacing,
    private readonly work: (items: Item[]) => Promise<Result>,
  ) {}

  /** Resolves with the result of the batch that the item went in. That batch always starts after this call. */
  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (!this.running) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.running = true;
    while (this.waiting.length > 0) {
      const pauseMs = Math.min(this.notBefore - Date.now(), this.pacing.pauseMs(this.pacing.maxItems));
      if (pauseMs > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs));
      const batch = this.waiting.splice(0, this.pacing.maxItems);
      try {
        const result = await this.work(batch.map(({ item }) => item));
        for (const { resolve } of batch) resolve(result);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
      this.notBefore = Date.now() + this.pacing.pauseMs(batch.length);
    }
    this.running = false;
  }
}
