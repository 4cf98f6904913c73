// Ladders and seasons, as the operator sets them and as anyone reads them.
import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { GEAR_MODES, LADDER_ID } from "../rules/ladder/brackets.ts";
import { LADDER_DEFAULTS } from "../rules/ladder/ladders.ts";
import { optionsSchema } from "../rules/referee/options.ts";
import { idSchema } from "./common.ts";
import { gameIdSchema } from "./games.ts";
import { type Input, type Output, perGames } from "./per-games.ts";

export const LADDER_LIMITS = {
  /** Closed ones count, since their standings are kept. Built-in ones do not. */
  ladders: 100,
  seasons: 500,
  nameCharacters: 60,
  /** The longest season, and how far ahead one can be scheduled. */
  days: 730,
  /** How long each part of the server may use its copy of the ladders. */
  cacheSeconds: 15,
} as const;

export const seasonSchema = z
  .object({
    number: z.int().describe("From 1."),
    ruleset: z.string(),
    startsAt: timeSchema.nullable().describe("Null for a built-in ladder's first season."),
    endsAt: timeSchema.nullable().describe("When the next season starts. Null until one is scheduled."),
  })
  .meta({ id: "Season" });

const gear = z.enum(GEAR_MODES).describe("`normalized` removes gear. `geared` has a bracket for each level of gear.");
const carryOver = z
  .number()
  .min(0)
  .max(1)
  .describe("The share of a rating's distance from 1500 that each new season keeps.");
const seasonDays = z
  .int()
  .min(1)
  .max(LADDER_LIMITS.days)
  .nullable()
  .describe("Starts a new season after this many days, again and again. Null leaves that to you.");
const minOpponentMatches = z
  .int()
  .min(0)
  .max(100)
  .describe("A win or draw raises no rating unless the opponent has moved in this many rated matches. 0 is off.");
const closed = z.boolean().describe("A closed ladder takes no tickets. Its matches go on, and its standings are kept.");

export const ladderSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    game: z.string(),
    ruleset: z.string().describe("That of the current season."),
    season: z.int().describe("The number of the current season."),
    seasonStartsAt: seasonSchema.shape.startsAt,
    seasonEndsAt: seasonSchema.shape.endsAt,
    brackets: z.array(z.string()).describe("Lowest first. Each has its own ratings."),
    gear,
    options: optionsSchema,
    carryOver,
    seasonDays,
    minOpponentMatches,
    closed,
  })
  .meta({ id: "Ladder" });

export const laddersQuery = z.object({
  closed: z.enum(["true", "false"]).default("false").describe("If true, closed ladders are listed too."),
});

const { escrow, stepSeconds, reserveSeconds, joinSeconds, evenDelay } = optionsSchema.shape;
const defaults = LADDER_DEFAULTS.options;

const changeable = {
  name: z.string().trim().min(1).max(LADDER_LIMITS.nameCharacters).optional(),
  escrow: escrow.optional(),
  stepSeconds: stepSeconds.optional(),
  reserveSeconds: reserveSeconds.optional(),
  joinSeconds: joinSeconds.optional().describe("It has no effect, since a ladder match starts at once."),
  evenDelay: evenDelay.describe(
    "Whether every seat gets the same delay. By default, true for a game played in real time.",
  ),
  carryOver: carryOver.optional(),
  seasonDays: seasonDays.optional(),
  minOpponentMatches: minOpponentMatches.optional(),
  closed: closed.optional(),
};

export const ladderBody = perGames((games) =>
  z
    .strictObject({
      id: z.string().regex(LADDER_ID, "Use up to 31 lower-case letters, digits and dashes"),
      ruleset: idSchema.describe("A built-in ruleset, or any key's custom one. It decides the game."),
      game: gameIdSchema(games).optional().describe("If given, it must be the ruleset's game."),
      gear: gear.default("normalized"),
      ...changeable,
    })
    .describe(
      `By default a step has ${defaults.stepSeconds} s, the reserve is ${defaults.reserveSeconds} s, and carryOver is ${LADDER_DEFAULTS.carryOver}.`,
    )
    .meta({ example: { id: "winter", name: "Winter cup", ruleset: games.defaultGame.rulesets[0].rules.id } }),
);

export const ladderChangeBody = z.strictObject(changeable).meta({ example: { stepSeconds: 45 } });

export const seasonBody = z
  .strictObject({
    ruleset: idSchema.optional().describe("A ruleset of the ladder's game. By default, the current season's."),
    startsAt: z.iso.datetime({ offset: true }).optional().describe("By default, now."),
  })
  .meta({ example: {} });

export type LadderView = z.infer<typeof ladderSchema>;
export type SeasonView = z.infer<typeof seasonSchema>;
export type LadderRequest = Output<typeof ladderBody>;
export type NewLadder = Input<typeof ladderBody>;
export type LadderChange = z.infer<typeof ladderChangeBody>;
export type SeasonRequest = z.infer<typeof seasonBody>;
