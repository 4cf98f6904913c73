const SECOND = 1000;
const HOUR = 3600 * SECOND;

/** Short enough that a receiver that hangs is still tried every ten seconds at first. */
export const ATTEMPT_TIMEOUT_MS: number = 8 * SECOND;
/** A delivery is given up after this long, and an endpoint that has only failed for this long is disabled. */
export const GIVE_UP_AFTER_MS: number = 72 * HOUR;

const FIRST_RETRIES = { forMs: 60 * SECOND, everyMs: 5 * SECOND };
const LONGEST_GAP_MS = 6 * HOUR;
const LONGEST_RETRY_AFTER_MS = 24 * HOUR;

/** When to try again after an attempt begun at `at`; null to give up. `jitter` is from 0 to 1. */
export function retryAt(firstAttemptAt: number, at: number, jitter: number): number | null {
  const age = at - firstAttemptAt;
  if (age >= GIVE_UP_AFTER_MS) return null;
  const gap = age < FIRST_RETRIES.forMs ? FIRST_RETRIES.everyMs : Math.min(LONGEST_GAP_MS, age / 2);
  return at + Math.round(gap * (1 - jitter / 5));
}

/**
 * Whether Cloudflare or another gateway wrote a reply because one request did not get through. Such replies carry a
 * fixed Retry-After of a minute or two, which the receiver never asked for. A 429 is a rate limit that its owner set.
 */
export function isGatewayError({ status, headers }: Pick<Response, "status" | "headers">): boolean {
  if (status === 502 || status === 504 || (status >= 520 && status <= 530)) return true;
  return status !== 429 && headers.has("cf-error-type");
}

/** Retry-After is seconds or a date. Null if it is neither. */
export function askedToWaitUntil(header: string | null, now: number): number | null {
  const until = /^\d+$/.test(header ?? "") ? now + Number(header) * SECOND : Date.parse(header ?? "");
  return until > now ? Math.min(until, now + LONGEST_RETRY_AFTER_MS) : null;
}
