// A tournament's options: their schemas, their defaults, and which of them go together.
import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { optionsSchema } from "../rules/referee/options.ts";
import { DRAW_RULES, FORMATS, type Format, MAX_ENTRANTS } from "../rules/tournament/tournament.ts";
import { idSchema, labelSchema, paragraphsSchema } from "./common.ts";
import { gameIdSchema } from "./games.ts";
import { matchOptionsBody } from "./matches.ts";
import { type Input, type Output, perGames } from "./per-games.ts";

const firstSettings = z.object({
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

/**
 * The settings added since 0.1.0. Their defaults are not in the schema, so that a request without them has the same hash
 * for its Idempotency-Key as it had then.
 */
const laterSettings = z.object({
  listed: z.boolean().describe("Whether it is in the public list. By default it is not."),
  description: paragraphsSchema(2000).nullable().describe("Plain text."),
  maxEntrants: z.int().min(2).max(1024).nullable().describe("Later entries go on a waiting list."),
  checkInSeconds: z
    .int()
    .min(1)
    .max(604_800)
    .nullable()
    .describe("Check-in opens this long before `startsAt`, or at once without it. The start drops whoever missed it."),
  thirdPlace: z.boolean().describe("Single elimination and groups only. Whether the losers of the semi-finals meet."),
  groupSize: z.int().min(3).max(16).nullable().describe("Groups only. The most players in a group, by default 4."),
  advance: z
    .int()
    .min(1)
    .max(15)
    .nullable()
    .describe("Groups only. How many of each reach the playoffs, by default 2."),
  lateEntry: z.boolean().describe("Swiss only. Whether players may enter until the last round is paired."),
  spectatorDelaySeconds: z.int().min(0).max(3600).describe("How far behind spectators see a match until it is over."),
});

export const LATER_SETTINGS_DEFAULTS: z.infer<typeof laterSettings> = {
  listed: false,
  description: null,
  maxEntrants: null,
  checkInSeconds: null,
  thirdPlace: false,
  groupSize: null,
  advance: null,
  lateEntry: false,
  spectatorDelaySeconds: 0,
};

export const settingsSchema = firstSettings.extend(laterSettings.shape);

const rounds = z.int().min(1).max(20).describe("Swiss only. Defaults to log₂ of the number of entrants, rounded up.");
const startsAt = z.iso
  .datetime({ offset: true })
  .describe("When the tournament starts automatically. It is cancelled if it then has fewer than two entrants.");
const { bestOf, seeding, onDraw, gear, loadouts, entry } = firstSettings.shape;

export const tournamentBody = perGames((games) =>
  matchOptionsBody(games)
    .extend({
      ...firstSettings.shape,
      bestOf: bestOf.default(1),
      rounds: rounds.optional(),
      seeding: seeding.default("manual"),
      onDraw: onDraw.default("replay"),
      gear: gear.default("geared"),
      loadouts: loadouts.default("locked"),
      entry: entry.default("open"),
      startsAt: startsAt.optional(),
      ...laterSettings.partial().shape,
    })
    .meta({ example: { name: "Spring Tilt", format: "swiss", bestOf: 3, gear: "normalized", joinSeconds: 600 } }),
);

export const tournamentChangeBody = perGames((games) =>
  z
    .strictObject({
      ...settingsSchema.shape,
      rounds: rounds.nullable(),
      startsAt: startsAt.nullable(),
      game: gameIdSchema(games).describe("It can change only while there are no entrants."),
      ruleset: idSchema,
      ...optionsSchema.shape,
    })
    .partial()
    .meta({ example: { listed: true, maxEntrants: 32 } }),
);

export type TournamentSettings = z.infer<typeof settingsSchema>;
/** `rounds` is stored apart from the other settings, since the start fixes it. */
export type SettingsWithRounds = TournamentSettings & { rounds: number | null };
export type TournamentRequestOf<G extends Game> = Omit<Input<typeof tournamentBody>, "game"> & { game?: G["id"] };
export type TournamentChange = Output<typeof tournamentChangeBody>;

const FORMAT_OPTIONS = {
  rounds: { formats: ["swiss"], message: "Only a Swiss has rounds to choose" },
  lateEntry: { formats: ["swiss"], message: "Only a Swiss takes late entries" },
  thirdPlace: {
    formats: ["single-elimination", "groups"],
    message: "Only a single elimination, or the playoffs after groups, can have a third-place match",
  },
  groupSize: { formats: ["groups"], message: "Only the format groups has a group size" },
  advance: { formats: ["groups"], message: "Only the format groups has players who advance" },
} satisfies Record<string, { formats: Format[]; message: string }>;

function optionsUnusedBy(format: Format): (keyof typeof FORMAT_OPTIONS)[] {
  const options = Object.keys(FORMAT_OPTIONS) as (keyof typeof FORMAT_OPTIONS)[];
  return options.filter((option) => !FORMAT_OPTIONS[option].formats.some((each) => each === format));
}

/** The settings after a change. Those that the format does not use are reset, unless the change itself sets them. */
export function withSettings(before: SettingsWithRounds, change: Partial<SettingsWithRounds>): SettingsWithRounds {
  const format = change.format ?? before.format;
  const defaults = { ...LATER_SETTINGS_DEFAULTS, rounds: null };
  const resets = Object.fromEntries(optionsUnusedBy(format).map((option) => [option, defaults[option]]));
  const given = Object.fromEntries(Object.entries(change).filter(([option]) => option in before));
  const after = { ...before, ...resets, ...given };
  return format === "groups" ? { ...after, groupSize: after.groupSize ?? 4, advance: after.advance ?? 2 } : after;
}

export function conflictsIn(settings: SettingsWithRounds): { path: string; message: string }[] {
  const { format, maxEntrants, groupSize, advance } = settings;
  const conflicts: { path: string; message: string }[] = optionsUnusedBy(format)
    .filter((option) => settings[option])
    .map((path) => ({ path, message: FORMAT_OPTIONS[path].message }));
  if (maxEntrants !== null && maxEntrants > MAX_ENTRANTS[format])
    conflicts.push({ path: "maxEntrants", message: `A ${format} tournament takes at most ${MAX_ENTRANTS[format]}` });
  if (groupSize !== null && advance !== null && advance >= groupSize)
    conflicts.push({ path: "advance", message: `Must be less than groupSize, which is ${groupSize}` });
  return conflicts;
}
