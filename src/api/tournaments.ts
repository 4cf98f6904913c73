import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { bySeatSchema } from "../rules/game/seats.ts";
import { optionsSchema } from "../rules/referee/options.ts";
import {
  DECISIONS,
  DRAW_RULES,
  ENTRANT_STATUSES,
  FORMATS,
  PAIRING_STATUSES,
  SIDES,
  TOURNAMENT_STATUSES,
} from "../rules/tournament/tournament.ts";
import { idSchema, labelSchema } from "./common.ts";
import { type LoadoutInputOf, loadoutField } from "./games.ts";
import { matchOptionsBody } from "./matches.ts";
import { type Input, perGames } from "./per-games.ts";
import { cardSchema } from "./players.ts";

const settingsSchema = z.object({
  name: labelSchema(80),
  format: z.enum(FORMATS),
  bestOf: z
    .int()
    .min(1)
    .max(9)
    .refine((legs) => legs % 2 === 1, "Must be odd"),
  seeding: z
    .enum(["manual", "rating"])
    .describe("How entrants without a seed are ordered: by order of entry (`manual`) or by rating."),
  onDraw: z.enum(DRAW_RULES).describe("How a tied elimination pairing is decided."),
  gear: z.enum(["geared", "normalized"]).describe("With `normalized`, earned gear is removed from every loadout."),
  loadouts: z
    .enum(["locked", "per-match", "fixed"])
    .describe(
      "With `locked`, players must use the loadout that they entered with. With `fixed`, the organizer chooses it.",
    ),
  entry: z.enum(["open", "invited"]).describe("Whether players may enter themselves."),
});

const { bestOf, seeding, onDraw, gear, loadouts, entry } = settingsSchema.shape;

export const tournamentBody = perGames((games) =>
  matchOptionsBody(games)
    .extend({
      ...settingsSchema.shape,
      bestOf: bestOf.default(1),
      rounds: z
        .int()
        .min(1)
        .max(20)
        .optional()
        .describe("Swiss only. Defaults to log₂ of the number of entrants, rounded up."),
      seeding: seeding.default("manual"),
      onDraw: onDraw.default("replay"),
      gear: gear.default("geared"),
      loadouts: loadouts.default("locked"),
      entry: entry.default("open"),
      startsAt: z.iso
        .datetime({ offset: true })
        .optional()
        .describe("When the tournament starts automatically. It is cancelled if it then has fewer than two entrants."),
    })
    .refine((body) => body.rounds === undefined || body.format === "swiss", {
      path: ["rounds"],
      error: "Only a Swiss has rounds to choose",
    })
    .meta({ example: { name: "Spring Tilt", format: "swiss", bestOf: 3, gear: "normalized", joinSeconds: 600 } }),
);

export const entrantBody = perGames((games) =>
  z
    .strictObject({
      player: idSchema.optional().describe("Required with an API key. A player can enter only themselves."),
      loadout: loadoutField(games).optional().describe("Defaults to the game's `exampleLoadout`, without gear."),
      seed: z.int().min(1).max(1_000_000).optional().describe("1 is the top seed. Only the organizer may set it."),
      ref: labelSchema(100).optional().describe("The organizer's private label."),
    })
    .meta({
      example: { player: "a1".repeat(16), loadout: games.defaultGame.exampleLoadout, seed: 1, ref: "member-17" },
    }),
);

export const rulingBody = z
  .strictObject({
    winner: idSchema
      .nullable()
      .describe("The id of one of the pairing's players, or null for a draw if the format allows draws."),
  })
  .meta({ example: { winner: "a1".repeat(16) } });

export const deadlineBody = z
  .strictObject({
    seconds: z
      .int()
      .min(1)
      .max(604_800)
      .describe("Sets the deadline to this many seconds from now, unless it is already later."),
  })
  .meta({ example: { seconds: 600 } });

export const linkBody = z
  .strictObject({ code: z.string().max(600).describe("The whole link, or the part after its `#`.") })
  .meta({ example: { code: "tyl_…" } });

const ref = z.string().optional().describe("The organizer's private label. Only the organizer sees it.");

export const entrantSchema = z
  .object({ player: cardSchema, seed: z.int().nullable(), status: z.enum(ENTRANT_STATUSES), ref })
  .meta({ id: "Entrant" });

export const linkSchema = z
  .object({ link: z.string().describe("Signs the player in. It works once."), expiresAt: timeSchema })
  .meta({ id: "SignInLink" });

export const pairingSchema = z
  .object({
    id: z.string(),
    side: z.enum(SIDES),
    round: z.int().describe("From 1, within its side."),
    a: z.string().nullable().describe("A player id, or null while unknown."),
    b: z.string().nullable().describe("A player id, or null while unknown and in a bye."),
    status: z.enum(PAIRING_STATUSES),
    matchIds: z.array(z.string()).describe("In order of play. A match is listed once it can be joined."),
    score: bySeatSchema(z.int()).describe("Matches won."),
    winner: z.string().nullable(),
    decision: z.enum(DECISIONS).nullable(),
    winnerTo: z.string().nullable().describe("The pairing that the winner goes on to."),
    loserTo: z.string().nullable(),
  })
  .meta({ id: "Pairing" });

export const standingSchema = z
  .object({
    rank: z.int(),
    player: cardSchema,
    wins: z.int().describe("Wins, losses and draws count pairings, not matches."),
    losses: z.int(),
    draws: z.int(),
    points: z.number(),
    buchholz: z.number().nullable(),
    ref,
  })
  .meta({ id: "Standing" });

export const tournamentSchema = z
  .object({
    id: z.string(),
    ...settingsSchema.shape,
    rounds: z.int().nullable(),
    game: z.string(),
    ruleset: z.string(),
    options: optionsSchema,
    status: z.enum(TOURNAMENT_STATUSES),
    version: z.int(),
    createdAt: timeSchema,
    startsAt: timeSchema.nullable(),
    entrants: z.array(entrantSchema).describe("Loadouts are never shown here."),
    pairings: z.array(pairingSchema),
    standings: z.array(standingSchema).describe("In rank order."),
  })
  .meta({ id: "Tournament" });

export const tournamentSummarySchema = tournamentSchema
  .pick({ id: true, name: true, format: true, createdAt: true })
  .meta({ id: "TournamentSummary" });

export type TournamentSettings = z.infer<typeof settingsSchema>;
export type TournamentRequestOf<G extends Game> = Omit<Input<typeof tournamentBody>, "game"> & { game?: G["id"] };
export type EntrantRequestOf<G extends Game> = Omit<Input<typeof entrantBody>, "loadout"> & {
  loadout?: LoadoutInputOf<G>;
};
export type EntrantView = z.infer<typeof entrantSchema>;
export type SignInLink = z.infer<typeof linkSchema>;
export type PairingView = z.infer<typeof pairingSchema>;
export type StandingView = z.infer<typeof standingSchema>;
export type TournamentView = z.infer<typeof tournamentSchema>;
export type TournamentSummary = z.infer<typeof tournamentSummarySchema>;
