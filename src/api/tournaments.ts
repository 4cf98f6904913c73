import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { bySeatSchema } from "../rules/game/seats.ts";
import { optionsSchema } from "../rules/referee/options.ts";
import {
  DECISIONS,
  ENTRANT_STATUSES,
  PAIRING_STATUSES,
  SIDES,
  TOURNAMENT_STATUSES,
} from "../rules/tournament/tournament.ts";
import { idSchema, labelSchema, pageQuery } from "./common.ts";
import { anyLoadoutSchema, type LoadoutInputOf, type LoadoutOf, loadoutField } from "./games.ts";
import { type Input, perGames } from "./per-games.ts";
import { cardSchema } from "./players.ts";
import { settingsSchema } from "./tournament-options.ts";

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

export const checkInBody = z
  .strictObject({
    player: idSchema.optional().describe("Required with an API key. A player can check in only themselves."),
    checkedIn: z.boolean().default(true).describe("False takes a check-in back."),
  })
  .meta({ example: {} });

export const tournamentListQuery = pageQuery.extend({
  listed: z.enum(["true", "false"]).optional().describe("With `true`: every organizer's listed tournaments."),
  status: z.enum(TOURNAMENT_STATUSES).optional().describe("Only with `listed=true`."),
});

export const previewQuery = z.object({
  checkedIn: z.enum(["true", "false"]).optional().describe("With `true`: only those who have checked in so far."),
});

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
  .object({
    player: cardSchema,
    seed: z.int().nullable(),
    status: z.enum(ENTRANT_STATUSES).describe("`waiting` is the waiting list, in the order of the entrants."),
    checkedIn: z.boolean().optional().describe("Present if the tournament has check-in."),
    ref,
  })
  .meta({ id: "Entrant" });

export const ownEntrySchema = perGames((games) =>
  entrantSchema
    .omit({ ref: true })
    .extend({ loadout: anyLoadoutSchema(games).describe("What you play with if you join a match without a loadout.") })
    .meta({ id: "OwnEntry" }),
);

export const linkSchema = z
  .object({ link: z.string().describe("Signs the player in. It works once."), expiresAt: timeSchema })
  .meta({ id: "SignInLink" });

export const pairingSchema = z
  .object({
    id: z.string(),
    side: z.enum(SIDES),
    round: z.int().describe("From 1, within its side."),
    group: z.int().optional().describe("From 1. Present if the side is `group`."),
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
    group: z
      .object({ number: z.int(), rank: z.int(), wins: z.int(), losses: z.int(), draws: z.int(), points: z.number() })
      .optional()
      .describe("With the format `groups`, after the start: the player's group, and their rank and results in it."),
    ref,
  })
  .meta({ id: "Standing" });

export const tournamentSchema = z
  .object({
    id: z.string(),
    ...settingsSchema.shape,
    rounds: z.int().nullable(),
    rulesVersion: z.int().describe("The version of the rules of pairing and ranking, which is fixed at its creation."),
    game: z.string(),
    ruleset: z.string(),
    options: optionsSchema,
    status: z.enum(TOURNAMENT_STATUSES),
    version: z.int(),
    createdAt: timeSchema,
    startsAt: timeSchema.nullable(),
    checkInOpensAt: timeSchema.nullable().describe("Null if the tournament has no check-in."),
    entrants: z.array(entrantSchema).describe("Loadouts are never shown here."),
    pairings: z.array(pairingSchema),
    standings: z.array(standingSchema).describe("In rank order."),
  })
  .meta({ id: "Tournament" });

export const tournamentSummarySchema = tournamentSchema
  .pick({
    ...{ id: true, name: true, format: true, createdAt: true, status: true, listed: true, description: true },
    ...{ game: true, ruleset: true, entry: true, startsAt: true, checkInOpensAt: true, maxEntrants: true },
  })
  .extend({ entrantCount: z.int().describe("Without those on the waiting list.") })
  .meta({ id: "TournamentSummary" });

export const ownTournamentSchema = tournamentSchema
  .pick({ id: true, name: true, status: true })
  .meta({ id: "OwnTournament" });

export const previewSchema = tournamentSchema
  .pick({ rounds: true, entrants: true, pairings: true })
  .meta({ id: "TournamentPreview" });

export type EntrantRequestOf<G extends Game> = Omit<Input<typeof entrantBody>, "loadout"> & {
  loadout?: LoadoutInputOf<G>;
};
export type EntrantView = z.infer<typeof entrantSchema>;
export type OwnEntryOf<G extends Game> = Omit<EntrantView, "ref"> & { loadout: LoadoutOf<G> };
export type OwnTournament = z.infer<typeof ownTournamentSchema>;
export type TournamentPreview = z.infer<typeof previewSchema>;
export type SignInLink = z.infer<typeof linkSchema>;
export type PairingView = z.infer<typeof pairingSchema>;
export type StandingView = z.infer<typeof standingSchema>;
export type TournamentView = z.infer<typeof tournamentSchema>;
export type TournamentSummary = z.infer<typeof tournamentSummarySchema>;
