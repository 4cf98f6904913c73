/** Resolves on Ctrl-C or a request to stop. */
export function interruption(): Promise<null> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      // Remove Miniflare's handlers, which exit at once with a non-zero code.
      process.removeAllListeners(signal);
      process.on(signal, () => resolve(null));
    }
  });
}

/** For `npm start`. npm passes a signal to the shell that it started, and some shells exit without passing it on. */
export function stopWithParent(): void {
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.kill(process.pid, "SIGTERM"), 500).unref();
}
