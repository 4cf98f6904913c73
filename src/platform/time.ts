export const DAY_MS = 86_400_000;

/** Waits for `start` to call back, for at most `ms`. It leaves no timer behind, which would keep an object awake. */
export function waitForCallback<T>(ms: number, start: (done: (value: T) => void) => void): Promise<T | null> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(null), ms);
    start((value) => {
      clearTimeout(timer);
      resolve(value);
    });
  });
}

export async function withTimeout<T>(ms: number, work: Promise<T>): Promise<T> {
  const settled = await waitForCallback<PromiseSettledResult<T>>(ms, (done) => {
    void Promise.allSettled([work]).then(([result]) => done(result));
  });
  if (!settled) throw new Error(`No answer within ${ms} ms`);
  if (settled.status === "rejected") throw settled.reason;
  return settled.value;
}
