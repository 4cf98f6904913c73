import { type Card, type ProfileChange, placeholderCard, type SignUp } from "../../api/players.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { waitForCallback } from "../../platform/time.ts";
import { UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import { DEFAULT_REGION, type Region } from "../../rules/regions.ts";
import { type Account, cardOf } from "../../store/players.ts";
import { Actor } from "../base/actor.ts";
import { type Destination, Outbox } from "../base/outbox.ts";
import { indexAccount } from "../indexer/client.ts";
import {
  type AccountAndProfile,
  type AccountCheck,
  bannedRefusal,
  checkAccount,
  indexEntryOf,
  NO_BAN,
  signedOut,
  withChanges,
  withProfile,
  withSignIn,
} from "./account.ts";
import { PLAYER_BACKUP } from "./backup.ts";
import { challengesDestination } from "./blocks.ts";
import { erasureDestinations } from "./erasure.ts";
import { Feed } from "./feed.ts";
import { importPlayer } from "./import.ts";
import { Matchmaking } from "./matchmaking.ts";
import { Push } from "./push.ts";
import { nextVersion } from "./results.ts";
import { type PlayerData, PlayerStorage } from "./storage.ts";

const NAME_LOCKED: Refusal = {
  code: "forbidden",
  detail: "Your name is locked. Only the operator or your studio can change it.",
};
const NOT_A_GUEST: Refusal = { code: "identity_taken", detail: "That player belongs to another key." };
const SIGNING_IN: AccountCheck = { unbanned: true, isSigningIn: true };
/** A change to the account waits this long for the index, so that a read which follows it usually sees it. */
const INDEX_WAIT_MS = 2000;

/** The part of a player's Durable Object that owns their account and sign-ins, and keeps the index up to date. */
export abstract class AccountActor extends Actor {
  protected override readonly backupHooks = PLAYER_BACKUP;
  protected readonly storage: PlayerStorage = new PlayerStorage(this.ctx.storage);
  protected readonly push: Push = new Push(this.env, this.storage, this.wakeUp);
  protected readonly feed: Feed = new Feed(this.ctx, this.storage, this.push);
  protected readonly matchmaking: Matchmaking = new Matchmaking(this.ctx, this.env, this.storage, this.feed);
  private importing: Promise<void> | undefined;
  private readonly outbox = new Outbox(
    {
      label: `player:${this.ctx.id}`,
      destinations: () => this.destinations(),
      save: (cursors) => {
        this.storage.write({ cursors });
        if (this.outbox.empty) this.wakeUp.postponeTo(Math.min(this.push.dueAt, this.banEndsAt));
        else this.flushOutbox();
      },
    },
    this.storage.data.cursors,
  );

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
    return this.data.signIns.includes(tokenHash) ? this.account(SIGNING_IN) : refuse(UNKNOWN_CREDENTIAL);
  }

  changeProfile(epoch: number, change: ProfileChange): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount({ epoch, unbanned: true }, (account) =>
      account.nameLockedBy && (change.name ?? account.name) !== account.name
        ? refuse(NAME_LOCKED)
        : this.changeAccount({ account: withChanges(account, change) }),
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

  /** For a studio's own server. A deleted player is `not_found`, unless they were banned. */
  async signInExternally(change: Partial<SignUp>, tokenHash: string): Promise<Outcome<AccountAndProfile>> {
    await this.ready();
    if (this.data.account?.bannedBy) return refuse(bannedRefusal(this.data.account));
    return this.withAccount({}, (account) =>
      this.changeAccount({ account: withChanges(account, change), signIns: withSignIn(this.data, tokenHash) }),
    );
  }

  /** For a player whose ID token has been checked. With an `epoch`, they are linking it while signed in. */
  signInByIdentity(tokenHash: string, epoch?: number): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount({ ...SIGNING_IN, epoch }, () =>
      this.changeAccount({ hasIdentity: true, signIns: withSignIn(this.data, tokenHash) }),
    );
  }

  /** Makes the guest who holds that refresh token one of a key's players. Idempotent. */
  async adopt(tokenHash: string, keyId: string): Promise<Outcome<AccountAndProfile>> {
    const signedIn = await this.signedIn(tokenHash);
    if (!signedIn.ok || signedIn.value.account.keyId === keyId) return signedIn;
    return this.withAccount({}, (account) =>
      account.keyId === null ? this.changeAccount({ account: { ...account, keyId } }) : refuse(NOT_A_GUEST),
    );
  }

  /** A link signs in once. A repeat gets that sign-in, unless it has been revoked. */
  signInByLink(epoch: number, nonce: string, tokenHash: string, region?: Region): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount(SIGNING_IN, (account) => {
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

  /** Sends the account and its ratings to the index again, as after a restore. Returns false if there is no account. */
  async reindex(): Promise<boolean> {
    await this.ready();
    if (this.data.account) await this.changeAccount({});
    return this.data.account !== null;
  }

  protected async onAlarm(): Promise<void> {
    this.endBanIfDue();
    this.flushOutbox();
    await this.push.retry();
    this.wakeUp.fireBy(this.push.dueAt);
  }

  private flushOutbox(): void {
    const now = Date.now();
    this.outbox.flush(now);
    this.wakeUp.fireBy(Math.min(this.outbox.dueAt(now), this.banEndsAt));
  }

  protected async waitForOutbox(ms = INDEX_WAIT_MS): Promise<void> {
    this.flushOutbox();
    await waitForCallback(ms, (done) => void this.outbox.idle().then(done));
  }

  private destinations(): Destination[] {
    const { erasure, accountVersion } = this.data;
    // Indexing a deletion removes the external id, so it waits until that has been read for the event.
    const upTo = erasure && !erasure.subscribers ? 0 : accountVersion;
    return [
      { name: "index", upTo, send: () => this.sendAccountToIndex() },
      challengesDestination(this.env, this.data),
      ...erasureDestinations(this.env, this.storage),
    ];
  }

  private get banEndsAt(): number {
    return this.data.account?.bannedUntil ?? Number.POSITIVE_INFINITY;
  }

  /** Alarms can be late, so every request checks this too. It also sets the alarm for a ban that came from D1. */
  private endBanIfDue(): void {
    const { account } = this.data;
    if (account && this.banEndsAt <= Date.now()) this.writeAccount({ account: { ...account, ...NO_BAN } });
    else this.wakeUp.fireBy(this.banEndsAt);
  }

  protected get data(): PlayerData {
    return this.storage.data;
  }

  /** The object's name is missing when an alarm has woken it, but only an object with an account sets one. */
  protected get playerId(): string {
    return this.data.account?.id ?? (this.ctx.id.name as string);
  }

  protected async ready(): Promise<void> {
    if (!this.data.account) {
      this.importing ??= importPlayer(this.env, this.storage, this.playerId).finally(() => {
        this.importing = undefined;
      });
      await this.importing;
    }
    this.endBanIfDue();
  }

  protected async catchUp(): Promise<void> {
    await this.ready();
    await this.matchmaking.catchUp();
  }

  protected async withAccount<T>(
    check: AccountCheck,
    act: (account: Account) => Outcome<T> | Promise<Outcome<T>>,
  ): Promise<Outcome<T>> {
    await this.ready();
    const checked = checkAccount(this.data, check);
    return checked.ok ? act(checked.value) : checked;
  }

  protected async changeAccount(change: Partial<PlayerData>): Promise<Outcome<AccountAndProfile>> {
    this.writeAccount(change);
    const reply = withProfile(this.data);
    await this.waitForOutbox();
    return accept(reply);
  }

  protected writeAccount(change: Partial<PlayerData>, alongside?: () => void): void {
    const version = nextVersion(this.data);
    this.storage.write({ ...change, version, accountVersion: version }, alongside);
    this.flushOutbox();
    this.feed.announce();
  }

  private sendAccountToIndex(): Promise<void> {
    return indexAccount(this.env, this.data.account?.region ?? DEFAULT_REGION, indexEntryOf(this.data));
  }
}
