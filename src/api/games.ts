import { z } from "zod";
import { LEVELS } from "../rules/game/bot-levels.ts";
import type { Game, GuideField } from "../rules/game/contract.ts";
import { titleCase } from "../rules/game/display-names.ts";
import { anySeatSchema, type Teams } from "../rules/game/seats.ts";
import { idSchema, labelSchema, type Page, pageSchema } from "./common.ts";
import { type Output, type PerGames, perGames } from "./per-games.ts";

// Each of these types maps a union of games to the union of their loadouts or states.
export type LoadoutOf<G extends Game> = G["exampleLoadout"];
export type GameStateOf<G extends Game> = ReturnType<G["view"]>;
/** A loadout as a client sends it: fields with a default may be left out. */
export type LoadoutInputOf<G extends Game> = z.input<G["loadoutSchema"]>;

/** The OpenAPI document refers to a schema by its id, so one without an id is named after its game. */
function withSchemaId(game: Game, schema: z.ZodType, suffix: string): z.ZodType {
  return schema.meta()?.id ? schema : schema.meta({ id: titleCase(game.id).replace(/\W/g, "") + suffix });
}

const loadoutSchemas = perGames(({ current }) =>
  current.map((game) => withSchemaId(game, game.loadoutSchema, "Loadout")),
);

const stateSchemas = perGames(({ current }) => current.map((game) => withSchemaId(game, game.viewSchema, "State")));

/** Every game's loadout and state, each with an id. */
export const namedGameSchemas: PerGames<z.ZodType[]> = (games) => [...loadoutSchemas(games), ...stateSchemas(games)];

/** Marks a union with the id of each game's option, so that the OpenAPI document can split its parent by `game`. */
export const BY_GAME = "x-by-game";

function unionByGame(schemasOf: PerGames<z.ZodType[]>): PerGames<z.ZodType> {
  return perGames((games) => {
    const schemas = schemasOf(games);
    const ids = games.current.map(({ id }, index) => [id, schemas[index]?.meta()?.id]);
    return z.union(schemas).meta({ [BY_GAME]: Object.fromEntries(ids) });
  });
}

export const gameIdSchema = perGames(({ current }) => z.enum(current.map(({ id }) => id)));

export const anyLoadoutSchema: PerGames<z.ZodType> = unionByGame(loadoutSchemas);

export const gameStateSchema: PerGames<z.ZodType> = unionByGame(stateSchemas);

/** Accepts any value. The game's own schema checks it later, so that an error can name the exact field. */
export const loadoutField = perGames((games) =>
  z.unknown().meta({
    anyOf: loadoutSchemas(games).map((schema) => ({ $ref: `#/components/schemas/${schema.meta()?.id}` })),
  }),
);

const guideSchema = perGames((games) =>
  z.object({
    game: gameIdSchema(games),
    description: z.string(),
    default: z.boolean().describe("Whether this is the default ruleset of its game."),
    base: z.string().nullable().describe("For a custom ruleset, the ruleset that it is based on."),
    bots: z.array(z.enum(LEVELS)).describe("The bot levels that its game has."),
    names: z.record(z.string(), z.string()).describe("A display name for each id."),
    exampleLoadout: anyLoadoutSchema(games),
  } satisfies Record<GuideField, z.ZodType>),
);

/** A ruleset's numbers, with what a client needs to show them. Checking `game` narrows the rest. */
export type RulesetGuideOf<G extends Game> = G extends Game
  ? Omit<Output<typeof guideSchema>, "game" | "exampleLoadout"> & {
      game: G["id"];
      exampleLoadout: LoadoutOf<G>;
    } & G["rulesets"][number]["rules"]
  : never;

export const rulesetGuideSchema = perGames((games) => {
  const guides = games.current.map(({ id, rulesetSchema }, index) => {
    const guide = { ...guideSchema(games).shape, game: z.literal(id), exampleLoadout: loadoutSchemas(games)[index] };
    return "shape" in rulesetSchema
      ? z.object({ ...(rulesetSchema.shape as z.ZodRawShape), ...guide })
      : z.looseObject({ id: z.string(), ...guide });
  });
  return z.union(guides).meta({ id: "Ruleset" }) as z.ZodType as z.ZodType<RulesetGuideOf<Game>>;
});

const gameSummarySchema = z
  .object({
    id: z.string(),
    version: z.int().describe("The version that new matches use."),
    recommendedRuleset: z.string().describe("The fairest of its built-in rulesets. It need not be the default."),
    ladderBrackets: z
      .array(z.string())
      .describe("The brackets of `normalized` and `geared`, if those are this game's. `GET /v1/ladders` has them all."),
  })
  .meta({ id: "GameSummary" });

export type GameSummary = z.infer<typeof gameSummarySchema>;
export type RulesetPageOf<G extends Game> = Page<RulesetGuideOf<G>> & {
  games: GameSummary[];
  teams: Record<string, Teams>;
};

// The games and teams are listed beside the rulesets, because `tiltyard balance` 0.1 refuses unknown fields inside a ruleset.
export const rulesetPageSchema: PerGames<z.ZodType<RulesetPageOf<Game>>> = perGames((games) =>
  pageSchema(rulesetGuideSchema(games)).extend({
    games: z.array(gameSummarySchema).describe("Every hosted game, on every page. The first is the default."),
    teams: z
      .record(z.string(), z.array(z.array(anySeatSchema)))
      .describe("By id, the teams of each ruleset on this page that has more than two seats."),
  }),
);

export const rulesetBody = perGames(({ defaultGame }) =>
  z
    .strictObject({
      base: idSchema.describe("The ruleset to start from."),
      changes: z.record(z.string(), z.unknown()).describe("The parts to replace, in the shape of the ruleset."),
      description: labelSchema(200).optional(),
    })
    .meta({ example: { base: defaultGame.rulesets[0].rules.id, changes: {}, description: "House rules." } }),
);

export type RulesetRequest = Output<typeof rulesetBody>;
