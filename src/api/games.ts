import { z } from "zod";
import { LEVELS } from "../rules/game/bot-levels.ts";
import type { Game, GuideField } from "../rules/game/contract.ts";
import { GAMES, type GameId } from "../rules/games/index.ts";
import { idSchema, labelSchema } from "./common.ts";

type Hosted<Id> = Extract<(typeof GAMES)[number], { id: Id }>;
export type Loadout<Id extends GameId = GameId> = Hosted<Id>["exampleLoadout"];
export type GameState<Id extends GameId = GameId> = ReturnType<Hosted<Id>["view"]>;
/** As a caller writes it, with what has a default left out. */
export type LoadoutInput<Id extends GameId = GameId> = z.input<Hosted<Id>["loadoutSchema"]>;

function ofAnyGame<T>(pick: (game: Game) => z.ZodType): z.ZodType<T> {
  return z.union(GAMES.map((game: Game) => pick(game))) as z.ZodType<T>;
}

export const gameIdSchema = z.enum(GAMES.map(({ id }) => id));
export const anyLoadoutSchema: z.ZodType<Loadout> = ofAnyGame((game) => game.loadoutSchema);
export const gameStateSchema: z.ZodType<GameState> = ofAnyGame((game) => game.viewSchema);

/** Only the match knows its game, so that game's schema checks a loadout later, and names the exact field. */
export const loadoutField = z.unknown().meta({
  anyOf: GAMES.map((game) => ({ $ref: `#/components/schemas/${game.loadoutSchema.meta()?.id}` })),
}) as z.ZodType<unknown, LoadoutInput>;

const guideSchema = z.object({
  game: gameIdSchema,
  description: z.string(),
  default: z.boolean().describe("Whether matches of its game use it unless told otherwise."),
  base: z.string().nullable().describe("For a custom ruleset, the one that it was made from."),
  bots: z.array(z.enum(LEVELS)).describe("The levels that its game has."),
  names: z.record(z.string(), z.string()).describe("How to print each id."),
  exampleLoadout: anyLoadoutSchema,
} satisfies Record<GuideField, z.ZodType>);

/** A ruleset's numbers, and how to show them. Its `game` tells which game's they are. */
export type RulesetGuide<Id extends GameId = GameId> = Id extends GameId
  ? Omit<z.infer<typeof guideSchema>, "game" | "exampleLoadout"> & {
      game: Id;
      exampleLoadout: Loadout<Id>;
    } & Hosted<Id>["rulesets"][number]["rules"]
  : never;

export const rulesetGuideSchema = z
  .union(
    GAMES.map((game: Game) =>
      z.object({ ...(game.rulesetSchema as unknown as z.ZodObject).shape, ...guideSchema.shape }),
    ),
  )
  .meta({ id: "Ruleset" }) as unknown as z.ZodType<RulesetGuide>;

export const rulesetBody = z
  .strictObject({
    base: idSchema.describe("The ruleset to start from."),
    changes: z.record(z.string(), z.unknown()).describe("The parts to replace, in the shape of the ruleset."),
    description: labelSchema(200).optional(),
  })
  .meta({ example: { base: "classic", changes: { passes: 3, archetypes: { charger: { momentum: 75 } } } } });

export type RulesetRequest = z.infer<typeof rulesetBody>;
