import { z } from "zod";
import type { SignIn } from "../../api/players.ts";
import { invalidField, type Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { derive, hashOf, sameSecret } from "../../platform/secrets.ts";
import { settingsOf } from "../../platform/settings.ts";
import { credentialOf } from "../../platform/tokens.ts";
import { findAccount, findSignedIn, setRegion } from "../../store/players.ts";
import { findLink, findOpenLinks, type Link, useLink } from "../../store/sign-in-links.ts";
import { type Ctx, RefusalError } from "../http/context.ts";
import { idempotencyKeyOf, idempotencyOf } from "../http/idempotency.ts";
import { regionIn, signInOf, unlessBanned } from "../players/accounts.ts";

const SPENT: Refusal = {
  code: "unauthenticated",
  detail: "That link has been used, has expired or was replaced. Ask the organizer for a new one.",
};

function codeOf(env: Env, { playerId, nonce }: Link): string {
  return `tyl_${playerId}_${derive(env, "link", playerId, nonce).slice(0, 32)}`;
}

/** The code is in the fragment, which no server or link preview is sent, and it is spent only by a POST. */
export function urlOf(c: Ctx, link: Link): string {
  return `${settingsOf(c.env).SIGN_IN_URL || `${new URL(c.req.url).origin}/enter`}#${codeOf(c.env, link)}`;
}

export async function openLinks(c: Ctx, tournamentId: string, playerIds: string[]): Promise<Map<string, string>> {
  const links = await findOpenLinks(c.env.DB, tournamentId, playerIds);
  return new Map(links.map((link) => [link.playerId, urlOf(c, link)]));
}

export async function redeem(c: Ctx, linkOrCode: string): Promise<SignIn> {
  const { env } = c;
  // A repeat gets the sign-in, so with a key that can be guessed the link would never be spent.
  if (!z.uuidv4().optional().safeParse(idempotencyKeyOf(c)).success)
    throw new RefusalError(invalidField("Idempotency-Key", "A link's key must be a random (version 4) UUID"));
  const code = linkOrCode.slice(linkOrCode.lastIndexOf("#") + 1).trim();
  const link = await findLink(env.DB, code.split("_")[1] ?? "");
  const player = link && sameSecret(code, codeOf(env, link)) ? await findAccount(env.DB, link.playerId) : null;
  if (!link || !player) throw new RefusalError(SPENT);
  const refreshToken = credentialOf(env, "tyr", unlessBanned(player).id, idempotencyOf(c, code, null).hex("sign-in"));
  await useLink(env.DB, link, hashOf(refreshToken));
  const account = await findSignedIn(env.DB, player.id, hashOf(refreshToken));
  if (!account) throw new RefusalError(SPENT);
  const region = regionIn(c);
  if (region) await setRegion(env.DB, account.id, region);
  return signInOf(env, account, refreshToken);
}
