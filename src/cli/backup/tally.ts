const PROGRESS_EVERY_MS = 10_000;
const LABELS = {
  player: "Players",
  match: "Matches",
  tournament: "Tournaments",
  webhook: "Webhooks",
  lane: "Extra lanes",
  ladders: "Ladder lists",
};

export type Kind = keyof typeof LABELS;

export function kindOf(name: string): Kind {
  return name.slice(0, name.indexOf(":")) as Kind;
}

/** Counts what a command has copied, and reports its progress while it runs. */
export class Tally {
  private readonly objects = new Map<Kind, number>();
  private rows = 0;
  private reportedAt = Date.now();

  addRows(count: number): void {
    this.rows += count;
    this.reportProgress();
  }

  addObject(name: string): void {
    this.objects.set(kindOf(name), (this.objects.get(kindOf(name)) ?? 0) + 1);
    this.reportProgress();
  }

  toString(): string {
    const objects = Object.entries(LABELS).map(
      ([kind, label]) => [label, this.objects.get(kind as Kind) ?? 0] as const,
    );
    return [["Rows of D1", this.rows] as const, ...objects].map(([label, n]) => `  ${label.padEnd(13)}${n}`).join("\n");
  }

  private reportProgress(): void {
    if (Date.now() - this.reportedAt < PROGRESS_EVERY_MS) return;
    this.reportedAt = Date.now();
    console.error(`So far: ${this.rows} rows, ${[...this.objects.values()].reduce((x, y) => x + y, 0)} objects`);
  }
}
