import type { Tables } from "../base/tables.ts";
import type { Load } from "./capacity.ts";
import type { ReceiverFeedback } from "./endpoint.ts";
import type { SendSettings } from "./settings.ts";
import { StoredDocument } from "./stored-document.ts";

/** What a lane tells the main object at each sync. */
export interface LaneReport {
  backlog: number;
  dropped: number;
  hasRequestsInFlight: boolean;
  load: Load;
  feedback: ReceiverFeedback;
}

interface LaneState extends Pick<ReceiverFeedback, "isGone" | "notBefore"> {
  lane: number;
  settings: SendSettings;
  dropped: number;
}

const NO_ATTEMPTS: Pick<ReceiverFeedback, "succeeded" | "failedAt"> = { succeeded: false, failedAt: null };

/**
 * The state of a lane other than the main one. It obeys a 410 or a Retry-After at once, and keeps it for the main object
 * to collect. It never calls the main object, so that no number of lanes can overload that.
 */
export class ExtraLane {
  private readonly state: StoredDocument<LaneState>;
  private attempts = NO_ATTEMPTS;

  constructor(tables: Tables) {
    this.state = new StoredDocument(tables, "lane");
  }

  /** Undefined if this object is not an extra lane. */
  get number(): number | undefined {
    return this.state.value?.lane;
  }

  /** After a 410 it acts as if paused: only the main object may decide that events are to be lost. */
  get settings(): SendSettings | null {
    if (!this.state.value) return null;
    const { settings, isGone, notBefore } = this.state.value;
    const status = isGone && settings.status === "active" ? "paused" : settings.status;
    return { ...settings, status, notBefore: Math.max(settings.notBefore, notBefore) };
  }

  /** Takes settings unless it has newer ones. Returns whether the endpoint has been restarted since the last settings. */
  adopt(lane: number, settings: SendSettings): boolean {
    const before = this.state.value ?? { lane, settings, dropped: 0, isGone: false, notBefore: 0 };
    if (settings.version < before.settings.version) return false;
    const restarted = settings.restarts !== before.settings.restarts;
    if (restarted) this.attempts = NO_ATTEMPTS;
    this.state.save({
      ...before,
      settings,
      isGone: before.isGone && !restarted && settings.status === "active",
      notBefore: restarted ? 0 : before.notBefore,
    });
    return restarted;
  }

  addFeedback({ succeeded, failedAt, isGone, notBefore }: ReceiverFeedback): void {
    const before = this.state.value;
    if (!before) return;
    this.attempts = { succeeded: succeeded || this.attempts.succeeded, failedAt: failedAt ?? this.attempts.failedAt };
    if (succeeded) return;
    this.state.save({ ...before, isGone: isGone || before.isGone, notBefore: Math.max(notBefore, before.notBefore) });
  }

  addDropped(count: number): void {
    const before = this.state.value;
    if (before) this.state.save({ ...before, dropped: before.dropped + count });
  }

  /** Its part of a report. Successes and failures are counted from the last one. */
  takeReport(): Pick<LaneReport, "dropped" | "feedback"> {
    const { dropped = 0, isGone = false, notBefore = 0 } = this.state.value ?? {};
    const feedback = { ...this.attempts, isGone, notBefore };
    this.attempts = NO_ATTEMPTS;
    return { dropped, feedback };
  }

  delete(): void {
    this.state.delete();
    this.attempts = NO_ATTEMPTS;
  }
}
