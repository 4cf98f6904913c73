// What a push says, and how long it is worth delivering.
import type { PushPayload } from "../../api/devices.ts";
import type { FeedEvent } from "../../api/feed.ts";
import { hashOf } from "../secrets.ts";
import { DAY_MS } from "../time.ts";

export interface PushMessage {
  payload: PushPayload;
  expiresAt: number;
  ttlSeconds: number;
  /** A newer message replaces an undelivered one with the same key. Web Push allows 32 characters. */
  collapseKey: string;
  /** Whether it may wake a sleeping device. */
  isUrgent: boolean;
}

/** The most useful first. The texts are fixed, so that nothing a player wrote reaches another's lock screen. */
const TEXTS: Record<FeedEvent["type"], string> = {
  "match.finished": "Your match is over.",
  "match.aborted": "Your match was called off.",
  "deadline-near": "Your time to move is running out.",
  "your-turn": "It is your turn.",
  "match.started": "Your match has started.",
  "tournament.call": "Your tournament match is ready.",
  invited: "You have been invited to a match.",
  "match.voided": "One of your matches was voided.",
  "rating.changed": "Your rating has changed.",
  "inventory.changed": "Your items have changed.",
  "webhook.disabled": "One of your webhooks was disabled.",
};
const BY_USEFULNESS = Object.keys(TEXTS);
/** FCM refuses a longer one. */
const LONGEST_TTL_MS = 28 * DAY_MS;

/** The payload of the most useful of one match's events. Null if they have all expired. */
export function choosePayload(events: FeedEvent[], now: number): PushPayload | null {
  const [best] = events
    .filter((event) => expiryOf(event) > now)
    .sort((x, y) => BY_USEFULNESS.indexOf(x.type) - BY_USEFULNESS.indexOf(y.type) || y.at.localeCompare(x.at));
  if (!best) return null;
  const { type, at, matchId, tournamentId, deadline } = best;
  return { type, at, matchId, tournamentId, deadline, text: TEXTS[type] };
}

export function expiryOf({ at, deadline }: Pick<FeedEvent, "at" | "deadline">): number {
  return deadline ? Date.parse(deadline) : Date.parse(at) + DAY_MS;
}

export function messageOf(payload: PushPayload, now: number): PushMessage {
  const expiresAt = Math.min(expiryOf(payload), now + LONGEST_TTL_MS);
  return {
    payload,
    expiresAt,
    ttlSeconds: Math.max(0, Math.ceil((expiresAt - now) / 1000)),
    collapseKey: hashOf(payload.matchId ?? payload.type).slice(0, 32),
    isUrgent: payload.deadline !== undefined || payload.type === "match.started",
  };
}
