/** How one attempt ended. `gone`: the device is dead. `transient`: worth a retry. `refused`: a retry would fail too. */
export interface PushResult {
  outcome: "sent" | "gone" | "transient" | "refused";
  /** For the log. It holds no address or credential. */
  cause: string;
  /** The Retry-After header. */
  retryAfter?: string | null;
}

/** The result for a reply that does not say that the device is dead. */
export function resultOf({ ok, status, headers }: Response, service: string): PushResult {
  const cause = `${service} answered ${status}`;
  if (ok) return { outcome: "sent", cause };
  const isTransient = status === 408 || status === 429 || status >= 500;
  return { outcome: isTransient ? "transient" : "refused", cause, retryAfter: headers.get("retry-after") };
}
