import { pageSchema } from "../../api/common.ts";
import {
  LADDER_LIMITS,
  ladderBody,
  ladderChangeBody,
  ladderSchema,
  laddersQuery,
  seasonBody,
  seasonSchema,
} from "../../api/ladder-settings.ts";
import { ladderActor } from "../../durable/base/stubs.ts";
import { currentLadders } from "../../durable/ladder/cache.ts";
import { CACHE_SECONDS } from "../http/public-cache.ts";
import { type Route, route } from "../http/route.ts";
import { addSeason, createLadder, ladderIn, ladderNamed, listSeasons } from "./settings.ts";
import { ladderView } from "./views.ts";

const DELAY = `A change reaches every part of the server within ${LADDER_LIMITS.cacheSeconds} s.`;

const list = route(
  {
    name: "listLadders",
    method: "get",
    path: "/v1/ladders",
    summary: "List the ladders",
    description: "They all fit on one page.",
    query: laddersQuery,
    reply: pageSchema(ladderSchema),
  },
  async ({ env, query }) => {
    const ladders = (await currentLadders(env)).filter(({ closed }) => !closed || query.closed === "true");
    return { items: ladders.map(ladderView), next: null };
  },
);

const create = route(
  {
    name: "createLadder",
    method: "post",
    path: "/v1/ladders",
    summary: "Make a ladder",
    description: `Its first season starts now. Repeating the same request changes nothing. ${DELAY}`,
    who: ["operator"],
    body: ladderBody,
    status: [201],
    reply: ladderSchema,
    refusals: ["quota_exceeded"],
  },
  async ({ env, body }) => ladderView(await createLadder(env, body)),
);

const change = route(
  {
    name: "changeLadder",
    method: "patch",
    // OpenAPI does not allow two paths that differ only in a parameter's name, so this shares the name of the GET.
    path: "/v1/ladders/{bracket}",
    summary: "Change, close or reopen a ladder",
    description: `The path takes the ladder's id. Matches that have started keep their options. To change the ruleset, start a season. ${DELAY}`,
    who: ["operator"],
    body: ladderChangeBody,
    reply: ladderSchema,
  },
  async ({ env, params: { bracket: id }, body }) =>
    ladderView(ladderIn(env, await ladderActor(env).change(id, body), id)),
);

const seasons = route(
  {
    name: "listSeasons",
    method: "get",
    path: "/v1/ladders/{id}/seasons",
    summary: "List a ladder's seasons, newest first",
    description: "They all fit on one page. The first may be one that is scheduled.",
    cacheSeconds: CACHE_SECONDS.rankings,
    reply: pageSchema(seasonSchema),
  },
  async ({ env, params }) => ({
    items: await listSeasons(env, ladderNamed(await currentLadders(env), params.id)),
    next: null,
  }),
);

const startSeason = route(
  {
    name: "startSeason",
    method: "post",
    path: "/v1/ladders/{id}/seasons",
    summary: "Start a ladder's next season, now or later",
    description: `It replaces any season that is scheduled and has not started. ${DELAY}`,
    who: ["operator"],
    body: seasonBody,
    status: [201],
    reply: seasonSchema,
    refusals: ["wrong_status"],
    idempotent: true,
  },
  ({ c, params, body }) => addSeason(c, params.id, body),
);

const cancelSeason = route(
  {
    name: "cancelSeason",
    method: "delete",
    path: "/v1/ladders/{id}/seasons/next",
    summary: "Cancel the season that is scheduled",
    description: "A ladder with `seasonDays` goes back to that schedule.",
    who: ["operator"],
    reply: ladderSchema,
  },
  async ({ env, params: { id } }) => ladderView(ladderIn(env, await ladderActor(env).cancelNextSeason(id), id)),
);

export const ladderSettingsRoutes: Route[] = [list, create, change, seasons, startSeason, cancelSeason];
