/** Work that is done a slice at a time. Each `yield` ends a slice. */
export type Sliced<T> = Generator<void, T, void>;

/** Does all of the work at once. */
export function runAllSlices<T>(work: Sliced<T>): T {
  for (;;) {
    const slice = work.next();
    if (slice.done) return slice.value;
  }
}
