import { z } from "zod";
import { type Page, pageSchema } from "../../api/common.ts";
import { LIMITS } from "../../api/limits.ts";
import { invalidField } from "../../api/problems.ts";
import {
  type OwnTournament,
  type TournamentSummary,
  tournamentListQuery,
  tournamentSummarySchema,
} from "../../api/tournaments.ts";
import { tournamentActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { replica } from "../../store/pages.ts";
import { findTournamentsOf, type Listed, listOwnTournaments, listPublicTournaments } from "../../store/tournaments.ts";
import { authorize } from "../http/authenticate.ts";
import { RefusalError } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { CACHE_SECONDS, cachedBody } from "../http/public-cache.ts";
import { type Route, route } from "../http/route.ts";
import { organizerKeyId } from "./commands.ts";

const OWN_TOURNAMENTS_TIMEOUT_MS = 1000;
const OLDER_TOURNAMENTS_AT_ONCE = 10;

async function withSummaries(env: Env, { items, next }: Page<Listed>): Promise<Page<TournamentSummary>> {
  const summaries = await Promise.all(items.map(({ id, summary }) => summary ?? tournamentActor(env, id).summary()));
  return { items: summaries.filter((summary) => summary !== null), next };
}

export const listRoute: Route = route(
  {
    name: "listTournaments",
    method: "get",
    path: "/v1/tournaments",
    summary: "List your tournaments or the public ones, newest first",
    description:
      "Anyone may read the public list, with `listed=true`. Your own needs a key with the `tournaments` scope.",
    query: tournamentListQuery,
    reply: pageSchema(tournamentSummarySchema),
    refusals: ["forbidden"],
  },
  async ({ c, env, caller, query }) => {
    const { listed, status, limit } = query;
    if (listed !== "true") authorize(caller, ["key"], "tournaments");
    const before = readCursor(query.cursor, z.tuple([z.int(), z.string()]));
    if (listed === "true") {
      const body = await cachedBody(c, CACHE_SECONDS.rankings, query, async () =>
        JSON.stringify(await withSummaries(env, await listPublicTournaments(replica(env.DB), status, limit, before))),
      );
      return c.body(body, 200, { "content-type": "application/json" });
    }
    if (status) throw new RefusalError(invalidField("status", "Only the public list has this filter. Add listed=true"));
    return withSummaries(env, await listOwnTournaments(env.DB, organizerKeyId(caller) ?? "", limit, before));
  },
);

/** A player's tournaments. If D1 is down or slow the list is marked as unavailable, so that the caller can still answer. */
export async function tournamentsOf(
  env: Env,
  playerId: string,
): Promise<{ tournaments: OwnTournament[]; tournamentsUnavailable?: true }> {
  const find = () => findTournamentsOf(env.DB, playerId, LIMITS.ownTournamentsListed, OLDER_TOURNAMENTS_AT_ONCE);
  async function findAll(): Promise<OwnTournament[]> {
    const { found, missing } = await find();
    if (missing.length === 0) return found;
    await Promise.allSettled(missing.map((id) => tournamentActor(env, id).summary()));
    return (await find()).found;
  }
  try {
    return { tournaments: await withTimeout(OWN_TOURNAMENTS_TIMEOUT_MS, findAll()) };
  } catch (error) {
    logFailure("error", "tournaments", { playerId }, error);
    return { tournaments: [], tournamentsUnavailable: true };
  }
}
