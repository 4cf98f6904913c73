// Checks a tournament's options, and applies changes to them.
import { accept, invalidField, invalidFields, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import {
  conflictsIn,
  type SettingsWithRounds,
  type TournamentChange,
  withSettings,
} from "../../api/tournament-options.ts";
import type { Env } from "../../platform/env.ts";
import { DAY_MS } from "../../platform/time.ts";
import { iso } from "../../rules/game/schemas.ts";
import { UNRATED } from "../../rules/ladder/rating.ts";
import { optionsSchema } from "../../rules/referee/options.ts";
import { runCommand } from "../../rules/tournament/commands.ts";
import type { Structure, Tournament } from "../../rules/tournament/tournament.ts";
import { seedingRatings } from "../ladder/seeding.ts";
import type { Terms } from "../match/start.ts";
import type { StoredTournament, TournamentConfig } from "./storage.ts";

const MAX_START_DELAY_MS = 366 * DAY_MS;
const CHANGEABLE_AFTER_START = ["listed", "lateEntry"];

export function structureOf(settings: SettingsWithRounds, rulesVersion: Structure["rulesVersion"]): Structure {
  const { format, bestOf, rounds, seeding, onDraw, thirdPlace, groupSize, advance, maxEntrants, lateEntry } = settings;
  return {
    ...{
      rulesVersion,
      format,
      bestOf,
      rounds,
      seeding,
      onDraw,
      thirdPlace,
      groupSize,
      advance,
      maxEntrants,
      lateEntry,
    },
    checkIn: settings.checkInSeconds !== null,
  };
}

export function refusalForStartTime(startsAt: number | null, now: number): Refusal | null {
  if (startsAt === null || (startsAt > now && startsAt <= now + MAX_START_DELAY_MS)) return null;
  return invalidField("startsAt", "Must be in the future, and within a year");
}

/** Null if the tournament has no check-in. */
export function checkInOpensAt({
  conditions: { checkInSeconds },
  startsAt,
  createdAt,
}: TournamentConfig): number | null {
  if (checkInSeconds === null) return null;
  return startsAt === null ? createdAt : startsAt - checkInSeconds * 1000;
}

export function refusalForEarlyCheckIn({ config, tournament }: StoredTournament, now: number): Refusal | null {
  const opensAt = checkInOpensAt(config);
  if (tournament.status !== "registering" || opensAt === null || opensAt <= now) return null;
  return { code: "wrong_status", detail: `Check-in opens at ${iso(opensAt)}.` };
}

/** `rules` is the game and ruleset that the change names, if it names either. */
export async function withChange(
  env: Env,
  { config, tournament }: StoredTournament,
  change: TournamentChange,
  rules: Omit<Terms, "options"> | null,
): Promise<Outcome<{ config: TournamentConfig; tournament: Tournament }>> {
  const fixed = Object.keys(change).filter((option) => !CHANGEABLE_AFTER_START.includes(option));
  if (tournament.status !== "registering" && fixed.length > 0) {
    const detail = `The tournament is ${tournament.status}, so ${fixed.join(", ")} cannot change. Only ${CHANGEABLE_AFTER_START.join(" and ")} can.`;
    return refuse({ code: "wrong_status", detail });
  }

  const settings = withSettings({ ...config.conditions, rounds: tournament.structure.rounds }, change);
  const conflicts = conflictsIn(settings);
  if (rules && rules.game !== config.terms.game && tournament.entrants.length > 0) {
    const message = `The entrants' loadouts are for ${config.terms.game}. Remove the entrants first, or create another tournament`;
    conflicts.push({ path: change.game ? "game" : "ruleset", message });
  }
  if (conflicts.length > 0) return refuse(invalidFields(conflicts));

  const newStart = change.startsAt ? Date.parse(change.startsAt) : null;
  const refusal = refusalForStartTime(newStart, Date.now());
  if (refusal) return refuse(refusal);

  const structure = structureOf(settings, tournament.structure.rulesVersion);
  const result = runCommand(tournament, { type: "restructure", structure });
  if ("code" in result) return refuse(result);

  const { rounds: _, ...conditions } = settings;
  const options = Object.fromEntries(Object.entries(change).filter(([option]) => option in optionsSchema.shape));
  const changed: TournamentConfig = {
    ...config,
    conditions,
    terms: { ...config.terms, ...rules, options: { ...config.terms.options, ...options } },
    startsAt: change.startsAt === undefined ? config.startsAt : newStart,
  };
  const { seeding, gear } = config.conditions;
  const needsRatings = settings.seeding === "rating" && (seeding !== "rating" || gear !== settings.gear);
  return accept({
    config: JSON.stringify(changed) === JSON.stringify(config) ? config : changed,
    tournament: needsRatings ? await withRatings(env, result.tournament, changed) : result.tournament,
  });
}

/** An entry reads a rating only if the seeding needs one, and which it reads depends on `gear`. */
async function withRatings(
  env: Env,
  tournament: Tournament,
  { terms, conditions }: TournamentConfig,
): Promise<Tournament> {
  const ids = tournament.entrants.map(({ playerId }) => playerId);
  const ratings = await seedingRatings(env, { id: terms.game }, ids, conditions.gear === "normalized");
  const entrants = tournament.entrants.map((each) => ({
    ...each,
    rating: ratings.get(each.playerId) ?? UNRATED.rating,
  }));
  return { ...tournament, entrants };
}
