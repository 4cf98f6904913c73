import { z } from "zod";
import type { SignIn } from "../../api/players.ts";
import { invalidField, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { derive, hashOf, sameSecret } from "../../platform/secrets.ts";
import { settingsOf } from "../../platform/settings.ts";
import { credentialOf } from "../../platform/tokens.ts";
import { findLink, findUnusedLinks, type Link, reissueLink, useLink } from "../../store/sign-in-links.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { idempotencyKeyOf, idempotencyOf } from "../http/idempotency.ts";
import { requestRegion, signInOf } from "../players/accounts.ts";

const INVALID_LINK: Refusal = {
  code: "unauthenticated",
  detail: "That link has been used, has expired or was replaced. Ask the organizer for a new one.",
};

function codeOf(env: Env, { playerId, nonce }: Link): string {
  return `tyl_${playerId}_${derive(env, "link", playerId, nonce).slice(0, 32)}`;
}

/**
 * The code goes in the URL's fragment, which is never sent to a server. Only a POST uses it up, so a link preview
 * cannot.
 */
export function urlOf(c: Ctx, link: Link): string {
  return `${settingsOf(c.env).SIGN_IN_URL || `${new URL(c.req.url).origin}/enter`}#${codeOf(c.env, link)}`;
}

export async function unusedLinkUrls(c: Ctx, tournamentId: string, playerIds: string[]): Promise<Map<string, string>> {
  const links = await findUnusedLinks(c.env.DB, tournamentId, playerIds);
  return new Map(links.map((link) => [link.playerId, urlOf(c, link)]));
}

export async function redeem(c: Ctx, linkOrCode: string): Promise<SignIn> {
  const { env } = c;
  // A retry returns the sign-in again, so anyone who could guess the key could reuse the link.
  if (!z.uuidv4().optional().safeParse(idempotencyKeyOf(c)).success)
    throw new RefusalError(invalidField("Idempotency-Key", "A link's key must be a random (version 4) UUID"));
  const code = linkOrCode.slice(linkOrCode.lastIndexOf("#") + 1).trim();
  const link = await findLink(env.DB, code.split("_")[1] ?? "");
  if (!link || !sameSecret(code, codeOf(env, link))) throw new RefusalError(INVALID_LINK);
  const region = requestRegion(c);
  const player = () => playerActor(env, link.playerId, region);
  const unwrapOrInvalidLink = <T>(outcome: Outcome<T>) =>
    unwrap(outcome.ok || outcome.refusal.code === "banned" ? outcome : refuse(INVALID_LINK));
  // Read the epoch first. If the link is replaced after this point, the epoch changes and the sign-in fails.
  const { epoch } = unwrapOrInvalidLink(await player().account({ unbanned: true, isSigningIn: true })).account;
  const refreshToken = credentialOf(env, "tyr", link.playerId, idempotencyOf(c, code, null).hex("sign-in"));
  if (!(await useLink(env.DB, link, hashOf(refreshToken)))) throw new RefusalError(INVALID_LINK);
  return signInOf(
    env,
    unwrapOrInvalidLink(await player().signInByLink(epoch, link.nonce, hashOf(refreshToken), region)),
    refreshToken,
  );
}

/** Replaces a player's link and signs them out. Returns null unless this tournament's roster created the player. */
export async function replaceLink(
  env: Env,
  tournamentId: string,
  playerId: string,
  nonce: string,
): Promise<Link | null> {
  const old = await findLink(env.DB, playerId);
  if (!old) return null;
  // Make the Player object import the old link now. If it imported the new one, it would treat `replaceLink` as a retry
  // and not sign the player out.
  await playerActor(env, playerId).card();
  const link = await reissueLink(env.DB, tournamentId, playerId, nonce);
  return link && (await playerActor(env, playerId).replaceLink(nonce)).ok ? link : null;
}
