import { createHash } from "node:crypto";

/** The same seed gives the same numbers, so the recorder writes the same files for the same code. */
export class Random {
  constructor(seed) {
    this.seed = seed;
    this.drawn = 0;
  }

  /** From 0 up to 1. */
  next() {
    return (
      createHash("sha256")
        .update(`${this.seed}|${this.drawn++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
  }

  below(limit) {
    return Math.floor(this.next() * limit);
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  weighted(choices, weightOf) {
    const weights = choices.map(weightOf);
    let left = this.next() * weights.reduce((sum, weight) => sum + weight, 0);
    for (const [index, weight] of weights.entries()) {
      left -= weight;
      if (left < 0) return choices[index];
    }
    return choices.at(-1);
  }
}
