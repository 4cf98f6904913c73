import { matchViewSchema } from "../../api/matches.ts";
import {
  VOID_LIMITS,
  type VoidedMatch,
  type VoidedMatches,
  type VoidRecentRequest,
  voidedRecentSchema,
  voidRecentBody,
  voidSchema,
} from "../../api/voids.ts";
import { matchActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { DAY_MS } from "../../platform/time.ts";
import { unwrap } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";
import { matchAt } from "../matches/long-poll.ts";
import { playerAt } from "../players/accounts.ts";

/** One at a time and newest first, which restores exactly the rating that the player had before them. */
async function voidRecent(env: Env, playerId: string, { days, keepLosses }: VoidRecentRequest): Promise<VoidedMatches> {
  const since = Date.now() - Math.min(days, settingsOf(env).KEEP_MATCHES_DAYS) * DAY_MS;
  const limit = VOID_LIMITS.matchesPerRequest;
  const matchIds = unwrap(await playerAt(env, playerId).voidable(since, keepLosses, limit + 1));
  const items: VoidedMatch[] = [];
  for (const id of matchIds.slice(0, limit)) {
    const outcome = await matchActor(env, id).void();
    // A match may have been deleted under an earlier KEEP_MATCHES_DAYS.
    if (outcome.ok || outcome.refusal.code !== "not_found") items.push(unwrap(outcome));
  }
  return { items, more: matchIds.length > limit && items.length > 0 };
}

const abort = route(
  {
    name: "abortMatch",
    method: "post",
    path: "/v1/matches/{id}/abort",
    summary: "Abort an unfinished match",
    description: "It ends with no result, and changes no rating. A tournament plays it again.",
    who: ["operator"],
    reply: matchViewSchema,
    refusals: ["match_over"],
  },
  async ({ env, params }) => unwrap(await matchAt(env, params.id).abort()).view,
);

const voidOne = route(
  {
    name: "voidMatch",
    method: "post",
    path: "/v1/matches/{id}/void",
    summary: "Take back what a finished match did to both ratings",
    description: "It cannot be undone, and a repeat changes nothing. The result and the transcript stay as they are.",
    who: ["operator"],
    reply: voidSchema,
    refusals: ["wrong_status"],
  },
  async ({ env, params }) => unwrap(await matchAt(env, params.id).void()),
);

const voidMany = route(
  {
    name: "voidPlayerMatches",
    method: "post",
    path: "/v1/players/{id}/void",
    summary: "Void a player's recent rated matches",
    description: "It leaves out unfinished matches, and those that are no longer kept.",
    who: ["operator"],
    body: voidRecentBody,
    reply: voidedRecentSchema,
  },
  ({ env, params, body }) => voidRecent(env, params.id, body),
);

export const voidRoutes: Route[] = [abort, voidOne, voidMany];
