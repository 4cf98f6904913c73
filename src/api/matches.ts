import { z } from "zod";
import { LEVELS } from "../rules/game/bot-levels.ts";
import type { Game } from "../rules/game/contract.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { bySeatSchema, seatSchema } from "../rules/game/seats.ts";
import { ORIGINS } from "../rules/referee/match.ts";
import { DEFAULT_OPTIONS, optionsSchema } from "../rules/referee/options.ts";
import { refereeViewSchema, resultSchema, seatViewSchema } from "../rules/referee/view.ts";
import { type BracketOf, bracketSchema, ladderPlaceSchema } from "./brackets.ts";
import { idSchema } from "./common.ts";
import {
  anyLoadoutSchema,
  type GameStateOf,
  gameIdSchema,
  gameStateSchema,
  type LoadoutInputOf,
  type LoadoutOf,
  loadoutField,
} from "./games.ts";
import { type Input, type Output, perGames } from "./per-games.ts";
import { cardSchema, regionField, regionSchema } from "./players.ts";

export const matchViewSchema = perGames((games) =>
  refereeViewSchema
    .extend({
      seats: bySeatSchema(
        seatViewSchema.extend({ player: cardSchema }).nullable().describe("Null while the seat is empty."),
      ),
      region: regionSchema.describe("The region that was requested for the match."),
      bracket: bracketSchema.nullable().describe("Null unless this is a ladder match."),
      ladder: ladderPlaceSchema.optional().describe("For a ladder match, unless it was paired under 0.1.0."),
      voidedAt: timeSchema.optional().describe("Set if the operator has voided it, so that it counts in no rating."),
      tournamentId: z.string().nullable(),
      bot: z
        .object({
          seat: seatSchema,
          level: z.enum(LEVELS),
          reads: z
            .array(z.object({ step: z.int(), expected: z.string(), tick: z.int().optional() }))
            .describe(
              "The predictions of your move that the bot acted on: all in closed steps, and the last five in live steps.",
            ),
        })
        .nullable(),
      loadout: anyLoadoutSchema(games).nullable().describe("The viewer's own loadout, once they have joined."),
      loadoutsFixed: z
        .boolean()
        .optional()
        .describe("Present, and true, if a key chose the loadouts. Join without one."),
      state: gameStateSchema(games)
        .nullable()
        .describe("The game state that the viewer may see. Null until the match starts."),
    })
    .meta({ id: "MatchView" }),
);

export const matchSummarySchema = perGames((games) =>
  matchViewSchema(games)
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
    .extend({ invited: z.boolean().describe("True if a seat is reserved for you and you have not joined yet.") })
    .meta({ id: "UnfinishedMatch" }),
);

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
    voided: z.boolean().optional().describe("True if the operator has voided it."),
  })
  .meta({ id: "PastMatch" });

const { escrow, stepSeconds, reserveSeconds, joinSeconds } = optionsSchema.shape;

export const matchOptionsBody = perGames((games) =>
  z.strictObject({
    game: gameIdSchema(games)
      .optional()
      .describe(`Defaults to the ruleset's game, or to ${games.defaultGame.id} if no ruleset is given.`),
    ruleset: idSchema.optional().describe("Defaults to the game's default ruleset."),
    escrow: escrow.default(DEFAULT_OPTIONS.escrow),
    stepSeconds: stepSeconds.default(DEFAULT_OPTIONS.stepSeconds),
    reserveSeconds: reserveSeconds.default(DEFAULT_OPTIONS.reserveSeconds),
    joinSeconds: joinSeconds
      .optional()
      .describe(
        `${joinSeconds.description} Defaults to ${DEFAULT_OPTIONS.joinSeconds}, or to stepSeconds if that is more.`,
      ),
  }),
);

const METADATA = { entries: 20, keyCharacters: 40, valueCharacters: 200 };

export const metadataSchema = z
  .record(z.string().min(1).max(METADATA.keyCharacters), z.string().max(METADATA.valueCharacters))
  .refine((entries) => Object.keys(entries).length <= METADATA.entries, `Give at most ${METADATA.entries} entries`)
  .describe("Your own labels for the match. They are in its webhook events, and not in its views.");

// Not a union, because a union's error would not say which field is wrong.
const opponentSchema = perGames((games) =>
  z
    .strictObject({
      player: idSchema.optional(),
      bot: z.enum(LEVELS).optional(),
      loadout: loadoutField(games).optional().describe("The bot's loadout. Defaults to yours, without gear."),
    })
    .refine(({ player, bot }) => (player === undefined) !== (bot === undefined), "Give either player or bot")
    .refine(({ bot, loadout }) => bot !== undefined || loadout === undefined, {
      path: ["loadout"],
      error: "Only a bot can be given a loadout",
    }),
);

export const createMatchBody = perGames((games) =>
  matchOptionsBody(games)
    .extend({
      loadout: loadoutField(games).optional().describe("Your loadout, if you call as a player."),
      players: z
        .array(idSchema)
        .length(2)
        .optional()
        .describe("If you call with an API key: the player ids for seats a and b."),
      loadouts: z
        .strictObject({ a: loadoutField(games), b: loadoutField(games) })
        .optional()
        .describe("If you call with an API key: loadouts that the players cannot replace, and need not own."),
      region: regionField,
      opponent: opponentSchema(games)
        .optional()
        .describe("A player or a bot. If left out, the first player to join takes seat b."),
      metadata: metadataSchema.optional(),
    })
    .meta({ example: { loadout: games.defaultGame.exampleLoadout, stepSeconds: 120 } }),
);

export const joinBody = perGames((games) =>
  z
    .strictObject({ loadout: loadoutField(games).optional(), region: regionField })
    .meta({ example: { loadout: games.defaultGame.exampleLoadout } }),
);

/** Checking `game` narrows `state` and `loadout`. */
export type MatchViewOf<G extends Game, Bracket = BracketOf<G>> = G extends Game
  ? Omit<Output<typeof matchViewSchema>, "game" | "loadout" | "state" | "bracket"> & {
      game: G["id"];
      loadout: LoadoutOf<G> | null;
      state: GameStateOf<G> | null;
      bracket: Bracket | null;
    }
  : never;
export type Metadata = z.infer<typeof metadataSchema>;
export type MatchView = MatchViewOf<Game>;
export type MatchSummary = Output<typeof matchSummarySchema>;
export type PastMatch = z.infer<typeof pastMatchSchema>;
export type MatchOptions = Output<typeof matchOptionsBody>;
export type MatchRequest = Output<typeof createMatchBody>;
export type CreateMatchOf<G extends Game> = Omit<
  Input<typeof createMatchBody>,
  "game" | "loadout" | "loadouts" | "opponent"
> & {
  game?: G["id"];
  loadout?: LoadoutInputOf<G>;
  loadouts?: { a: LoadoutInputOf<G>; b: LoadoutInputOf<G> };
  opponent?: Omit<Input<typeof opponentSchema>, "loadout"> & { loadout?: LoadoutInputOf<G> };
};
