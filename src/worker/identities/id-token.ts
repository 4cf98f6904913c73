import { decodeJwt, errors, type JWTPayload, jwtVerify } from "jose";
import { IDENTITY_LIMITS } from "../../api/identities.ts";
import type { Env } from "../../platform/env.ts";
import { hashOf } from "../../platform/secrets.ts";
import { Misconfigured, settingsOf } from "../../platform/settings.ts";
import { canonicalIssuer, isLoopback, type SignInIssuer } from "../../platform/sign-in-issuers.ts";
import type { IdentityKey } from "../../store/identities.ts";
import { RefusalError } from "../http/context.ts";
import { issuerUnavailable, keyFor } from "./key-cache.ts";

/** Asymmetric only: with HMAC, anyone could sign a token with the issuer's public key. */
const ALGORITHMS = [
  ...["RS", "PS", "ES"].flatMap((kind) => [256, 384, 512].map((bits) => kind + bits)),
  "EdDSA",
  "Ed25519",
];
/** How far the issuer's clock may be ahead. It does not extend a token's life. */
const CLOCK_SKEW_SECONDS = 60;
const EXPIRED = "it has expired. Get a new one from its issuer";

function badToken(cause: string): RefusalError {
  return new RefusalError({ code: "unauthenticated", detail: `The ID token was refused: ${cause}.` });
}

function unverifiedClaims(idToken: string): JWTPayload {
  try {
    return decodeJwt(idToken);
  } catch {
    throw badToken("it is not a JWT. Send the ID token, not an access token or an authorization code");
  }
}

/** Chooses the setting's entry by issuer and audience, so that a token for another app causes no fetch. */
function issuerOf(env: Env, { iss, aud }: JWTPayload): SignInIssuer {
  const { SIGN_IN_ISSUERS, LOCAL } = settingsOf(env);
  const entries = SIGN_IN_ISSUERS.filter(({ issuer }) => typeof iss === "string" && issuer === canonicalIssuer(iss));
  if (entries.length === 0) throw badToken('its issuer ("iss") is not in this server\'s SIGN_IN_ISSUERS');
  const entry = entries.find(({ audience }) => audience.some((id) => [aud].flat().includes(id)));
  if (!entry) throw badToken('its audience ("aud") is not one that SIGN_IN_ISSUERS lists for its issuer');
  if (LOCAL === "off" && isLoopback(entry.jwksUrl))
    throw new Misconfigured("SIGN_IN_ISSUERS may have a loopback jwksUrl only on a local server");
  return entry;
}

function refusalFor(error: unknown, { issuer }: SignInIssuer): RefusalError {
  if (error instanceof RefusalError) return error;
  // jose reports what is wrong with a token by its own errors. Any other comes from importing or using the key.
  if (!(error instanceof errors.JOSEError) || error instanceof errors.JWKSInvalid)
    return issuerUnavailable(issuer, "sent a key that is malformed, private or too short");
  if (error instanceof errors.JWTExpired) return badToken(EXPIRED);
  if (error instanceof errors.JWTClaimValidationFailed) {
    const isEarly = error.claim === "nbf" && error.reason === "check_failed";
    return badToken(isEarly ? "it is not valid yet" : `its "${error.claim}" is missing or not valid`);
  }
  if (error instanceof errors.JOSEAlgNotAllowed)
    return badToken(`its algorithm is not one of ${ALGORITHMS.join(", ")}`);
  if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys)
    return badToken('its key id ("kid") does not name one of its issuer\'s keys');
  if (error instanceof errors.JWSSignatureVerificationFailed) return badToken("its signature is wrong");
  return badToken("its header or signature is malformed");
}

function checkNonce(claim: unknown, sent: string | undefined, { requireHashedNonce }: SignInIssuer): void {
  if (claim === undefined) {
    if (sent !== undefined) throw badToken("the request has a nonce, but the token has none");
    if (requireHashedNonce) throw badToken("it has no nonce, and this server requires one");
    return;
  }
  if (sent === undefined) throw badToken("it has a nonce, so the request needs `nonce` too");
  if (typeof claim === "string" && claim.toLowerCase() === hashOf(sent)) return;
  if (requireHashedNonce) throw badToken("its nonce is not the SHA-256 of the request's");
  if (claim !== sent) throw badToken("its nonce is neither the request's nor the SHA-256 of it");
}

/** Returns the identity that an ID token proves. Throws `unauthenticated`, or `unavailable` if its issuer is at fault. */
export async function verifyIdToken(env: Env, idToken: string, nonce?: string): Promise<IdentityKey> {
  const issuer = issuerOf(env, unverifiedClaims(idToken));
  const { payload } = await jwtVerify(idToken, (header) => keyFor(issuer, header), {
    algorithms: ALGORITHMS,
    requiredClaims: ["exp"],
    clockTolerance: CLOCK_SKEW_SECONDS,
    currentDate: new Date(Date.now()),
  }).catch((error) => {
    throw refusalFor(error, issuer);
  });
  const { exp = 0, sub } = payload;
  if (exp * 1000 <= Date.now()) throw badToken(EXPIRED);
  if (typeof sub !== "string" || sub === "" || sub.length > IDENTITY_LIMITS.subjectCharacters)
    throw badToken(`its "sub" must be text of 1 to ${IDENTITY_LIMITS.subjectCharacters} characters`);
  checkNonce(payload.nonce, nonce, issuer);
  return { issuer: issuer.issuer, subject: sub };
}
