import { banBody, MODERATION_LIMITS } from "../../api/moderation.ts";
import { EXPORT_LIMITS, exportQuery, playerExportSchema } from "../../api/player-export.ts";
import { refreshBody, signInSchema } from "../../api/players.ts";
import { invalidField, validate } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { hashOf } from "../../platform/secrets.ts";
import { DAY_MS } from "../../platform/time.ts";
import { credentialOf } from "../../platform/tokens.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf, requireRandomKey } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { ownerOf } from "../webhooks/endpoints.ts";
import { playerAt, signInOf } from "./accounts.ts";
import { exportPlayer } from "./export.ts";

const signOut = route(
  {
    name: "signOutEverywhere",
    method: "post",
    path: "/v1/players/me/sign-out",
    summary: "Revoke every token and refresh token",
    description:
      "The reply is a new sign-in, since a guest has no other way back in. A random Idempotency-Key is required, so that " +
      "you can retry if the reply is lost. Until an old token expires, it can still play in matches already joined.",
    who: ["player"],
    body: refreshBody,
    reply: signInSchema,
    refusals: ["banned"],
    idempotent: true,
  },
  async ({ c, env, caller: { playerId, epoch }, body }) => {
    const idempotency = idempotencyOf(c, playerId, null);
    requireRandomKey(c);
    const refreshToken = credentialOf(env, "tyr", playerId, idempotency.hex(`sign-in after ${body.refreshToken}`));
    const signedIn = await playerActor(env, playerId).signOutEverywhere(
      epoch,
      hashOf(body.refreshToken),
      hashOf(refreshToken),
    );
    return signInOf(env, unwrap(signedIn), refreshToken);
  },
);

const managers = { who: ["operator", "key"], scope: "players" } as const;

const exportSpec = {
  method: "get",
  description: `The history comes in pages of ${EXPORT_LIMITS.historyPerPage} matches. Each page repeats everything else.`,
  query: exportQuery,
  reply: playerExportSchema,
} as const;

const exportOwn = route(
  {
    ...exportSpec,
    name: "exportAccount",
    path: "/v1/players/me/export",
    summary: "Get all that is held about you",
    who: ["player"],
    dailyQuota: "accountReports",
  },
  ({ env, caller: { playerId, epoch }, query }) => exportPlayer(env, playerId, { epoch }, query.cursor),
);

const exportOther = route(
  {
    ...exportSpec,
    ...managers,
    name: "exportPlayer",
    path: "/v1/players/{id}/export",
    summary: "Get all that is held about a player",
  },
  ({ env, caller, params, query }) => exportPlayer(env, params.id, { owner: ownerOf(caller) }, query.cursor),
);

const DELETION =
  "Unfinished matches are resigned, and tournaments are left. Finished matches are kept without the name, and can still be verified.";

const remove = route(
  {
    name: "deleteAccount",
    method: "delete",
    path: "/v1/players/me",
    summary: "Delete your account permanently",
    description: DELETION,
    who: ["player"],
    status: [204],
  },
  async ({ env, caller: { playerId, epoch } }) => {
    unwrap(await playerActor(env, playerId).deleteAccount({ epoch }));
  },
);

const removeOther = route(
  {
    ...managers,
    name: "deletePlayer",
    method: "delete",
    path: "/v1/players/{id}",
    summary: "Delete a player's account permanently",
    description: DELETION,
    status: [204],
  },
  async ({ env, caller, params }) => {
    unwrap(await playerAt(env, params.id).deleteAccount({ owner: ownerOf(caller) }));
  },
);

const banSpec = { ...managers, path: "/v1/players/{id}/ban", status: [204] } as const;

function checkedEnd(until: string): number {
  const [end, { banDays }] = [Date.parse(until), MODERATION_LIMITS];
  if (end > Date.now() && end <= Date.now() + banDays * DAY_MS) return end;
  const message = `Must be in the future, and within ${banDays} days. Leave it out for a ban with no end`;
  throw new RefusalError(invalidField("until", message));
}

const ban = route(
  {
    ...banSpec,
    name: "banPlayer",
    method: "put",
    summary: "Ban a player, and remove them from the ladder",
    description:
      "The player can finish a match until their token expires, but cannot refresh the token, start a match or queue. " +
      "Their waiting challenges are withdrawn. A second ban replaces the first, with its reason and end.",
    rawBody: banBody,
  },
  async ({ env, caller, params, body }) => {
    // This route first took no body, so some clients send `null` or `""`.
    const { reason = null, until } = unwrap(validate(banBody, body || {}));
    const end = until === undefined ? null : checkedEnd(until);
    unwrap(await playerAt(env, params.id).ban(ownerOf(caller), reason, end));
  },
);

const liftBan = route(
  { ...banSpec, name: "liftBan", method: "delete", summary: "Lift a ban, and restore the player's ratings" },
  async ({ env, caller, params }) => {
    unwrap(await playerAt(env, params.id).liftBan(ownerOf(caller)));
  },
);

export const accountRoutes: Route[] = [signOut, exportOwn, exportOther, remove, removeOther, ban, liftBan];
