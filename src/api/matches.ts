import { z } from "zod";
import { LEVELS } from "../rules/game/bot-levels.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { bySeatSchema, seatSchema } from "../rules/game/seats.ts";
import { GAMES, type GameId } from "../rules/games/index.ts";
import { BRACKETS } from "../rules/ladder/brackets.ts";
import { ORIGINS } from "../rules/referee/match.ts";
import { DEFAULT_OPTIONS, optionsSchema } from "../rules/referee/options.ts";
import { refereeViewSchema, resultSchema, seatViewSchema } from "../rules/referee/view.ts";
import { idSchema } from "./common.ts";
import {
  anyLoadoutSchema,
  type GameState,
  gameIdSchema,
  gameStateSchema,
  type Loadout,
  loadoutField,
} from "./games.ts";
import { cardSchema, regionField, regionSchema } from "./players.ts";

export const matchViewSchema = refereeViewSchema
  .extend({
    seats: bySeatSchema(seatViewSchema.extend({ player: cardSchema }).nullable().describe("Null while empty.")),
    region: regionSchema.describe("Where the match was asked to be held."),
    bracket: z.enum(BRACKETS).nullable().describe("For a ladder match."),
    tournamentId: z.string().nullable(),
    bot: z
      .object({
        seat: seatSchema,
        level: z.enum(LEVELS),
        reads: z
          .array(z.object({ step: z.int(), expected: z.string(), tick: z.int().optional() }))
          .describe("When it acted on a read, and the move that it expected: closed steps, and its last five inputs."),
      })
      .nullable(),
    loadout: anyLoadoutSchema.nullable().describe("The viewer's own, once joined."),
    state: gameStateSchema.nullable().describe("The game's own; null until the match starts."),
  })
  .meta({ id: "MatchView" });

export const matchSummarySchema = matchViewSchema
  .pick({
    id: true,
    game: true,
    ruleset: true,
    status: true,
    version: true,
    you: true,
    seats: true,
    step: true,
    tournamentId: true,
    joinBy: true,
  })
  .extend({ invited: z.boolean().describe("A seat is kept for you, and you have not joined.") })
  .meta({ id: "UnfinishedMatch" });

export const pastMatchSchema = z
  .object({
    id: z.string(),
    game: z.string(),
    ruleset: z.string(),
    origin: z.enum(ORIGINS),
    rated: z.boolean(),
    endedAt: timeSchema,
    seat: seatSchema,
    opponent: cardSchema,
    result: resultSchema,
  })
  .meta({ id: "PastMatch" });

const { escrow, stepSeconds, reserveSeconds, joinSeconds } = optionsSchema.shape;

export const matchOptionsBody = z.strictObject({
  game: gameIdSchema.optional().describe(`By default the ruleset's, or else ${GAMES[0].id}.`),
  ruleset: idSchema.optional().describe("By default the game's own."),
  escrow: escrow.default(DEFAULT_OPTIONS.escrow),
  stepSeconds: stepSeconds.default(DEFAULT_OPTIONS.stepSeconds),
  reserveSeconds: reserveSeconds.default(DEFAULT_OPTIONS.reserveSeconds),
  joinSeconds: joinSeconds.default(DEFAULT_OPTIONS.joinSeconds),
});

const loadout = GAMES[0].exampleLoadout;

// Not a union, whose refusal would not say which field is wrong.
const opponentSchema = z
  .strictObject({
    player: idSchema.optional(),
    bot: z.enum(LEVELS).optional(),
    loadout: loadoutField.optional().describe("A bot's. By default it is yours, without any gear."),
  })
  .refine(({ player, bot }) => (player === undefined) !== (bot === undefined), "Give either player or bot")
  .refine(({ bot, loadout }) => bot !== undefined || loadout === undefined, {
    path: ["loadout"],
    error: "Only a bot can be given a loadout",
  });

export const createMatchBody = matchOptionsBody
  .extend({
    loadout: loadoutField.optional().describe("A player's own."),
    players: z.array(idSchema).length(2).optional().describe("For a key: who sits at a and at b."),
    region: regionField,
    opponent: opponentSchema.optional().describe("A player, or a bot. Without one, the first to join takes seat b."),
  })
  .meta({ example: { loadout, stepSeconds: 120 } });

export const joinBody = z
  .strictObject({ loadout: loadoutField.optional(), region: regionField })
  .meta({ example: { loadout } });

/** Its `game` tells the type of its `state` and `loadout`. */
export type MatchView<Id extends GameId = GameId> = Id extends GameId
  ? Omit<z.infer<typeof matchViewSchema>, "game" | "loadout" | "state"> & {
      game: Id;
      loadout: Loadout<Id> | null;
      state: GameState<Id> | null;
    }
  : never;
export type MatchSummary = z.infer<typeof matchSummarySchema>;
export type PastMatch = z.infer<typeof pastMatchSchema>;
export type MatchOptions = z.infer<typeof matchOptionsBody>;
export type CreateMatch = z.input<typeof createMatchBody>;
