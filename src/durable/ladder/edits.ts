// The changes that can be made to a stored ladder. Each returns a new record.
import { LADDER_LIMITS, type LadderChange } from "../../api/ladder-settings.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Ladder, LadderRecord } from "../../rules/ladder/ladders.ts";
import { nextStart, type Season, seasonAfter, seasonAt } from "../../rules/ladder/seasons.ts";

export type SeasonPlan = Pick<Season, "request"> & {
  /** Null starts it now. */
  startsAt: number | null;
  /** Left out to keep the current season's. */
  rules?: Pick<Season, "ruleset" | "customRules">;
};

const TOO_MANY_SEASONS: Refusal = {
  code: "wrong_status",
  detail: `This ladder has had its ${LADDER_LIMITS.seasons} seasons. Make a new ladder.`,
};

export function recordOf({
  game,
  brackets,
  season,
  nextSeason,
  defaultRuleset,
  rules,
  ...record
}: Ladder): LadderRecord {
  return { ...record, game: game.id };
}

export function withoutNextSeason(record: LadderRecord, now: number): LadderRecord {
  return { ...record, seasons: record.seasons.slice(0, seasonAt(record.seasons, now).number) };
}

export function withSettings(record: LadderRecord, change: LadderChange, now: number): LadderRecord {
  const { escrow, stepSeconds, reserveSeconds, joinSeconds, evenDelay, ...settings } = change;
  const options = Object.entries({ escrow, stepSeconds, reserveSeconds, joinSeconds, evenDelay }).filter(
    ([, value]) => value !== undefined,
  );
  const changed = { ...record, ...settings, options: { ...record.options, ...Object.fromEntries(options) } };
  const next = seasonAfter(record.seasons, seasonAt(record.seasons, now));
  const isRescheduled = changed.closed || changed.seasonDays !== record.seasonDays;
  return next?.isAutomatic && isRescheduled ? withoutNextSeason(changed, now) : changed;
}

/** Replaces any season that is scheduled and has not started. */
export function withNextSeason(record: LadderRecord, plan: SeasonPlan, now: number): Outcome<LadderRecord> {
  const { number, ruleset, customRules } = seasonAt(record.seasons, now);
  if (number >= LADDER_LIMITS.seasons) return refuse(TOO_MANY_SEASONS);
  const startsAt = Math.max(now, plan.startsAt ?? now);
  const next = { number: number + 1, startsAt, ...(plan.rules ?? { ruleset, customRules }), request: plan.request };
  return accept({ ...record, seasons: [...withoutNextSeason(record, now).seasons, next] });
}

/** Fixes the ruleset of each season that has ended, and schedules the next if the ladder has `seasonDays`. */
export function upToDate(record: LadderRecord, defaultRuleset: string, now: number): LadderRecord {
  const current = seasonAt(record.seasons, now);
  const seasons = record.seasons.map((season) =>
    season.number < current.number
      ? { ...season, ruleset: season.ruleset ?? defaultRuleset, customRules: undefined }
      : season,
  );
  const { number, ruleset, customRules } = current;
  if (record.seasonDays && !record.closed && number === seasons.length && number < LADDER_LIMITS.seasons) {
    const startsAt = nextStart(current, record.seasonDays, now);
    seasons.push({ number: number + 1, startsAt, ruleset, customRules, isAutomatic: true });
  }
  return { ...record, seasons };
}
