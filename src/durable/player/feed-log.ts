// A player's latest events, as they are stored. A cursor is the number of the last event that its holder has.
import { FEED_LIMITS, type FeedEvent, type FeedPage } from "../../api/feed.ts";

export type NumberedEvent = FeedEvent & { n: number };

export interface StoredFeed {
  /** Oldest first. */
  events: NumberedEvent[];
  /** The number of the latest event. */
  last: number;
  /** The number of the latest event that has been dropped for lack of room. */
  dropped: number;
}

/** Numbering starts from the clock, so that a cursor from before a loss of the feed reads as too old. */
export function newFeed(now: number): StoredFeed {
  return { events: [], last: now, dropped: now };
}

export function withEvents(feed: StoredFeed | null, added: FeedEvent[]): StoredFeed | null {
  if (!feed) return null;
  const all = [...feed.events, ...added.map((event, i) => ({ ...event, n: feed.last + 1 + i }))];
  const dropped = all.at(-FEED_LIMITS.eventsKept - 1)?.n ?? feed.dropped;
  return { events: all.slice(-FEED_LIMITS.eventsKept), last: feed.last + added.length, dropped };
}

/** For a ladder match that was not made after all. */
export function withoutMatch(feed: StoredFeed | null, matchId: string): StoredFeed | null {
  return feed && { ...feed, events: feed.events.filter((event) => event.matchId !== matchId) };
}

/** The page stops before any event of the match `unconfirmed`, which may not exist yet. */
export function pageAfter(feed: StoredFeed, after: number | undefined, unconfirmed: string | null): FeedPage {
  const heldBack = feed.events.find(({ matchId }) => matchId === unconfirmed);
  const last = heldBack ? heldBack.n - 1 : feed.last;
  if (after === undefined) return { items: [], next: String(last), missed: false };
  const items = feed.events.filter(({ n }) => n > after && n <= last).map(({ n: _, ...event }) => event);
  // A cursor from the future was given out before a restore from a backup.
  return { items, next: String(last), missed: after < feed.dropped || after > feed.last };
}
