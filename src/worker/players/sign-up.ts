import { LIMITS } from "../../api/limits.ts";
import type { SignIn, SignUp } from "../../api/players.ts";
import { invalidField, KEY_REUSED } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { derive, hashOf, randomHex } from "../../platform/secrets.ts";
import { credentialOf } from "../../platform/tokens.ts";
import { createGuest } from "../../store/players.ts";
import { type Ctx, RefusalError } from "../http/context.ts";
import { checkRepeat, idempotencyKeyOf, requestHashOf } from "../http/idempotency.ts";
import { requestRegion, signInOf } from "./accounts.ts";

const RANDOM_UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/i;
const KEY_MS = LIMITS.anonymousKeySeconds * 1000;

/** A retry returns the credentials again, so the Idempotency-Key must be unguessable and must expire soon. */
export async function signUp(c: Ctx, request: SignUp): Promise<SignIn> {
  const { env } = c;
  const sent = idempotencyKeyOf(c);
  if (sent !== undefined && !RANDOM_UUID.test(sent)) {
    throw new RefusalError(invalidField("Idempotency-Key", "A sign-up's key must be a random (version 4) UUID"));
  }
  const key = sent?.toLowerCase() ?? randomHex(16);
  const now = Date.now();
  // The id is derived from the key and the ten-minute period, so a retry also checks the adjacent periods' ids.
  const idIn = (offset: number) => derive(env, "guest", key, Math.floor(now / KEY_MS) + offset).slice(0, 32);
  const refreshTokenFor = (id: string) =>
    credentialOf(env, "tyr", id, derive(env, "first sign-in", key, id).slice(0, 48));
  const requestHash = requestHashOf(request);
  const guest = {
    id: idIn(0),
    name: request.name,
    cosmetics: request.cosmetics ?? {},
    region: requestRegion(c, request.region) ?? null,
    requestHash,
    createdAt: now,
  };
  const earlierAttempts = { sameAs: [idIn(-1), idIn(1)], since: now - KEY_MS };
  const account = await createGuest(env.DB, guest, hashOf(refreshTokenFor(guest.id)), earlierAttempts);
  if (!account) throw new RefusalError(KEY_REUSED);
  checkRepeat(account.requestHash, requestHash);
  // This first call creates the Player object near the player. It fails after a deletion or a sign-out, so that a retry
  // cannot restore access.
  const opened = await playerActor(env, account.id, account.region).account({ epoch: 0 });
  if (!opened.ok) throw new RefusalError(KEY_REUSED);
  return signInOf(env, opened.value, refreshTokenFor(account.id));
}
