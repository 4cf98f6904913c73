/** Logs a failure as one line of JSON. Never pass it a credential, a salt or a move. */
export function logFailure(level: "warn" | "error", event: string, fields: object, cause?: unknown): void {
  const error = cause instanceof Error ? (cause.stack ?? cause.message) : cause;
  console[level](JSON.stringify({ level, event, ...fields, error }));
}
