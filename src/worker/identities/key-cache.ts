// Caches each issuer's public keys in the isolate. jose's remote key set would not do: it drops its keys when a refresh
// fails, and does not wait between failed attempts.
import { type CryptoKey, createLocalJWKSet, errors, type JSONWebKeySet, type JWSHeaderParameters } from "jose";
import { logFailure } from "../../platform/log.ts";
import type { SignInIssuer } from "../../platform/sign-in-issuers.ts";
import { DAY_MS } from "../../platform/time.ts";
import { RefusalError } from "../http/context.ts";
import { FETCH_TIMEOUT_MS, fetchKeys } from "./fetch-keys.ts";

/** Keys are fetched again at this age, so that a withdrawn key stops working. */
const FRESH_MS = 600_000;
/** How long keys are used while their issuer is down. */
const USABLE_MS = DAY_MS;
/** The pause after a fetch that failed or lacked the wanted key, so that made-up key ids cannot flood the issuer. */
const COOLDOWN_MS = 5000;
const POLL_MS = 20;

/** Plain data only: in Workers, a request must not await a promise that another request made. */
interface CachedKeys {
  keySet: JSONWebKeySet;
  fetchedAt: number;
  /** Why the last fetch failed, if it did. */
  failure: string | null;
  /** A time instead of a flag, because a request that is cancelled during its fetch never clears it. */
  fetchingUntil: number;
  cooldownUntil: number;
}

/** By `jwksUrl`, so the setting bounds its size. */
const cache = new Map<string, CachedKeys>();

export function issuerUnavailable(issuer: string, failure: string): RefusalError {
  return new RefusalError({
    code: "unavailable",
    detail: `The ID token cannot be checked without the keys of ${issuer}. Its jwksUrl ${failure}.`,
    retryAfter: COOLDOWN_MS / 1000,
  });
}

async function findKey({ keySet, fetchedAt }: CachedKeys, header: JWSHeaderParameters): Promise<CryptoKey | null> {
  if (Date.now() - fetchedAt >= USABLE_MS) return null;
  try {
    return await createLocalJWKSet(keySet)(header);
  } catch (error) {
    if (error instanceof errors.JWKSNoMatchingKey) return null;
    throw error;
  }
}

async function refresh(cached: CachedKeys, { issuer, jwksUrl }: SignInIssuer, header: JWSHeaderParameters) {
  cached.fetchingUntil = Date.now() + FETCH_TIMEOUT_MS + 1000;
  const fetched = await fetchKeys(jwksUrl);
  cached.fetchingUntil = 0;
  cached.cooldownUntil = Date.now() + COOLDOWN_MS;
  if ("failure" in fetched) {
    cached.failure = fetched.failure;
    logFailure("warn", "sign-in keys", { issuer }, fetched.failure);
    return;
  }
  Object.assign(cached, { keySet: fetched.keySet, fetchedAt: Date.now(), failure: null });
  if (await findKey(cached, header)) cached.cooldownUntil = 0;
}

/** Returns the key that a token's header names. Throws `unavailable` if the issuer would have to be asked, and is down. */
export async function keyFor(issuer: SignInIssuer, header: JWSHeaderParameters): Promise<CryptoKey> {
  const cached = cache.get(issuer.jwksUrl) ?? {
    keySet: { keys: [] },
    fetchedAt: 0,
    failure: null,
    fetchingUntil: 0,
    cooldownUntil: 0,
  };
  cache.set(issuer.jwksUrl, cached);
  const isFetching = () => Date.now() < cached.fetchingUntil;
  const isFresh = () => Date.now() - cached.fetchedAt < FRESH_MS;
  // A key that cannot be imported is treated as missing here, since the issuer may have corrected it.
  const known = await findKey(cached, header).catch(() => null);
  if (known && (isFresh() || isFetching())) return known;

  const { fetchedAt } = cached;
  while (isFetching()) await scheduler.wait(POLL_MS);
  if (cached.fetchedAt === fetchedAt && Date.now() >= cached.cooldownUntil) await refresh(cached, issuer, header);

  const key = await findKey(cached, header);
  if (key) return key;
  throw cached.failure ? issuerUnavailable(issuer.issuer, cached.failure) : new errors.JWKSNoMatchingKey();
}
