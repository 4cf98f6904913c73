import { z } from "zod";
import { pageQuery } from "../../api/common.ts";
import {
  type GameSummary,
  type RulesetGuideOf,
  rulesetBody,
  rulesetGuideSchema,
  rulesetPageSchema,
} from "../../api/games.ts";
import { LIMITS } from "../../api/limits.ts";
import { validate } from "../../api/problems.ts";
import { isLimited } from "../../platform/settings.ts";
import { type GameCatalog, rulesetIn } from "../../rules/game/catalog.ts";
import { type Game, gameVersionOf, recommendedRulesetOf } from "../../rules/game/contract.ts";
import { withChanges } from "../../rules/game/ruleset-changes.ts";
import type { Teams } from "../../rules/game/seats.ts";
import { originalBracketsOf } from "../../rules/ladder/brackets.ts";
import { pageOf } from "../../store/pages.ts";
import { listCustomRulesets, storeRuleset } from "../../store/rulesets.ts";
import { keyOwner } from "../../store/webhooks.ts";
import { orNotFound, RefusalError, unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { checkRepeat, idempotencyOf } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { type AnyRuleset, chosenRuleset, findAnyRuleset, withGame } from "./lookup.ts";

function guideTo({ game, rules, description, base }: AnyRuleset): RulesetGuideOf<Game> {
  const { id, names, exampleLoadout, rulesets, bots } = game;
  const guide = { game: id, description, default: rulesets[0].rules === rules, base: base ?? null };
  return { ...rules, ...guide, bots: bots.levels, names, exampleLoadout } as RulesetGuideOf<Game>;
}

function summariesOf({ current, ladderGame }: GameCatalog): GameSummary[] {
  return current.map((game) => ({
    id: game.id,
    version: gameVersionOf(game),
    recommendedRuleset: recommendedRulesetOf(game).id,
    ladderBrackets: game === ladderGame ? originalBracketsOf(game) : [],
  }));
}

/** A custom ruleset that its game's newest version cannot play is left out. */
function teamsIn(rulesets: AnyRuleset[]): Record<string, Teams> {
  const entries = rulesets.flatMap(({ game, rules }) => {
    const playable = game.teams && rulesetIn(game, rules);
    const teams = playable && game.teams?.(playable);
    return teams ? [[rules.id, teams]] : [];
  });
  return Object.fromEntries(entries);
}

const list = route(
  {
    name: "listRulesets",
    method: "get",
    path: "/v1/rulesets",
    summary: "List the built-in rulesets, followed by the API key's custom ones",
    query: pageQuery,
    reply: rulesetPageSchema,
  },
  async ({ env, caller, query }) => {
    const [after] = readCursor(query.cursor, z.tuple([z.string()])) ?? [];
    const builtIn = env.games.rulesets;
    const shown = after === undefined ? 0 : builtIn.findIndex(({ rules }) => rules.id === after) + 1 || builtIn.length;
    const hosted = env.games.current.map(({ id }) => id);
    const own =
      caller.kind === "key" ? await listCustomRulesets(env.DB, caller.keyId, hosted, query.limit + 1, after) : [];
    const listed = [...builtIn.slice(shown), ...own.flatMap((custom) => withGame(env, custom) ?? [])];
    const page = pageOf(listed, query.limit, guideTo, ({ rules }) => [rules.id]);
    return { ...page, games: summariesOf(env.games), teams: teamsIn(listed.slice(0, query.limit)) };
  },
);

const read = route(
  {
    name: "getRuleset",
    method: "get",
    path: "/v1/rulesets/{id}",
    summary: "Get a ruleset, with the names and numbers that a client needs",
    reply: rulesetGuideSchema,
  },
  async ({ env, params }) => guideTo(orNotFound(await findAnyRuleset(env, params.id), "ruleset")),
);

const create = route(
  {
    name: "storeRuleset",
    method: "post",
    path: "/v1/rulesets",
    summary: "Store a custom ruleset, as changes to an existing one",
    description:
      "The API key needs the scope `matches` or `tournaments`. A stored ruleset cannot be changed or deleted.",
    who: ["key"],
    body: rulesetBody,
    status: [201],
    reply: rulesetGuideSchema,
    refusals: ["quota_exceeded"],
    idempotent: true,
  },
  async ({ c, env, caller: { keyId, scopes }, body }) => {
    if (!scopes.includes("matches") && !scopes.includes("tournaments")) {
      throw new RefusalError({ code: "forbidden", detail: 'This key lacks the scope "matches" or "tournaments".' });
    }
    const { game, rules: base } = await chosenRuleset(env, { ruleset: body.base }, "base");
    const changed = unwrap(validate(game.rulesetSchema, withChanges(base, body.changes, base.id), "changes"));
    const description = body.description ?? `A custom ruleset, made from ${base.id}.`;
    const { hex, requestHash } = idempotencyOf(c, keyOwner(keyId), [changed, description]);
    const rules = { ...changed, id: `custom-${hex("id").slice(0, 32)}` };
    const max = isLimited(env) ? LIMITS.rulesetsPerKey : Number.MAX_SAFE_INTEGER;
    const stored = await storeRuleset(
      env.DB,
      { keyId, game: game.id, base: base.id, description, rules, requestHash },
      max,
    );
    if (!stored) {
      const detail = `This key has its ${max} rulesets. None can be deleted, so reuse one, or ask the operator for another key.`;
      throw new RefusalError({ code: "quota_exceeded", detail, retryAfter: 86_400 });
    }
    checkRepeat(stored.requestHash, requestHash);
    return guideTo({ ...stored, game });
  },
);

export const rulesetRoutes: Route[] = [list, read, create];
