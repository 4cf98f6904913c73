import { LIMITS } from "../../api/limits.ts";
import { DAY_MS } from "../../platform/time.ts";
import type { Tables } from "../base/tables.ts";
import type { Sizing } from "./capacity.ts";
import type { LaneReport } from "./extra-lane.ts";
import { laneFor, MAIN_LANE } from "./routing.ts";
import type { SendSettings } from "./settings.ts";
import { StoredDocument } from "./stored-document.ts";

/** A day longer than deliveries are kept, which allows for a late sweep. */
const LISTED_MS = (LIMITS.deliveryDays + 1) * DAY_MS;

interface LaneRecord {
  /** Of the settings that the lane is known to have. */
  version: number | null;
  backlog: number;
  dropped: number;
  /** Its counts may change even while the endpoint is paused. */
  isWorking: boolean;
  /** Since when it has been out of use with nothing left to send. Such a lane is not synced. */
  idleSince: number | null;
}

export interface SyncState extends Sizing {
  /** When the latest sync began, and the version of the settings that it sent. */
  syncedAt: number;
  syncedVersion: number;
  /** After the endpoint is deleted: when all its lanes had been erased. */
  erasedAt: number | null;
}

const NEW_RECORD: LaneRecord = { version: null, backlog: 0, dropped: 0, isWorking: false, idleSince: 0 };

/** What the main object knows of every other lane that its endpoint has ever had. Changes are kept by `save`. */
export class LaneDirectory {
  state: SyncState;
  private readonly records: Map<number, LaneRecord>;
  private readonly stored: StoredDocument<{ state: SyncState; records: [number, LaneRecord][] }>;

  constructor(tables: Tables) {
    this.stored = new StoredDocument(tables, "lanes");
    const fresh = { receiverMs: 0, busyAt: 0, syncedAt: Date.now(), syncedVersion: 0, erasedAt: null };
    this.state = this.stored.value?.state ?? fresh;
    this.records = new Map(this.stored.value?.records);
  }

  get all(): number[] {
    return [...this.records.keys()];
  }

  get isEmpty(): boolean {
    return this.records.size === 0;
  }

  total(count: "backlog" | "dropped"): number {
    let total = 0;
    for (const record of this.records.values()) total += record[count];
    return total;
  }

  /** The lanes that are in use, are still sending their backlog, or lack the latest settings. */
  toSync({ lanes, version }: SendSettings, isSending: boolean): number[] {
    return this.where(
      (record, lane) =>
        record.idleSince === null && (lane < lanes || isSending || record.isWorking || record.version !== version),
    );
  }

  withOldSettings({ version }: SendSettings): number[] {
    return this.where((record) => record.idleSince === null && record.version !== version);
  }

  /** The lanes that may still hold deliveries. */
  toList(now: number): number[] {
    return this.where(({ idleSince }) => idleSince === null || now - idleSince < LISTED_MS);
  }

  /** The lanes that may hold a delivery: one for each number of lanes that the endpoint may have had. */
  toSearch(messageId: string, now: number): number[] {
    const candidates = new Set<number>();
    for (let lanes = this.records.size + 1; lanes > 1; lanes /= 2) candidates.add(laneFor(messageId, lanes));
    return this.toList(now).filter((lane) => candidates.has(lane));
  }

  /** Adds records up to `wanted` lanes. Returns the lanes that must be sent the settings before they are put to use. */
  prepare({ lanes, version }: SendSettings, wanted: number): number[] {
    for (let lane = MAIN_LANE + 1; lane < wanted; lane++) this.change(lane, {});
    return this.where((record, lane) => lane >= lanes && lane < wanted && record.version !== version);
  }

  /** Has a lane synced again, because it is about to be given something to send. */
  activate(lane: number): void {
    this.change(lane, { idleSince: null, isWorking: true });
  }

  noteReport(lane: number, sent: SendSettings, report: LaneReport, now: number): void {
    const { backlog, dropped, hasRequestsInFlight: isWorking } = report;
    const isIdle = lane >= sent.lanes && backlog === 0 && !isWorking;
    const idleSince = isIdle ? (this.records.get(lane)?.idleSince ?? now) : null;
    this.change(lane, { version: sent.version, backlog, dropped, isWorking, idleSince });
  }

  save(): void {
    this.stored.save({ state: this.state, records: [...this.records] });
  }

  clear(): void {
    this.stored.delete();
    this.records.clear();
    this.state = { ...this.state, erasedAt: null };
  }

  private change(lane: number, change: Partial<LaneRecord>): void {
    this.records.set(lane, { ...(this.records.get(lane) ?? NEW_RECORD), ...change });
  }

  private where(test: (record: LaneRecord, lane: number) => boolean): number[] {
    return [...this.records].filter(([lane, record]) => test(record, lane)).map(([lane]) => lane);
  }
}
