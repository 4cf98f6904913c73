import { TOKEN_PROTOCOL_PREFIX } from "../../api/feed.ts";
import type { Scope } from "../../api/keys.ts";
import { hashOf, sameSecret } from "../../platform/secrets.ts";
import { settingsOf } from "../../platform/settings.ts";
import { readCredential, readToken, UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import { useKey } from "../../store/keys.ts";
import { type Caller, type Ctx, RefusalError } from "./context.ts";
import { limitAddress, limitKey } from "./rate-limits.ts";

const BEARER = /^bearer +(\S+)$/i;

export function hasOperatorKey(c: Ctx): boolean {
  const credential = BEARER.exec(c.req.header("authorization") ?? "")?.[1] ?? "";
  return sameSecret(credential, settingsOf(c.env).TILTYARD_OPERATOR_KEY);
}

/** A browser cannot set a socket's headers, but it can offer a token as a subprotocol. */
function authorizationInProtocols(c: Ctx): string | undefined {
  const offered = c.req.header("sec-websocket-protocol")?.split(/\s*,\s*/);
  return offered?.find((each) => each.startsWith(TOKEN_PROTOCOL_PREFIX))?.replace(TOKEN_PROTOCOL_PREFIX, "Bearer ");
}

/** Runs on every route, so that a bad credential is refused instead of being treated as anonymous. */
export async function authenticate(c: Ctx): Promise<Caller> {
  const header = c.req.header("authorization") ?? authorizationInProtocols(c);
  if (header === undefined) return { kind: "anonymous" };
  const credential = BEARER.exec(header)?.[1];
  if (credential === undefined) {
    throw new RefusalError({
      code: "unauthenticated",
      detail: 'The Authorization header must be "Bearer " and a credential.',
    });
  }
  if (credential.startsWith("tyk_")) return authenticateKey(c, credential);
  const claims = await readToken(c.env, credential);
  if (claims.ok) return { kind: "player", ...claims.value };
  if (sameSecret(credential, settingsOf(c.env).TILTYARD_OPERATOR_KEY)) return { kind: "operator" };
  // An expired token skips the address limit: its player must get the 401 and refresh, however busy their network is.
  if (claims.refusal.code !== "token_expired") await limitAddress(c);
  throw new RefusalError(claims.refusal);
}

async function authenticateKey(c: Ctx, credential: string): Promise<Caller> {
  const { id, hasValidChecksum } = readCredential(c.env, "tyk", credential);
  const secretHash = hashOf(credential);
  // Rate limit before querying D1. Count by secret, so that a leaked old secret cannot use up the new one's limit.
  await (hasValidChecksum ? limitKey(c, secretHash) : limitAddress(c));
  const key = await useKey(c.env.DB, id, secretHash);
  if (!key) throw new RefusalError(UNKNOWN_CREDENTIAL);
  return { kind: "key", keyId: key.id, scopes: key.scopes };
}

const CREDENTIALS: Record<Caller["kind"], string> = {
  anonymous: "no credential",
  player: "a player's token",
  key: "an API key",
  operator: "the operator key",
};

export function authorize(caller: Caller, allowed: readonly Caller["kind"][], scope?: Scope): void {
  if (caller.kind === "key" && scope && !caller.scopes.includes(scope))
    throw new RefusalError({ code: "forbidden", detail: `This key lacks the scope "${scope}".` });
  if (allowed.includes(caller.kind)) return;
  const needed = allowed.map((kind) => CREDENTIALS[kind]).join(" or ");
  if (caller.kind !== "anonymous") throw new RefusalError({ code: "forbidden", detail: `This route takes ${needed}.` });
  throw new RefusalError({
    code: "unauthenticated",
    detail: `Send ${needed} in the header "Authorization: Bearer …".`,
  });
}
