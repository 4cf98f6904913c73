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

/** Runs on every route, so that a bad credential never passes for no credential. */
export async function authenticate(c: Ctx): Promise<Caller> {
  const header = c.req.header("authorization");
  if (header === undefined) return { kind: "anonymous" };
  const credential = BEARER.exec(header)?.[1];
  if (credential === undefined) {
    throw new RefusalError({
      code: "unauthenticated",
      detail: 'The Authorization header must be "Bearer " and a credential.',
    });
  }
  if (credential.startsWith("tyk_")) return keyIn(c, credential);
  const claims = await readToken(c.env, credential);
  if (claims.ok) return { kind: "player", ...claims.value };
  if (sameSecret(credential, settingsOf(c.env).TILTYARD_OPERATOR_KEY)) return { kind: "operator" };
  // An expired token is a seat's, and has to learn that it must refresh whatever its neighbours are doing.
  if (claims.refusal.code !== "token_expired") await limitAddress(c);
  throw new RefusalError(claims.refusal);
}

async function keyIn(c: Ctx, credential: string): Promise<Caller> {
  const { id, vouched } = readCredential(c.env, "tyk", credential);
  const secretHash = hashOf(credential);
  // Before D1 is asked, and by secret, so that a leaked one that was replaced cannot use up the new one's allowance.
  await (vouched ? limitKey(c, secretHash) : limitAddress(c));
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
