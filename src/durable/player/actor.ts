import type { Page } from "../../api/common.ts";
import type { Device, DeviceRequest } from "../../api/devices.ts";
import type { FeedEvent, FeedPage } from "../../api/feed.ts";
import type { RatingChange, Ticket } from "../../api/ladder.ts";
import { FIGURE_LIMITS } from "../../api/ladder-figures.ts";
import { LIMITS } from "../../api/limits.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Refund } from "../../api/voids.ts";
import { isLimited, settingsOf } from "../../platform/settings.ts";
import type { Habits } from "../../rules/bots/habits.ts";
import { changesOf, type Rating, ratingAt } from "../../rules/ladder/rating.ts";
import { ratingKey } from "../../rules/ladder/seasons.ts";
import { type Tally, tallyOf } from "../../rules/ladder/tally.ts";
import type { Region } from "../../rules/regions.ts";
import type { IndexEntry } from "../../store/player-index.ts";
import { refuseSocket, socketParamsOf } from "../base/sockets.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import type { Notice } from "../match/notices.ts";
import { checkAccount, indexEntryOf, withChanges } from "./account.ts";
import { type Entered, Entering, type EntryRequest, habitsIn } from "./entering.ts";
import { refusalForConduct } from "./fair-play.ts";
import type { FeedListener } from "./feed.ts";
import { withEvents } from "./feed-log.ts";
import type { PastResult } from "./history.ts";
import { InventoryActor } from "./inventory-actor.ts";
import type { TicketState } from "./matchmaking.ts";
import { refusalOfUnowned } from "./ownership.ts";
import type { MatchResult } from "./results.ts";
import { eventsOf, type MatchEnding, resultOf, withResult } from "./results.ts";
import type { ActiveMatch } from "./storage.ts";
import { type Search, ticketView } from "./tickets.ts";
import { voiding } from "./voids.ts";

/** What a rated match did to one player. */
export interface RatedResult {
  entry: IndexEntry;
  change: MatchResult["change"];
}

export interface TicketRequest {
  id: string;
  requestHash: string;
  epoch: number;
  region?: Region;
  search: Omit<Search, "rated">;
}

const BUSY: Refusal = {
  code: "rate_limited",
  detail: "This player's history has too many readers. Try again shortly.",
};
const RECOUNTS_PER_SECOND = 2;

/** One for each player, near them. Beside the account, it owns their ratings, history, tickets and event feed. */
export class PlayerActor extends InventoryActor {
  private readonly entering = new Entering(this.env, this.storage, this.matchmaking);
  private readonly recounts = new TokenBucket(RECOUNTS_PER_SECOND);
  private readonly readers = new TokenBucket(LIMITS.historyReadsPerSecond);

  // Matches

  async enter(entry: EntryRequest): Promise<Outcome<Entered>> {
    await this.ready();
    return this.entering.enter(this.playerId, entry);
  }

  undo(matchId: string, attempt: string): void {
    this.entering.undo(matchId, attempt);
  }

  /** From a match's outbox. Idempotent. For a rated match it returns the player's new rating. */
  async finish(ending: MatchEnding): Promise<RatedResult | null> {
    // During a deploy, a match on the old code sends only its id. Failing makes it send the result once it is upgraded.
    if (typeof ending === "string") throw new Error("The match still runs the first release");
    await this.ready();
    const { account, matches } = this.data;
    if (!account) return null;
    const { matchId, endedAt, summary, against } = ending;
    const known = this.storage.history.find(ending);
    const result = known ?? resultOf(this.data, ending);
    if (summary && !account.deleted && !known) this.storage.addResult(result);
    else if (matches.some((each) => each.matchId === matchId) || (!summary && !account.deleted)) {
      // An aborted match leaves only its habits, and nothing is kept for a deleted account.
      const after = withResult(this.data, account.deleted || summary ? { matchId, endedAt } : ending);
      this.storage.write(known ? { ...after, feed: this.data.feed } : after);
    }
    const rated = against &&
      !account.deleted && { entry: indexEntryOf(this.data, ratingKey(against)), change: result.change };
    this.matchmaking.announce();
    await this.feed.pushUnlessSeen(matchId, eventsOf(result));
    return rated || null;
  }

  /** From a match's outbox, after `finish`. Idempotent. Returns null if the match did not change this player's rating. */
  async voidResult(
    match: Pick<MatchResult, "matchId" | "endedAt">,
  ): Promise<{ entry: IndexEntry; refund: Refund } | null> {
    await this.ready();
    const known = this.storage.history.find(match);
    if (!known) return null;
    const { change, result } = known.voided
      ? { change: null, result: known }
      : voiding(this.data, this.playerId, known);
    if (change) this.storage.write(change, () => this.storage.history.replace(result));
    this.feed.announce();
    const refund = result.voided?.refund;
    return refund ? { entry: indexEntryOf(this.data, ratingKey(refund)), refund } : null;
  }

  /** For the operator, to void them. */
  voidable(since: number, keepLosses: boolean, limit: number): Promise<Outcome<string[]>> {
    return this.withAccount({}, () =>
      accept(this.storage.history.voidable(since, keepLosses, limit).map(({ matchId }) => matchId)),
    );
  }

  /** From a match's outbox, while the match is not over. Idempotent. */
  async notify(matchId: string, notices: Notice[]): Promise<void> {
    const { matches, feed } = this.data;
    const match = matches.find((each) => each.matchId === matchId);
    if (!match || !feed) return;
    const fresh = notices.filter(({ position }) => position > (match.notified ?? 0));
    if (fresh.length > 0) {
      const notified = Math.max(...fresh.map(({ position }) => position));
      this.storage.write({
        matches: matches.map((each) => (each === match ? { ...match, notified } : each)),
        feed: withEvents(
          feed,
          fresh.map(({ event }) => event),
        ),
      });
      this.feed.announce();
    }
    await this.feed.pushUnlessSeen(
      matchId,
      notices.map(({ event }) => event),
    );
  }

  /** Newest first. Some may be over, or may never have been made: only the match itself knows. */
  matches(): ActiveMatch[] {
    return this.data.matches;
  }

  /** Takes entries that `matches` gave. One that has been renewed since then stays. */
  leave(gone: ActiveMatch[]): void {
    const isGone = ({ matchId, at }: ActiveMatch) => gone.some((each) => each.matchId === matchId && each.at === at);
    const matches = this.data.matches.filter((each) => !isGone(each));
    if (matches.length < this.data.matches.length) this.storage.write({ matches });
  }

  /** A move makes no call to the player, so they learn of it from a recount. */
  noteMoved(matchIds: string[]): void {
    const matches = this.data.matches.map((each) =>
      matchIds.includes(each.matchId) ? { ...each, unmoved: undefined } : each,
    );
    this.storage.write({ matches });
  }

  /** A recount asks every match, so a flood of refused requests must not each start one. */
  mayRecount(): boolean {
    return this.recounts.take(Date.now());
  }

  habits(epoch: number, game: string): Promise<Outcome<Habits[]>> {
    return this.withAccount({ epoch }, () => accept(habitsIn(this.data, game)));
  }

  async ratingIn(bracket: string): Promise<Rating> {
    await this.ready();
    return ratingAt(this.data.ratings[bracket], Date.now());
  }

  history(limit: number, before?: [endedAt: number, matchId: string]): Promise<Outcome<Page<PastResult>>> {
    return this.forReader(() => this.storage.history.matches(limit, before));
  }

  ratingChanges(key: string, limit: number, before = Number.POSITIVE_INFINITY): Promise<Outcome<Page<RatingChange>>> {
    return this.forReader(() => {
      return this.storage.history.ratingChanges(key, limit, Math.min(before, changesOf(this.data.ratings[key]) + 1));
    });
  }

  /** For a designer's figures. */
  async tally(ratingKeys: string[]): Promise<Tally> {
    await this.ready();
    return tallyOf(this.storage.history.sides(ratingKeys, FIGURE_LIMITS.matchesPerPlayer));
  }

  // Tickets

  /** Idempotent. The caller offers the ticket to a lobby. */
  async takeTicket({ id, requestHash, epoch, region, search }: TicketRequest): Promise<Outcome<TicketState>> {
    await this.catchUp();
    const checked = checkAccount(this.data, { epoch, unbanned: true });
    if (!checked.ok) return checked;
    const repeat = this.matchmaking.repeatOf(id, requestHash);
    if (repeat) return repeat;
    const refusal =
      refusalOfUnowned(this.data.items, search.requiredItems) ??
      this.matchmaking.refusalToQueue() ??
      this.entering.overQuota("seated") ??
      (isLimited(this.env) ? refusalForConduct(this.data, Date.now()) : null);
    if (refusal) return refuse(refusal);
    const account = withChanges(checked.value, { region });
    const rated = account.keyId !== null || this.data.hasIdentity || settingsOf(this.env).GUESTS === "open";
    return accept(this.matchmaking.add(id, requestHash, { ...search, rated }, { account }));
  }

  async askTicket(id: string, store = true): Promise<Outcome<TicketState>> {
    await this.catchUp();
    return this.matchmaking.ask(id, store);
  }

  async cancelTicket(id: string): Promise<Outcome<TicketState>> {
    await this.catchUp();
    return this.matchmaking.cancel(id);
  }

  discardTicket(id: string): void {
    this.matchmaking.discard(id);
  }

  confirmTicket(matchId: string): void {
    this.matchmaking.confirm(matchId);
  }

  /** Looks without keeping the ticket alive. */
  async waitingTicket(): Promise<Ticket | null> {
    await this.catchUp();
    const ticket = this.matchmaking.latest && ticketView(this.matchmaking.latest);
    return ticket?.status === "waiting" ? ticket : null;
  }

  // The feed and push

  async events(epoch: number, after?: number): Promise<Outcome<FeedPage>> {
    await this.catchUp();
    return this.withAccount({ epoch }, () => accept(this.feed.read(after)));
  }

  /** From one of the player's own webhooks. Idempotent. */
  announce(event: FeedEvent): void {
    const { feed } = this.data;
    const isSame = (each: FeedEvent) => each.at === event.at && each.webhookId === event.webhookId;
    if (!feed || feed.events.some(isSame)) return;
    this.storage.write({ feed: withEvents(feed, [event]) });
    this.feed.announce();
  }

  devices(epoch: number): Promise<Outcome<Device[]>> {
    return this.withAccount({ epoch }, () => accept(this.push.devices));
  }

  registerDevice(epoch: number, id: string, device: DeviceRequest): Promise<Outcome<Device>> {
    return this.withAccount({ epoch, unbanned: true }, () => {
      const registered = this.push.register(id, device);
      if (registered.ok) this.feed.start();
      return registered;
    });
  }

  removeDevice(epoch: number, id: string): Promise<Outcome<void>> {
    return this.withAccount({ epoch }, () => accept(this.push.remove(id)));
  }

  // Sockets, for a ticket's long poll and for the feed

  override async fetch(request: Request): Promise<Response> {
    const params = socketParamsOf<{ ticketId: string } | FeedListener>(request);
    if ("ticketId" in params) return this.matchmaking.listen(params.ticketId);
    await this.catchUp();
    const checked = checkAccount(this.data, { epoch: params.epoch });
    return checked.ok ? this.feed.listen(params) : refuseSocket(checked.refusal);
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    this.feed.receive(socket, message);
  }

  /** Anyone may read a history, so readers are limited to keep the object free for its player. */
  private async forReader<T>(read: () => T): Promise<Outcome<T>> {
    if (isLimited(this.env) && !this.readers.take(Date.now())) return refuse(BUSY);
    return this.withAccount({}, () => accept(read()));
  }
}
