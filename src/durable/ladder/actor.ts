import { LADDER_LIMITS, type LadderChange } from "../../api/ladder-settings.ts";
import { accept, invalidField, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { settingsOf } from "../../platform/settings.ts";
import { idsOf, type Ladder, type LadderRecord, laddersAt } from "../../rules/ladder/ladders.ts";
import { type Season, seasonAt } from "../../rules/ladder/seasons.ts";
import { Actor } from "../base/actor.ts";
import { Outbox } from "../base/outbox.ts";
import { recordOf, type SeasonPlan, upToDate, withNextSeason, withoutNextSeason, withSettings } from "./edits.ts";
import { seasonEventsDestination } from "./season-events.ts";
import { LadderStorage } from "./storage.ts";

/** The stored ladders, each with only its current and next season. */
export interface LadderSnapshot {
  records: LadderRecord[];
  /** This object's time. Of two snapshots, the one with the later time is newer. */
  takenAt: number;
}

export const NO_LADDER: Refusal = { code: "not_found", detail: "There is no such ladder. GET /v1/ladders lists them." };
const TOO_MANY_LADDERS: Refusal = {
  code: "quota_exceeded",
  detail: `This server has its ${LADDER_LIMITS.ladders} ladders. Start a new season on one of them instead.`,
  retryAfter: 86_400,
};

/** One for each deployment. It owns the ladders and their seasons. Callers keep a copy for a few seconds (cache.ts). */
export class LadderActor extends Actor {
  private readonly storage = new LadderStorage(this.ctx.storage);
  private readonly outbox: Outbox = new Outbox(
    {
      label: "ladders",
      destinations: () => this.ladders().map((ladder) => seasonEventsDestination(this.env, ladder)),
      save: (cursors) => {
        this.storage.saveCursors(cursors);
        this.wakeUp.fireBy(this.outbox.dueAt(Date.now()));
      },
    },
    this.storage.cursors(),
  );

  snapshot(): LadderSnapshot {
    const takenAt = Date.now();
    // Alarms can be late, so a season that has started is also noticed here.
    this.catchUp();
    const records = this.storage.records.map((record) => ({
      ...record,
      seasons: record.seasons.slice(seasonAt(record.seasons, takenAt).number - 1),
    }));
    return { records, takenAt };
  }

  /** Idempotent: the same request again changes nothing. */
  create(record: LadderRecord, brackets: string[]): Outcome<LadderSnapshot> {
    const { records } = this.storage;
    const twin = records.find(({ id }) => id === record.id);
    if (twin && twin.requestHash === record.requestHash) return accept(this.snapshot());
    // A stored ladder keeps its id even while its game is not hosted, because its ratings are still there.
    const taken = [...this.ladders().flatMap(idsOf), ...records.map(({ id }) => id), "geared"];
    const clash = idsOf({ id: record.id, brackets }).find((id) => taken.includes(id));
    if (clash) return refuse(invalidField("id", `There is already a ladder or a bracket called ${clash}`));
    if (records.filter(({ requestHash }) => requestHash).length >= LADDER_LIMITS.ladders)
      return refuse(TOO_MANY_LADDERS);
    this.storage.save({ ...record, seasons: record.seasons.map((first) => ({ ...first, startsAt: Date.now() })) });
    return accept(this.snapshot());
  }

  change(id: string, change: LadderChange): Outcome<LadderSnapshot> {
    return this.edit(id, (record) => accept(withSettings(record, change, Date.now())));
  }

  /** Returns the new season's number. With an Idempotency-Key, a repeat returns the first request's. */
  addSeason(id: string, plan: SeasonPlan): Outcome<LadderSnapshot & { number: number }> {
    let number = 0;
    const outcome = this.edit(id, (record) => {
      const earlier = plan.request && record.seasons.find(({ request }) => request?.name === plan.request?.name);
      number = earlier?.number ?? seasonAt(record.seasons, Date.now()).number + 1;
      if (!earlier) return withNextSeason(record, plan, Date.now());
      return earlier.request?.hash === plan.request?.hash ? accept(record) : refuse(KEY_REUSED);
    });
    return outcome.ok ? accept({ ...outcome.value, number }) : outcome;
  }

  cancelNextSeason(id: string): Outcome<LadderSnapshot> {
    return this.edit(id, (record) => accept(withoutNextSeason(record, Date.now())));
  }

  /** Oldest first, with any that is scheduled. */
  seasons(id: string): Outcome<Pick<Season, "number" | "startsAt" | "ruleset">[]> {
    this.catchUp();
    const ladder = this.ladders().find((each) => each.id === id);
    if (!ladder) return refuse(NO_LADDER);
    return accept(ladder.seasons.map(({ number, startsAt, ruleset }) => ({ number, startsAt, ruleset })));
  }

  protected onAlarm(): void {
    this.catchUp();
  }

  private ladders(): Ladder[] {
    return laddersAt(this.env.games, settingsOf(this.env).LADDER_RULESET.id, this.storage.records, Date.now());
  }

  private edit(id: string, act: (record: LadderRecord) => Outcome<LadderRecord>): Outcome<LadderSnapshot> {
    const ladder = this.ladders().find((each) => each.id === id);
    const edited = ladder ? act(recordOf(ladder)) : refuse(NO_LADDER);
    if (!edited.ok) return edited;
    this.storage.save(edited.value);
    return accept(this.snapshot());
  }

  /** Schedules seasons, sends the events of those that have ended, and sets the alarm for the next start. */
  private catchUp(): void {
    const now = Date.now();
    const defaults = new Map(this.ladders().map(({ id, defaultRuleset }) => [id, defaultRuleset]));
    for (const record of this.storage.records) {
      const defaultRuleset = defaults.get(record.id);
      if (defaultRuleset) this.storage.save(upToDate(record, defaultRuleset, now));
    }
    this.outbox.flush(now);
    const starts = this.ladders().flatMap(({ nextSeason }) => nextSeason?.startsAt ?? []);
    this.wakeUp.fireBy(Math.min(this.outbox.dueAt(now), ...starts));
  }
}
