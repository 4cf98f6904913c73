import { z } from "zod";
import { pageQuery, pageSchema } from "../../api/common.ts";
import { type RulesetGuide, rulesetGuideSchema } from "../../api/games.ts";
import { heraldrySchema } from "../../api/players.ts";
import type { BuiltIn, Game } from "../../rules/game.ts";
import { builtInRulesets, findRuleset } from "../../rules/games.ts";
import { CHARGES, COSMETICS, PATTERNS, TINCTURES } from "../../rules/heraldry.ts";
import { pageOf } from "../../store/reading.ts";
import { found } from "../context.ts";
import { readCursor } from "../cursors.ts";
import { type Route, route } from "../route.ts";

function guideTo({ game, rules, description }: BuiltIn & { game: Game }): RulesetGuide {
  const { id, names, exampleLoadout, rulesets } = game;
  return {
    ...rules,
    game: id,
    description,
    default: rulesets[0].rules === rules,
    names,
    exampleLoadout,
  } as RulesetGuide;
}

const list = route(
  {
    name: "listRulesets",
    method: "get",
    path: "/v1/rulesets",
    summary: "The built-in rulesets",
    query: pageQuery,
    reply: pageSchema(rulesetGuideSchema),
  },
  ({ query }) => {
    const [after] = readCursor(query.cursor, z.tuple([z.string()])) ?? [];
    const all = builtInRulesets();
    const rest = all.slice(all.findIndex(({ rules }) => rules.id === after) + 1);
    return pageOf(rest, query.limit, guideTo, ({ rules }) => [rules.id]);
  },
);

const read = route(
  {
    name: "getRuleset",
    method: "get",
    path: "/v1/rulesets/{id}",
    summary: "Every table that a client needs to draw the game",
    reply: rulesetGuideSchema,
  },
  ({ params }) => guideTo(found(findRuleset(params.id), "ruleset")),
);

const heraldry = route(
  {
    name: "getHeraldry",
    method: "get",
    path: "/v1/heraldry",
    summary: "The catalogue of cosmetics",
    reply: heraldrySchema,
  },
  () => ({ cosmetics: [...COSMETICS], tinctures: TINCTURES, patterns: [...PATTERNS], charges: [...CHARGES] }),
);

export const catalogueRoutes: Route[] = [list, read, heraldry];
