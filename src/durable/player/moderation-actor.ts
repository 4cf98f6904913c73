import { MODERATION_LIMITS, type RenameRequest } from "../../api/moderation.ts";
import { EXPORT_LIMITS } from "../../api/player-export.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { isLimited } from "../../platform/settings.ts";
import { UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import type { Owner } from "../../store/webhooks.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import { type AccountAndProfile, erased, mayManage, NO_BAN, NO_PLAYER, NOT_THEIRS, type Requester } from "./account.ts";
import { AccountActor } from "./account-actor.ts";
import { exportOf, type HeldByPlayer } from "./export.ts";
import type { StoredBlock } from "./storage.ts";

const NOT_THEIRS_TO_BAN: Refusal = {
  code: "forbidden",
  detail: "That player is not this key's, or was banned by the operator.",
};
const NOT_THEIRS_TO_RENAME: Refusal = {
  code: "forbidden",
  detail: "That player is not this key's, or the operator has locked their name.",
};
const TOO_MANY_BLOCKS: Refusal = {
  code: "quota_exceeded",
  detail: `You have blocked ${MODERATION_LIMITS.blocks} players. Unblock one first.`,
  retryAfter: 3600,
};
const TOO_MANY_EXPORTS: Refusal = {
  code: "rate_limited",
  detail: `An account can be exported ${EXPORT_LIMITS.perSecond} times a second. Try again shortly.`,
};
/** A deletion takes several calls in a row. What is left after this long is done after the reply. */
const ERASURE_WAIT_MS = 5000;

/** The part of a player's Durable Object that handles bans, name locks, blocks, export and deletion. */
export abstract class ModerationActor extends AccountActor {
  private readonly exports = new TokenBucket(EXPORT_LIMITS.perSecond);

  /** Replaces any earlier ban. Ratings are kept, so the end of a ban restores them. */
  ban(by: Owner, banReason: string | null, bannedUntil: number | null): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount({}, (account) => {
      if (!mayManage(by, account, account.bannedBy)) return refuse(NOT_THEIRS_TO_BAN);
      this.matchmaking.cancelLatest();
      return this.changeAccount({
        account: { ...account, bannedBy: by, banReason, bannedUntil },
        challengesVersion: this.data.challengesVersion + 1,
      });
    });
  }

  /** A deleted player's ban can be lifted too, which frees their external id and identities. */
  async liftBan(by: Owner): Promise<Outcome<unknown>> {
    await this.ready();
    const { account } = this.data;
    if (!account || (account.deleted && account.bannedBy === null)) return refuse(NO_PLAYER);
    if (!mayManage(by, account, account.bannedBy)) return refuse(NOT_THEIRS_TO_BAN);
    return this.changeAccount({ account: { ...account, ...NO_BAN } });
  }

  rename(by: Owner, { name, nameLocked }: RenameRequest): Promise<Outcome<AccountAndProfile>> {
    return this.withAccount({}, (account) => {
      if (!mayManage(by, account, account.nameLockedBy)) return refuse(NOT_THEIRS_TO_RENAME);
      const lock = nameLocked === undefined ? {} : { nameLockedBy: nameLocked ? by : null };
      return this.changeAccount({ account: { ...account, name: name ?? account.name, ...lock } });
    });
  }

  blocks(epoch: number): Promise<Outcome<StoredBlock[]>> {
    return this.withAccount({ epoch }, () => accept(this.data.blocks));
  }

  block(epoch: number, playerId: string): Promise<Outcome<null>> {
    return this.withAccount({ epoch }, () => {
      const { blocks } = this.data;
      if (blocks.some((each) => each.playerId === playerId)) return accept(null);
      if (blocks.length >= MODERATION_LIMITS.blocks) return refuse(TOO_MANY_BLOCKS);
      return this.changeBlocks([{ playerId, at: Date.now() }, ...blocks]);
    });
  }

  unblock(epoch: number, playerId: string): Promise<Outcome<null>> {
    return this.withAccount({ epoch }, () => {
      const blocks = this.data.blocks.filter((each) => each.playerId !== playerId);
      return blocks.length < this.data.blocks.length ? this.changeBlocks(blocks) : accept(null);
    });
  }

  /** An export goes on to call D1 and many other objects, so it has a rate of its own. */
  exportAccount(by: Requester, before?: [endedAt: number, matchId: string]): Promise<Outcome<HeldByPlayer>> {
    return this.withAccount("epoch" in by ? by : {}, (account) => {
      if ("owner" in by && !mayManage(by.owner, account)) return refuse(NOT_THEIRS);
      if (isLimited(this.env) && !this.exports.take(Date.now())) return refuse(TOO_MANY_EXPORTS);
      return accept({ ...exportOf(this.storage, account, before), devices: this.push.devices });
    });
  }

  /** Erases what this object holds, and leaves the rest to the outbox. Idempotent. */
  async deleteAccount(by: Requester): Promise<Outcome<null>> {
    await this.catchUp();
    const { account, erasure } = this.data;
    if (!account) return refuse("epoch" in by ? UNKNOWN_CREDENTIAL : NO_PLAYER);
    if ("owner" in by && !mayManage(by.owner, account)) return refuse(NOT_THEIRS);
    if ("epoch" in by && !account.deleted && by.epoch !== account.epoch) return refuse(UNKNOWN_CREDENTIAL);
    if (!erasure) {
      this.matchmaking.cancelLatest();
      this.writeAccount(erased(this.data, account), () => this.storage.eraseHistory());
    }
    await this.waitForOutbox(ERASURE_WAIT_MS);
    return accept(null);
  }

  private async changeBlocks(blocks: StoredBlock[]): Promise<Outcome<null>> {
    this.storage.write({ blocks, challengesVersion: this.data.challengesVersion + 1 });
    await this.waitForOutbox();
    return accept(null);
  }
}
