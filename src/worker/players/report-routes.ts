import { z } from "zod";
import { pageSchema } from "../../api/common.ts";
import { fromJson } from "../../api/json.ts";
import {
  closeReportBody,
  MODERATION_LIMITS,
  reportBody,
  reportSchema,
  reportsQuery,
  reviewedReportSchema,
} from "../../api/moderation.ts";
import { invalidField } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { isLimited } from "../../platform/settings.ts";
import { DAY_MS } from "../../platform/time.ts";
import { addReport, closeReport, listReports } from "../../store/reports.ts";
import { playerOwner } from "../../store/webhooks.ts";
import { orNotFound, RefusalError, unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { checkRepeat, idempotencyOf } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { matchAt } from "../matches/long-poll.ts";
import { accountOf, playerAt } from "./accounts.ts";

async function checkSeated(env: Env, matchId: string, playerId: string): Promise<void> {
  const { you } = fromJson(unwrap(await matchAt(env, matchId).view(playerId)).view);
  if (you === null) throw new RefusalError(invalidField("matchId", "The reported player has no seat in that match"));
}

const report = route(
  {
    name: "reportPlayer",
    method: "post",
    path: "/v1/reports",
    summary: "Report a player to the operator",
    description: `You can make ${MODERATION_LIMITS.reportsPerDay} reports a day. The reported player is not told.`,
    who: ["player"],
    body: reportBody,
    status: [201],
    reply: reportSchema,
    refusals: ["banned", "not_found", "quota_exceeded"],
    idempotent: true,
  },
  async ({ c, env, caller, body }) => {
    const reporterId = (await accountOf(env, caller, { unbanned: true })).account.id;
    if (body.player === reporterId) throw new RefusalError(invalidField("player", "You cannot report yourself"));
    unwrap(await playerAt(env, body.player).account({}));
    if (body.matchId !== undefined) await checkSeated(env, body.matchId, body.player);
    const { hex, requestHash } = idempotencyOf(c, playerOwner(reporterId), body);
    const now = Date.now();
    const since = now - (now % DAY_MS);
    const most = isLimited(env) ? MODERATION_LIMITS.reportsPerDay : Number.MAX_SAFE_INTEGER;
    const id = hex("report").slice(0, 32);
    const stored = await addReport(env.DB, { ...body, id, reporterId, requestHash }, { most, since });
    if (!stored) {
      throw new RefusalError({
        code: "quota_exceeded",
        detail: `You have made today's ${most} reports. The count starts again at midnight UTC.`,
        retryAfter: Math.ceil((since + DAY_MS - now) / 1000),
      });
    }
    checkRepeat(stored.requestHash, requestHash);
    return stored.report;
  },
);

const list = route(
  {
    name: "listReports",
    method: "get",
    path: "/v1/reports",
    summary: "List players' reports, oldest first",
    who: ["operator"],
    query: reportsQuery,
    reply: pageSchema(reviewedReportSchema),
  },
  ({ env, query }) => listReports(env.DB, query, readCursor(query.cursor, z.tuple([z.int(), z.string()]))),
);

const close = route(
  {
    name: "closeReport",
    method: "post",
    path: "/v1/reports/{id}/close",
    summary: "Close a report",
    who: ["operator"],
    body: closeReportBody,
    reply: reviewedReportSchema,
  },
  async ({ env, params, body }) => orNotFound(await closeReport(env.DB, params.id, body.note), "report"),
);

export const reportRoutes: Route[] = [report, list, close];
