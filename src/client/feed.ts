import type { FeedEvent, FeedPage } from "../api/feed.ts";
import { FEED_PATH, FeedPages } from "./feed-pages.ts";
import type { Session } from "./session.ts";

export interface FeedOptions {
  /** A feed's `cursor`, or a page's `next`. Without it, the feed starts from now. */
  after?: string;
  signal?: AbortSignal;
}

export interface FollowOptions extends FeedOptions {
  /** Return false while nobody is looking at the app, so that the socket's events are still pushed. */
  acknowledge?(): boolean;
}

/** Stands for events that the server has dropped. The app should load its state again. */
export type MissedEvents = { type: "missed" } & { [Field in Exclude<keyof FeedEvent, "type">]?: undefined };

/** The server has cursors only between pages. Within one, the client adds "+N" for the events already handed out. */
function splitCursor(cursor: string | undefined): [after: string | undefined, taken: number] {
  const [, after = cursor, taken = 0] = /^(.+)\+(\d+)$/.exec(cursor ?? "") ?? [];
  return [after, Number(taken)];
}

export async function eventPage(session: Session, options: FeedOptions & { wait?: number }): Promise<FeedPage> {
  const [after, taken] = splitCursor(options.after);
  const requestOptions = { query: { after, wait: options.wait }, signal: options.signal };
  const page = await session.request<FeedPage>("GET", FEED_PATH, requestOptions);
  if (page.missed) return page;
  return { ...page, items: page.items.slice(taken), next: page.next === after ? (options.after ?? after) : page.next };
}

/** The player's events, in order and each once. One loop at a time may read it. */
export class Feed implements AsyncIterable<FeedEvent | MissedEvents> {
  private readonly pages: FeedPages;
  private readonly signal: AbortSignal | undefined;
  private after: string | undefined;
  private taken: number;
  private first: Promise<void> | undefined;
  /** The page that is being handed out. */
  private page: FeedPage | undefined;

  /** @internal Feeds come from `Tiltyard`. */
  constructor(session: Session, { after, signal, acknowledge = () => true }: FollowOptions) {
    this.pages = new FeedPages(session, acknowledge, signal);
    this.signal = signal;
    [this.after, this.taken] = splitCursor(after);
  }

  /** Pass this as `after` to go on behind the last event that was yielded. A new feed has none until it is live. */
  get cursor(): string | undefined {
    return this.taken > 0 ? `${this.after}+${this.taken}` : this.after;
  }

  /** Connects, and resolves once the server has answered. Whatever happens from then on will be yielded. */
  live(): Promise<void> {
    this.first ??= this.pages.next(this.after).then(
      (page) => {
        this.after ??= page.next;
        this.page = page;
      },
      (error) => {
        this.first = undefined;
        throw error;
      },
    );
    return this.first;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<FeedEvent | MissedEvents, never> {
    try {
      await this.live();
      for (;;) {
        this.page ??= await this.pages.next(this.after);
        yield* this.eventsOf(this.page);
        this.page = undefined;
      }
    } finally {
      this.first = this.page = undefined;
      this.pages.close();
    }
  }

  private *eventsOf({ items, next, missed }: FeedPage): Generator<FeedEvent | MissedEvents> {
    // The count is from the page's start, which has moved if events were dropped.
    if (missed) this.taken = 0;
    const events = items.slice(this.taken);
    const finish = () => {
      if (next !== this.after) [this.after, this.taken] = [next, 0];
    };
    if (events.length === 0) finish();
    if (missed) yield { type: "missed" };
    for (const event of events) {
      if (this.signal?.aborted) throw this.signal.reason ?? new Error("Aborted.");
      this.taken++;
      if (event === events[events.length - 1]) finish();
      yield event;
    }
  }
}
