import type { Outcome } from "../../api/problems.ts";
import type { Delivery } from "../../api/webhooks.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { waitForCallback, withTimeout } from "../../platform/time.ts";
import type { Alarm } from "../base/alarm.ts";
import { TaskQueue } from "../base/task-queue.ts";
import { type Load, resize, SYNC_INTERVAL_MS, syncSpacingMs, totalLoad } from "./capacity.ts";
import type { ReceiverFeedback } from "./endpoint.ts";
import type { LaneReport } from "./extra-lane.ts";
import type { LaneDirectory } from "./lane-directory.ts";
import { forEachLane, laneActor, ROUTING_KEPT_MS } from "./routing.ts";
import { isSending, type SendSettings } from "./settings.ts";

const LANE_TIMEOUT_MS = 3000;
/** How long an owner's request waits for every lane to get a change. The sync goes on afterwards. */
const OWNER_WAIT_MS = 5000;
/** An erased lane discards what it is sent, so the endpoint's id stays reserved until no sender remembers its lanes. */
const ID_RESERVED_MS = 2 * ROUTING_KEPT_MS;

/** The main object. */
export interface CoordinatorOwner {
  id: string;
  env(): Env;
  /** Null once the endpoint is deleted. */
  settings(): SendSettings | null;
  takeLoad(): Load;
  setLanes(lanes: number): void;
  onFeedback(feedback: ReceiverFeedback): void;
  /** Deletes what is left of a deleted endpoint. */
  dropStorage(): Promise<void>;
}

function combinedFeedback(reports: LaneReport[], now: number): ReceiverFeedback {
  const all = reports.map(({ feedback }) => feedback);
  return {
    succeeded: all.some(({ succeeded }) => succeeded),
    failedAt: Math.max(...all.map(({ failedAt }) => failedAt ?? 0)) || null,
    isGone: all.some(({ isGone }) => isGone),
    notBefore: Math.max(...all.map(({ notBefore }) => (notBefore > now ? notBefore : 0))),
  };
}

/**
 * Runs an endpoint's lanes from its main object. A sync sends each lane the settings, collects its report, and decides
 * how many lanes to have. For an endpoint that is not split, a sync makes no call, write or alarm.
 */
export class LaneCoordinator {
  private readonly tasks = new TaskQueue();
  /** A sync that has not started yet, which any number of callers can share. */
  private queued: Promise<void> | null = null;
  private isSyncing = false;
  /** How many lanes need syncing. It is cached, because counting them for every event would be slow. */
  private toSync: { key: string; count: number } | null = null;

  constructor(
    private readonly directory: LaneDirectory,
    private readonly alarm: Alarm,
    private readonly owner: CoordinatorOwner,
  ) {}

  /** Syncs if it is time to, and otherwise sets the alarm. Alarms can be late, so every request calls this too. */
  async syncIfDue(): Promise<void> {
    const { at, needsAlarm } = this.nextSync();
    const now = Date.now();
    // A crash can cut a sync short, so the alarm is also set while one runs.
    if (needsAlarm) this.alarm.fireBy(at > now ? at : now + SYNC_INTERVAL_MS);
    if (at <= now && !this.isSyncing) await this.queueSync();
  }

  /** Tells every lane of a change that the owner has made. */
  async syncNow(): Promise<void> {
    if (!this.nextSync().needsAlarm) return;
    this.alarm.fireBy(Date.now() + SYNC_INTERVAL_MS);
    await waitForCallback(OWNER_WAIT_MS, (done) => void this.queueSync().then(done));
  }

  /** Null if no other lane has the delivery. It waits for any sync, whose reports it would make out of date. */
  replay(id: string): Promise<Outcome<Delivery> | null> {
    return this.tasks.run(async () => {
      for (const lane of this.directory.toSearch(id, Date.now())) {
        const settings = this.owner.settings();
        if (!settings) break;
        if (lane >= settings.lanes) {
          this.directory.activate(lane);
          this.saveDirectory();
          this.alarm.fireBy(Date.now() + SYNC_INTERVAL_MS);
        }
        const outcome = await withTimeout(LANE_TIMEOUT_MS, this.actorOf(lane).replayInLane(lane, settings, id));
        if (outcome) return outcome;
      }
      return null;
    });
  }

  private nextSync(): { at: number; needsAlarm: boolean } {
    const { syncedAt, syncedVersion, erasedAt } = this.directory.state;
    const settings = this.owner.settings();
    if (!settings) {
      if (this.directory.isEmpty) return { at: Number.POSITIVE_INFINITY, needsAlarm: false };
      return { at: Math.max(syncedAt + SYNC_INTERVAL_MS, (erasedAt ?? 0) + ID_RESERVED_MS), needsAlarm: true };
    }
    const sending = isSending(this.owner.env(), settings);
    const key = `${settings.version} ${sending}`;
    if (this.toSync?.key !== key) this.toSync = { key, count: this.directory.toSync(settings, sending).length };
    const { count } = this.toSync;
    // A 410 or a Retry-After that the main object has seen is passed on without waiting for the interval.
    const isUrgent = count > 0 && settings.version !== syncedVersion;
    return { at: syncedAt + Math.max(syncSpacingMs(count), isUrgent ? 0 : SYNC_INTERVAL_MS), needsAlarm: count > 0 };
  }

  /** Resolves after a sync that starts later than this call. It never rejects. */
  private queueSync(): Promise<void> {
    this.queued ??= this.tasks
      .run(async () => {
        [this.queued, this.isSyncing] = [null, true];
        try {
          await (this.owner.settings() ? this.sync() : this.eraseLanes());
        } finally {
          this.isSyncing = false;
        }
        const { at, needsAlarm } = this.nextSync();
        if (needsAlarm) this.alarm.fireBy(at);
      })
      .catch((error) => logFailure("error", "webhook lanes", { webhookId: this.owner.id }, error));
    return this.queued;
  }

  private async sync(): Promise<void> {
    const { directory, owner } = this;
    const syncedAt = Date.now();
    const ownLoad = owner.takeLoad();
    const first = await this.syncLanes((settings) => directory.toSync(settings, isSending(owner.env(), settings)));
    await this.resize(totalLoad([ownLoad, ...first.reports.map(({ load }) => load)]), first.missed === 0);
    // Passes on what the reports and the resizing have changed.
    const second = await this.syncLanes((settings) => directory.withOldSettings(settings));
    directory.state = { ...directory.state, syncedAt, syncedVersion: second.version };
    if (first.reports.length + first.missed + second.reports.length + second.missed > 0) this.saveDirectory();
  }

  private async resize(load: Load, isComplete: boolean): Promise<void> {
    const { directory, owner } = this;
    const before = owner.settings();
    if (!before) return;
    const { lanes, ...sizing } = resize(before, directory.state, load, Date.now());
    if (lanes < before.lanes && !isComplete) return;
    directory.state = { ...directory.state, ...sizing };
    if (lanes > before.lanes) {
      // A lane without settings acts as if deleted, so each must have them before any sender is told of it. They
      // are recorded first, so that a deletion finds them whatever happens.
      const unprepared = directory.prepare(before, lanes);
      this.saveDirectory();
      const { missed } = await this.syncLanes(() => unprepared);
      for (let lane = before.lanes; lane < lanes && missed === 0; lane++) directory.activate(lane);
      this.saveDirectory();
      if (missed > 0) return;
    }
    if (lanes === before.lanes) return;
    owner.setLanes(lanes);
    this.alarm.fireBy(Date.now() + SYNC_INTERVAL_MS);
  }

  private async syncLanes(
    choose: (settings: SendSettings) => number[],
  ): Promise<{ reports: LaneReport[]; missed: number; version: number }> {
    const sent = this.owner.settings();
    const reports: LaneReport[] = [];
    if (!sent) return { reports, missed: 0, version: 0 };
    const missed = await this.callLanes(choose(sent), async (lane) => {
      const report = await withTimeout(LANE_TIMEOUT_MS, this.actorOf(lane).syncLane(lane, sent));
      this.directory.noteReport(lane, sent, report, Date.now());
      reports.push(report);
    });
    this.toSync = null;
    // What the receiver said before a restart no longer counts.
    const isCurrent = this.owner.settings()?.restarts === sent.restarts;
    if (isCurrent && reports.length > 0) this.owner.onFeedback(combinedFeedback(reports, Date.now()));
    return { reports, missed, version: sent.version };
  }

  /** Lanes are erased twice, in case a sync that had timed out reached one after the first time. */
  private async eraseLanes(): Promise<void> {
    const { directory } = this;
    if (directory.isEmpty) return;
    const missed = await this.callLanes(directory.all, (lane) =>
      withTimeout(LANE_TIMEOUT_MS, this.actorOf(lane).eraseLane()),
    );
    const now = Date.now();
    const erasedAt = directory.state.erasedAt ?? (missed === 0 ? now : null);
    if (missed === 0 && erasedAt !== null && now >= erasedAt + ID_RESERVED_MS) {
      directory.clear();
      await this.owner.dropStorage();
    } else {
      directory.state = { ...directory.state, syncedAt: now, erasedAt };
      this.saveDirectory();
    }
  }

  /** Returns how many of the calls failed. The next sync tries those lanes again. */
  private async callLanes(lanes: number[], call: (lane: number) => Promise<void>): Promise<number> {
    const errors: unknown[] = [];
    await forEachLane(lanes, (lane) => call(lane).catch((error) => void errors.push(error)));
    const fields = { webhookId: this.owner.id, missed: errors.length };
    if (errors.length > 0) logFailure("error", "webhook lanes", fields, errors[0]);
    return errors.length;
  }

  private saveDirectory(): void {
    this.directory.save();
    this.toSync = null;
  }

  private actorOf(lane: number): ReturnType<typeof laneActor> {
    return laneActor(this.owner.env(), this.owner.id, lane);
  }
}
