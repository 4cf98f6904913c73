import { z } from "zod";
import { hashSchema, iso, orNull, timeSchema } from "../game/schemas.ts";
import {
  ALL_SEATS,
  type AnySeat,
  anySeatSchema,
  byAnySeatSchema,
  mapSeats,
  type TwoSeats,
  type Viewer,
} from "../game/seats.ts";
import { deadlines, liveClock, nextDeadline } from "./clock.ts";
import { diceCommitmentOf } from "./commitment.ts";
import {
  actingSeats,
  isSecret,
  type Match,
  ORIGINS,
  outcomeOf,
  type SeatState,
  STATUSES,
  type StepRecord,
  seatState,
  statusOf,
  todoOf,
} from "./match.ts";
import { optionsSchema } from "./options.ts";

export const teamsField = z
  .array(z.array(anySeatSchema).max(ALL_SEATS.length))
  .max(ALL_SEATS.length)
  .optional()
  .describe("Present in a match with more than two seats: the seats of each team.");

export const resultSchema = z
  .object({
    winner: anySeatSchema.nullable().describe("Null for a draw. With teams, the first of `winners`."),
    winners: z
      .array(anySeatSchema)
      .max(ALL_SEATS.length)
      .optional()
      .describe("Present with teams: the seats of the team that won. Empty for a draw."),
    reason: z.string().describe("A reason that the game defines, or `resignation`, `timeout`, `forfeit` or `ruling`."),
  })
  .meta({ id: "Result" });

export const stepSchema = z
  .object({
    number: z.int().describe("From 1, across the whole match."),
    name: z.string(),
    sealed: z.boolean(),
    seats: z.array(anySeatSchema).describe("The seats that act in this step."),
    commitments: byAnySeatSchema(hashSchema).partial(),
    deadline: timeSchema.describe(
      "The viewer's deadline if they have something to do. Otherwise the earliest deadline.",
    ),
    deadlines: byAnySeatSchema(timeSchema)
      .partial()
      .describe("The deadline of each seat that has yet to act, including its reserve time."),
    todo: z.enum(["commit", "reveal", "move", "input"]).nullable().describe("What the viewer must do."),
    legal: z
      .array(z.string())
      .nullable()
      .describe("The viewer's legal moves. Empty if they do not act, and null if there are too many to list."),
    live: z
      .object({
        tickMs: z.int(),
        tick: z.int().describe("The tick that `state` describes."),
        zeroAt: timeSchema.describe("The time of tick 0, by the server's clock. It moves later after a server outage."),
        seq: z.int().nullable().describe("The number of the viewer's last input."),
      })
      .optional()
      .describe("Present in a live step. There, `deadline` is only the time by which a newer view will exist."),
  })
  .meta({ id: "Step" });

const revealSchema = z
  .object({ step: z.int(), seat: anySeatSchema, move: z.string(), salt: z.string(), commitment: hashSchema })
  .meta({ id: "Reveal" });

export const seatViewSchema = z.object({
  player: z.object({ id: z.string() }),
  joined: z.boolean(),
  loadoutCommitment: hashSchema
    .nullable()
    .describe("A salted hash of the loadout. The transcript reveals the loadout and salt."),
  reserveSeconds: z.number().describe("The reserve time that was left when this seat last acted."),
  left: z
    .string()
    .optional()
    .describe("With teams, once the seat is out of the match: `resignation`, `timeout` or `no-show`."),
});

export const refereeViewSchema = z.object({
  id: z.string(),
  game: z.string(),
  gameVersion: z.int().optional().describe("The version of the game that the match is played under. If absent, 1."),
  ruleset: z.string(),
  options: optionsSchema,
  origin: z.enum(ORIGINS),
  rated: z.boolean(),
  version: z.int().describe("Rises with every accepted change."),
  status: z.enum(STATUSES),
  you: anySeatSchema.nullable().describe("Null for a spectator."),
  now: timeSchema.describe("The server's clock, for countdowns."),
  createdAt: timeSchema,
  joinBy: timeSchema.nullable().describe("While the match is open: when it ends if a player has not joined."),
  seats: byAnySeatSchema(seatViewSchema.nullable()),
  teams: teamsField,
  diceCommitment: hashSchema
    .optional()
    .describe("Present if the ruleset uses dice: a hash of the secret that the transcript reveals."),
  loadout: z.unknown().describe("The viewer's own loadout once they have joined, and otherwise null."),
  step: orNull(stepSchema),
  reveals: z.array(revealSchema).describe("The moves and salts of the sealed steps that have closed."),
  secretSteps: z
    .array(z.int())
    .optional()
    .describe("Closed steps in which `reveals` has only the viewer's own move, until the match is over."),
  state: z.unknown(),
  result: orNull(resultSchema),
  abortReason: z
    .string()
    .nullable()
    .describe("One of `declined`, `unjoined`, `no-show`, `timeout`, `ruling`, `retired` or `too-long`."),
  rematchId: z.string().nullable().describe("Set once either seat has asked for a rematch."),
});

export type RefereeView = z.infer<typeof refereeViewSchema>;
export type TeamStepView = z.infer<typeof stepSchema>;
export type StepView = TwoSeats<TeamStepView>;
export type Reveal = z.infer<typeof revealSchema>;

/**
 * Builds what a viewer may see of a match. Until a match is over, all data about it must go through this function,
 * which lists the visible fields so that secrets cannot leak.
 */
export function viewOf(match: Match, viewer: Viewer<AnySeat>, now: number): RefereeView {
  const { setup, state } = match;
  const status = statusOf(match);
  const secretSteps = match.closed.flatMap((step) => (isSecret(match, step) ? step.number : []));
  return {
    id: setup.id,
    game: setup.game,
    gameVersion: setup.gameVersion ?? 1,
    ruleset: setup.ruleset.id,
    options: setup.options,
    origin: setup.origin,
    rated: setup.rated,
    version: match.version,
    status,
    you: viewer,
    now: iso(now),
    createdAt: iso(setup.createdAt),
    joinBy: status === "open" ? iso(nextDeadline(match)) : null,
    seats: mapSeats(match.seats, seatView),
    ...(setup.teams && { teams: setup.teams }),
    ...(setup.diceSecret && { diceCommitment: diceCommitmentOf(setup.id, setup.diceSecret) }),
    loadout: (viewer && seatState(match, viewer).joined?.loadout) ?? null,
    step: stepView(match, viewer),
    reveals: match.closed.flatMap(revealsOf).filter(({ step, seat }) => seat === viewer || !secretSteps.includes(step)),
    ...(secretSteps.length > 0 && { secretSteps }),
    state: state === null ? null : match.game.view(state, viewer, status === "finished"),
    ...outcomeOf(match),
    rematchId: match.rematchId,
  };
}

function seatView({ player, joined, reserveMs, left }: SeatState): RefereeView["seats"]["a"] {
  if (player === null) return null;
  return {
    player: { id: player },
    joined: joined !== null,
    loadoutCommitment: joined?.commitment ?? null,
    reserveSeconds: reserveMs / 1000,
    ...(left && { left }),
  };
}

export function stepView(match: Match, viewer: Viewer<AnySeat>): TeamStepView | null {
  const { step } = match;
  if (!step || match.ending) return null;
  const due = deadlines(match);
  const seats = actingSeats(step);
  const committed = ALL_SEATS.filter((seat) => step.hands[seat]?.commitment);
  return {
    number: step.number,
    name: step.name,
    sealed: step.kind === "sealed",
    seats,
    commitments: Object.fromEntries(committed.map((seat) => [seat, step.hands[seat]?.commitment])),
    deadline: iso(due.find(([seat]) => seat === viewer)?.[1] ?? nextDeadline(match)),
    deadlines: Object.fromEntries(due.map(([seat, at]) => [seat, iso(at)])),
    todo: todoOf(match, viewer),
    legal: viewer && seats.includes(viewer) ? match.game.legal(match.state, viewer) : [],
    ...(step.kind === "live" && {
      live: {
        tickMs: liveClock(match).tickMs,
        tick: step.tick,
        zeroAt: iso(match.since),
        seq: (viewer && step.lastSeq[viewer]) ?? null,
      },
    }),
  };
}

function revealsOf({ number, hands }: StepRecord): Reveal[] {
  return ALL_SEATS.flatMap((seat) => {
    const { move, salt, commitment } = hands[seat] ?? {};
    return move !== undefined && salt && commitment ? [{ step: number, seat, move, salt, commitment }] : [];
  });
}
