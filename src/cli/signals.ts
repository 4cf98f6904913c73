/** Resolves on Ctrl-C or a request to stop. */
export function interruption(): Promise<null> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      // Miniflare's own handlers exit at once, with a failing code.
      process.removeAllListeners(signal);
      process.on(signal, () => resolve(null));
    }
  });
}
