import type { Page } from "../../api/common.ts";
import type { RatingChange, Ticket } from "../../api/ladder.ts";
import { LIMITS } from "../../api/limits.ts";
import { type Card, type ProfileChange, placeholderCard, type SignUp } from "../../api/players.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { isLimited, settingsOf } from "../../platform/settings.ts";
import { waitForCallback } from "../../platform/time.ts";
import { UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import type { Habits } from "../../rules/bots/habits.ts";
import { type Rating, ratingAt } from "../../rules/ladder/rating.ts";
import { DEFAULT_REGION, type Region } from "../../rules/regions.ts";
import type { IndexEntry } from "../../store/player-index.ts";
import { type Account, cardOf } from "../../store/players.ts";
import { keyOwner, OPERATOR, type Owner } from "../../store/webhooks.ts";
import { Actor } from "../base/actor.ts";
import { Outbox } from "../base/outbox.ts";
import { socketParamsOf } from "../base/sockets.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import { indexAccount } from "../indexer/client.ts";
import {
  type AccountAndProfile,
  type AccountCheck,
  bannedRefusal,
  checkAccount,
  erased,
  indexEntryOf,
  signedOut,
  withChanges,
  withProfile,
  withSignIn,
} from "./account.ts";
import { type Entered, Entering, type EntryRequest, habitsIn } from "./entering.ts";
import type { PastResult } from "./history.ts";
import { importPlayer } from "./import.ts";
import { Matchmaking, type TicketState } from "./matchmaking.ts";
import { type MatchEnding, nextVersion, resultOf, withResult } from "./results.ts";
import { type ActiveMatch, type PlayerData, PlayerStorage } from "./storage.ts";
import { type Search, ticketView } from "./tickets.ts";

export interface TicketRequest {
  id: string;
  requestHash: string;
  epoch: number;
  region?: Region;
  search: Omit<Search, "rated">;
}

const NOT_THEIRS: Refusal = {
  code: "forbidden",
  detail: "That player is not this key's, or was banned by the operator.",
};
const BUSY: Refusal = {
  code: "rate_limited",
  detail: "This player's history has too many readers. Try again shortly.",
};
const RECOUNTS_PER_SECOND = 2;
/** A change to the account waits this long for the index, so that a read which follows it usually sees it. */
const INDEX_WAIT_MS = 2000;

/** One for each player, near them. It owns all that play needs: account, sign-ins, ratings, history and tickets. */
export class PlayerActor extends Actor {
  private readonly storage = new PlayerStorage(this.ctx.storage);
  private readonly matchmaking = new Matchmaking(this.ctx, this.env, this.storage);
  private readonly entering = new Entering(this.env, this.storage, this.matchmaking);
  private readonly recounts = new TokenBucket(RECOUNTS_PER_SECOND);
  private readonly readers = new TokenBucket(LIMITS.historyReadsPerSecond);
  private importing: Promise<void> | undefined;
  private readonly outbox = new Outbox(
    {
      label: `player:${this.ctx.id}`,
      destinations: () => [{ name: "index", upTo: this.data.accountVersion, send: () => this.sendAccountToIndex() }],
      save: (cursors) => {
        this.storage.write({ cursors });
        if (this.outbox.empty) this.wakeUp.postponeTo(Number.POSITIVE_INFINITY);
        else this.onAlarm();
      },
    },
    this.storage.data.cursors,
  );

  // The account

  account(check: AccountCheck): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount(check, () => accept(withProfile(this.data)));
  }

  async card(): Promise<Card> {
    await this.ready();
    return this.data.account ? cardOf(this.data.account) : placeholderCard(this.playerId);
  }

  /** The account that a refresh token opens. */
  async signedIn(tokenHash: string): Promise<Outcome<AccountAndProfile>> {
    await this.ready();
    return this.data.signIns.includes(tokenHash) ? this.account({ unbanned: true }) : refuse(UNKNOWN_CREDENTIAL);
  }

  changeProfile(epoch: number, change: ProfileChange): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount({ epoch, unbanned: true }, (account) =>
      this.changeAccount({ account: withChanges(account, change) }),
    );
  }

  /** Leaves one new sign-in. It takes a current refresh token, so that a leaked 15-minute token cannot take the account. */
  async signOutEverywhere(epoch: number, tokenHash: string, newTokenHash: string): Promise<Outcome<AccountAndProfile>> {
    await this.ready();
    if (!this.data.signIns.includes(tokenHash)) return this.signedIn(newTokenHash);
    return this.withAccount({ epoch, unbanned: true }, (account) => {
      this.matchmaking.cancelLatest();
      return this.changeAccount({ ...signedOut(account), signIns: [newTokenHash] });
    });
  }

  /** The operator may ban anyone, and a key its own players. Ratings are kept, so lifting a ban restores them. */
  setBan(by: Owner, banned: boolean): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount({}, (account) => {
      const isTheirs = account.keyId !== null && by === keyOwner(account.keyId) && account.bannedBy !== OPERATOR;
      if (by !== OPERATOR && !isTheirs) return refuse(NOT_THEIRS);
      if (banned) this.matchmaking.cancelLatest();
      return this.changeAccount({ account: { ...account, bannedBy: banned ? by : null } });
    });
  }

  /** For a studio's own server. A deleted player is `not_found`, unless they were banned. */
  async signInExternally(change: SignUp, tokenHash: string): Promise<Outcome<AccountAndProfile>> {
    await this.ready();
    if (this.data.account?.bannedBy) return refuse(bannedRefusal(this.playerId));
    return this.withAccount({}, (account) =>
      this.changeAccount({ account: withChanges(account, change), signIns: withSignIn(this.data, tokenHash) }),
    );
  }

  /** A link signs in once. A repeat gets that sign-in, unless it has been revoked. */
  signInByLink(epoch: number, nonce: string, tokenHash: string, region?: Region): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount({ unbanned: true }, (account) => {
      const { link } = this.data;
      if ((link?.nonce === nonce && link.used) || epoch !== account.epoch) return this.signedIn(tokenHash);
      const moved = withChanges(account, { region });
      // Another nonce means that the link was replaced in D1, and that `replaceLink` never arrived here.
      const before = link && link.nonce !== nonce ? signedOut(moved) : { account: moved, signIns: this.data.signIns };
      return this.changeAccount({ ...before, signIns: withSignIn(before, tokenHash), link: { nonce, used: true } });
    });
  }

  /** Signs the player out, since the last link may have reached the wrong person. The same nonce again does nothing. */
  replaceLink(nonce: string): Promise<Outcome<unknown>> {
    return this.withAccount<unknown>({}, (account) =>
      this.data.link?.nonce === nonce
        ? accept(null)
        : this.changeAccount({ ...signedOut(account), link: { nonce, used: false } }),
    );
  }

  /** Returns the unfinished matches, for the caller to resign. A repeat returns those that are left. */
  async deleteAccount(epoch: number): Promise<Outcome<ActiveMatch[]>> {
    await this.catchUp();
    if (this.data.account?.deleted) return accept(this.data.matches);
    return this.withAccount({ epoch }, async (account) => {
      this.matchmaking.cancelLatest();
      await this.changeAccount(erased(this.data, account), () => this.storage.eraseHistory());
      return accept(this.data.matches);
    });
  }

  /** Sends the account and its ratings to the index again, as after D1 has been restored from a backup. */
  async reindex(): Promise<void> {
    await this.ready();
    if (this.data.account) await this.changeAccount({});
  }

  // Matches

  async enter(entry: EntryRequest): Promise<Outcome<Entered>> {
    await this.ready();
    return this.entering.enter(this.playerId, entry);
  }

  undo(matchId: string, attempt: string): void {
    this.entering.undo(matchId, attempt);
  }

  /** From a match's outbox. Idempotent. For a rated match it returns the player's rating, for the index. */
  async finish(ending: MatchEnding): Promise<IndexEntry | null> {
    // During a deploy, a match on the old code sends only its id. Failing makes it send the result once it is upgraded.
    if (typeof ending === "string") throw new Error("The match still runs the first release");
    await this.ready();
    const { account, matches } = this.data;
    if (!account) return null;
    const { matchId, endedAt, summary, against } = ending;
    if (summary && !account.deleted && !this.storage.history.has(ending))
      this.storage.addResult(resultOf(this.data, ending));
    else if (matches.some((each) => each.matchId === matchId) || (!summary && !account.deleted)) {
      // An aborted match leaves only its habits, and nothing is kept for a deleted account.
      this.storage.write(withResult(this.data, account.deleted || summary ? { matchId, endedAt } : ending));
    }
    this.matchmaking.announce();
    return against && !account.deleted ? indexEntryOf(this.data, against.bracket) : null;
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

  ratingChanges(
    bracket: string,
    limit: number,
    before = Number.POSITIVE_INFINITY,
  ): Promise<Outcome<Page<RatingChange>>> {
    return this.forReader(() => {
      const played = this.data.ratings[bracket]?.played ?? 0;
      return this.storage.history.ratingChanges(bracket, limit, Math.min(before, played + 1));
    });
  }

  // Tickets

  /** Idempotent. The caller offers the ticket to a lobby. */
  async takeTicket({ id, requestHash, epoch, region, search }: TicketRequest): Promise<Outcome<TicketState>> {
    await this.catchUp();
    const checked = checkAccount(this.data, { epoch, unbanned: true });
    if (!checked.ok) return checked;
    const repeat = this.matchmaking.repeatOf(id, requestHash);
    if (repeat) return repeat;
    const refusal = this.matchmaking.refusalToQueue() ?? this.entering.overQuota("seated");
    if (refusal) return refuse(refusal);
    const account = withChanges(checked.value, { region });
    const rated = account.keyId !== null || settingsOf(this.env).GUESTS === "open";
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

  override fetch(request: Request): Response {
    return this.matchmaking.listen(socketParamsOf<{ ticketId: string }>(request).ticketId);
  }

  protected onAlarm(): void {
    const now = Date.now();
    this.outbox.flush(now);
    this.wakeUp.fireBy(this.outbox.dueAt(now));
  }

  private get data(): PlayerData {
    return this.storage.data;
  }

  /** The object's name is missing when an alarm has woken it, but only an object with an account sets one. */
  private get playerId(): string {
    return this.data.account?.id ?? (this.ctx.id.name as string);
  }

  private async ready(): Promise<void> {
    if (this.data.account) return;
    this.importing ??= importPlayer(this.env, this.storage, this.playerId).finally(() => {
      this.importing = undefined;
    });
    await this.importing;
  }

  private async catchUp(): Promise<void> {
    await this.ready();
    await this.matchmaking.catchUp();
  }

  private async withAccount<T>(
    check: AccountCheck,
    act: (account: Account) => Outcome<T> | Promise<Outcome<T>>,
  ): Promise<Outcome<T>> {
    await this.ready();
    const checked = checkAccount(this.data, check);
    return checked.ok ? act(checked.value) : checked;
  }

  /** Anyone may read a history, so readers are limited to keep the object free for its player. */
  private async forReader<T>(read: () => T): Promise<Outcome<T>> {
    if (isLimited(this.env) && !this.readers.take(Date.now())) return refuse(BUSY);
    return this.withAccount({}, () => accept(read()));
  }

  private async changeAccount(
    change: Partial<PlayerData>,
    alongside?: () => void,
  ): Promise<Outcome<AccountAndProfile>> {
    const version = nextVersion(this.data);
    this.storage.write({ ...change, version, accountVersion: version }, alongside);
    const reply = withProfile(this.data);
    this.onAlarm();
    await waitForCallback(INDEX_WAIT_MS, (done) => void this.outbox.idle().then(done));
    return accept(reply);
  }

  private sendAccountToIndex(): Promise<void> {
    return indexAccount(this.env, this.data.account?.region ?? DEFAULT_REGION, indexEntryOf(this.data));
  }
}
