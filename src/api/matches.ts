import { z } from "zod";
import { LEVELS } from "../rules/game/bot-levels.ts";
import type { Game } from "../rules/game/contract.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { anySeatSchema, type ByAnySeat, byAnySeatSchema, type TwoSeats } from "../rules/game/seats.ts";
import { ORIGINS } from "../rules/referee/match.ts";
import { DEFAULT_OPTIONS, optionsSchema } from "../rules/referee/options.ts";
import { refereeViewSchema, resultSchema, seatViewSchema, teamsField } from "../rules/referee/view.ts";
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

const delaySchema = z
  .object({
    roundTripMs: z.int().nullable().describe("The shortest that the server has measured. Null until it has one."),
    heldMs: z.int().describe("How long the server holds back each of this seat's inputs."),
  })
  .meta({ id: "Delay" });

export const matchViewSchema = perGames((games) =>
  refereeViewSchema
    .extend({
      seats: byAnySeatSchema(
        seatViewSchema.extend({ player: cardSchema }).nullable().describe("Null while the seat is empty."),
      ),
      region: regionSchema.describe("The region that was requested for the match."),
      bracket: bracketSchema.nullable().describe("Null unless this is a ladder match."),
      ladder: ladderPlaceSchema.optional().describe("For a ladder match, unless it was paired under 0.1.0."),
      voidedAt: timeSchema.optional().describe("Set if the operator has voided it, so that it counts in no rating."),
      host: anySeatSchema
        .optional()
        .describe("With teams, until the match starts: the seat of the player who made it, who can seat bots."),
      tournamentId: z.string().nullable(),
      delaySeconds: z
        .int()
        .optional()
        .describe("Present if this spectator's view, including its `now`, shows the match as it was this long ago."),
      bot: z
        .object({
          seat: anySeatSchema,
          level: z.enum(LEVELS),
          reads: z
            .array(z.object({ step: z.int(), expected: z.string(), tick: z.int().optional() }))
            .describe(
              "The predictions of your move that the bot acted on: all in closed steps, and the last five in live steps.",
            ),
        })
        .nullable()
        .describe("With several bots, the first."),
      delays: byAnySeatSchema(delaySchema)
        .partial()
        .optional()
        .describe("With `evenDelay`, until the match is over: each player's delay."),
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
      teams: true,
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
    seat: anySeatSchema,
    opponent: cardSchema,
    teams: teamsField,
    players: byAnySeatSchema(cardSchema)
      .optional()
      .describe("Present with teams, when `opponent` is only the first opponent."),
    result: resultSchema,
    voided: z.boolean().optional().describe("True if the operator has voided it."),
  })
  .meta({ id: "PastMatch" });

const { escrow, stepSeconds, reserveSeconds, joinSeconds, evenDelay } = optionsSchema.shape;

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
    evenDelay,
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
      seat: anySeatSchema
        .optional()
        .describe("Your seat, if you call as a player and the ruleset has teams. By default a."),
      players: z
        .array(idSchema)
        .min(2)
        .max(4)
        .optional()
        .describe("If you call with an API key: a player id for each seat, in order."),
      loadouts: z
        .strictObject(byAnySeatSchema(loadoutField(games)).shape)
        .optional()
        .describe("If you call with an API key: loadouts that the players cannot replace, and need not own."),
      region: regionField,
      opponent: opponentSchema(games)
        .optional()
        .describe(
          "A player, for the first seat against you, or a bot, for every other seat. Those who join take any that are left.",
        ),
      metadata: metadataSchema.optional(),
    })
    .meta({ example: { loadout: games.defaultGame.exampleLoadout, stepSeconds: 120 } }),
);

export const rematchBody = perGames((games) =>
  z
    .strictObject({ loadout: loadoutField(games).optional(), region: regionField })
    .meta({ example: { loadout: games.defaultGame.exampleLoadout } }),
);

export const joinBody = perGames((games) =>
  rematchBody(games)
    .extend({
      seat: anySeatSchema.optional().describe("By default, the first that is free. A seat kept for you overrides it."),
    })
    .meta({ example: { loadout: games.defaultGame.exampleLoadout } }),
);

export const botSeatBody = z.strictObject({ level: z.enum(LEVELS) }).meta({ example: { level: "novice" } });

type CommonView = Omit<Output<typeof matchViewSchema>, "game" | "loadout" | "state" | "bracket">;

/** Checking `game` narrows `state` and `loadout`. */
export type MatchViewOf<G extends Game, Bracket = BracketOf<G>> = ViewOf<G, Bracket, TwoSeats<CommonView>>;
/** The same with all four seats. Any `MatchViewOf` can be assigned to it. */
export type TeamMatchViewOf<G extends Game, Bracket = BracketOf<G>> = ViewOf<G, Bracket, CommonView>;
type ViewOf<G extends Game, Bracket, Common> = G extends Game
  ? Common & {
      game: G["id"];
      loadout: LoadoutOf<G> | null;
      state: GameStateOf<G> | null;
      bracket: Bracket | null;
    }
  : never;
export type Metadata = z.infer<typeof metadataSchema>;
export type MatchView = TeamMatchViewOf<Game>;
export type TeamMatchSummary = Output<typeof matchSummarySchema>;
export type MatchSummary = TwoSeats<TeamMatchSummary>;
export type TeamPastMatch = z.infer<typeof pastMatchSchema>;
export type PastMatch = TwoSeats<TeamPastMatch>;
export type MatchOptions = Output<typeof matchOptionsBody>;
export type MatchRequest = Output<typeof createMatchBody>;
export type CreateMatchOf<G extends Game> = Omit<
  Input<typeof createMatchBody>,
  "game" | "loadout" | "loadouts" | "opponent"
> & {
  game?: G["id"];
  loadout?: LoadoutInputOf<G>;
  loadouts?: ByAnySeat<LoadoutInputOf<G>>;
  opponent?: Omit<Input<typeof opponentSchema>, "loadout"> & { loadout?: LoadoutInputOf<G> };
};
