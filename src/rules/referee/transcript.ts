import { z } from "zod";
import { hashSchema, iso, orNull, timeSchema } from "../game/schemas.ts";
import { ALL_SEATS, anySeatSchema, byAnySeatSchema, mapSeats, type TwoSeats } from "../game/seats.ts";
import { diceCommitmentOf } from "./commitment.ts";
import { DICE_LIMITS } from "./dice.ts";
import { MAX_ENTRIES } from "./limits.ts";
import {
  CLOCK_CALLS,
  type Entry,
  type Match,
  ORIGINS,
  outcomeOf,
  type SeatMove,
  type SeatState,
  type StepRecord,
} from "./match.ts";
import { optionsSchema } from "./options.ts";
import { resultSchema, teamsField } from "./view.ts";

export const TRANSCRIPT_FORMAT = 1;

const text = z.string().max(200);
const salt = z.string().regex(/^[0-9a-fA-F]{32,128}$/);

const seatRecord = z.object({
  player: z.object({ id: text }).describe("Names are left out, so that a deleted account leaves no trace here."),
  loadoutCommitment: hashSchema.nullable(),
  loadout: z.unknown().optional().describe("Left out, with its salt, if the match never started."),
  salt: salt.optional(),
});

const moveRecord = z.object({
  move: text,
  salt: salt.optional(),
  commitment: hashSchema.optional(),
  silent: z.literal(true).optional().describe("The seat ran out of time, so this is the step's default move."),
});

const stepRecord = z.object({
  number: z.int(),
  name: text,
  sealed: z.boolean(),
  moves: byAnySeatSchema(moveRecord).partial(),
});

const timelineEntrySchema = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("join"), at: timeSchema, seat: anySeatSchema }),
    z.object({
      type: z.literal("commitment"),
      at: timeSchema,
      seat: anySeatSchema,
      step: z.int(),
      commitment: hashSchema,
      escrow: z.boolean(),
    }),
    z.object({ type: z.literal("move"), at: timeSchema, seat: anySeatSchema, step: z.int() }),
    z.object({
      type: z.literal("input"),
      at: timeSchema,
      seat: anySeatSchema,
      step: z.int(),
      seq: z.int(),
      move: text,
    }),
    z.object({ type: z.literal("ruling"), at: timeSchema, winner: anySeatSchema.nullable() }),
    z.object({ type: z.literal("grace"), at: timeSchema, seconds: z.int().min(1) }),
    z.object({ type: z.literal("abort"), at: timeSchema, reason: text }),
    z.object({ type: z.literal("resign"), at: timeSchema, seat: anySeatSchema }),
    z.object({
      type: z.literal("clock"),
      at: timeSchema,
      call: z.enum(CLOCK_CALLS),
      seats: z.array(anySeatSchema).max(ALL_SEATS.length),
    }),
  ])
  .meta({ id: "Moment" });

const diceRecord = z
  .object({
    commitment: hashSchema.describe("As shown in every view of the match."),
    secret: hashSchema,
    draws: z
      .array(z.object({ step: z.int(), sides: z.int(), value: z.int().describe("From 0 to `sides` - 1.") }))
      .max(DICE_LIMITS.drawsPerMatch + DICE_LIMITS.drawsPerMove),
  })
  .meta({ id: "Dice" });

export const signatureSchema = z.object({
  algorithm: z.literal("Ed25519"),
  keyId: text,
  publicKey: hashSchema,
  value: z.string().regex(/^[0-9a-f]{128}$/),
});

export const transcriptSchema = z
  .object({
    format: z.literal(TRANSCRIPT_FORMAT),
    id: text,
    game: text,
    gameVersion: z.int().min(2).optional().describe("Left out for version 1."),
    refereeVersion: z
      .int()
      .min(2)
      .optional()
      .describe("The version of the referee's fixed times and limits. Left out for version 1."),
    ruleset: z.looseObject({ id: text }).describe("The complete ruleset."),
    options: optionsSchema,
    origin: z.enum(ORIGINS),
    rated: z.boolean(),
    createdAt: timeSchema,
    endedAt: timeSchema,
    seats: byAnySeatSchema(seatRecord.nullable()),
    teams: teamsField,
    dice: diceRecord.optional().describe("Present if the ruleset uses dice."),
    steps: z.array(stepRecord).max(MAX_ENTRIES).describe("Closed steps only: a move in any other stays secret."),
    timeline: z
      .array(timelineEntrySchema)
      .max(MAX_ENTRIES)
      .describe("Every accepted action and clock event, in order, with its time."),
    result: orNull(resultSchema),
    abortReason: text.nullable(),
    signature: signatureSchema,
  })
  .meta({ id: "Transcript" });

export type TeamTranscript = z.infer<typeof transcriptSchema>;
export type Transcript = TwoSeats<TeamTranscript>;
export type UnsignedTranscript = Omit<TeamTranscript, "signature">;
export type TimelineEntry = z.infer<typeof timelineEntrySchema>;

/** The whole record of a match that is over. */
export function transcriptOf(match: Match): UnsignedTranscript {
  const { setup, ending } = match;
  const { gameVersion = 1, refereeVersion = 1, teams, diceSecret: secret } = setup;
  if (!ending) throw new Error("A match has no transcript until it is over");
  return {
    format: TRANSCRIPT_FORMAT,
    id: setup.id,
    game: setup.game,
    ...(gameVersion > 1 && { gameVersion }),
    ...(refereeVersion > 1 && { refereeVersion }),
    ruleset: { ...setup.ruleset },
    options: setup.options,
    origin: setup.origin,
    rated: setup.rated,
    createdAt: iso(setup.createdAt),
    endedAt: iso(ending.at),
    seats: mapSeats(match.seats, (each) => recordSeat(match, each)),
    ...(teams && { teams }),
    ...(secret && { dice: { commitment: diceCommitmentOf(setup.id, secret), secret, draws: match.draws } }),
    steps: match.closed.map(recordStep),
    timeline: match.log.flatMap(timelineEntriesOf),
    ...outcomeOf(match),
  };
}

function recordSeat(match: Match, { player, joined }: SeatState): TeamTranscript["seats"]["a"] {
  if (player === null) return null;
  return {
    player: { id: player },
    loadoutCommitment: joined?.commitment ?? null,
    ...(joined && match.state !== null && { loadout: joined.loadout, salt: joined.salt }),
  };
}

function recordStep({ number, name, kind, hands }: StepRecord): TeamTranscript["steps"][number] {
  const recordMove = ({ move = "", salt, commitment, silent }: SeatMove) => ({
    move,
    ...(commitment && { salt, commitment }),
    ...(silent && { silent }),
  });
  const moves = ALL_SEATS.flatMap((seat) => (hands[seat] ? [[seat, recordMove(hands[seat])]] : []));
  return { number, name, sealed: kind === "sealed", moves: Object.fromEntries(moves) };
}

function timelineEntriesOf(entry: Entry): TimelineEntry[] {
  const at = iso(entry.at);
  switch (entry.type) {
    case "join":
    case "resign":
      return [{ type: entry.type, at, seat: entry.seat }];
    case "commitment": {
      const { seat, step, commitment, opening } = entry;
      return [{ type: "commitment", at, seat, step, commitment, escrow: opening !== undefined }];
    }
    case "move":
      return [{ type: "move", at, seat: entry.seat, step: entry.step }];
    case "input":
      return [{ type: "input", at, seat: entry.seat, step: entry.step, seq: entry.seq, move: entry.move }];
    case "clock":
      return [{ type: "clock", at, call: entry.call, seats: entry.seats }];
    case "ruling":
      return [{ type: "ruling", at, winner: entry.winner }];
    case "grace":
      return [{ type: "grace", at, seconds: entry.seconds }];
    case "abort":
      return [{ type: "abort", at, reason: entry.reason }];
    case "rematch":
      return [];
  }
}
