import type { Page } from "../../api/common.ts";
import { type Grant, type GrantRequest, INVENTORY_LIMITS } from "../../api/inventory.ts";
import { accept, invalidFields, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { Account } from "../../store/players.ts";
import { OPERATOR, type Owner } from "../../store/webhooks.ts";
import { mayManage, NOT_THEIRS, type Requester } from "./account.ts";
import { withEvents } from "./feed-log.ts";
import { ModerationActor } from "./moderation-actor.ts";

export interface GrantCall extends GrantRequest {
  by: Owner;
  /** Stands for the caller and their Idempotency-Key. */
  name: string | null;
  requestHash: string;
}

const INVENTORY_FULL: Refusal = {
  code: "quota_exceeded",
  detail: `A player can own ${INVENTORY_LIMITS.itemsPerPlayer} items. Revoke some first.`,
  retryAfter: 86_400,
};
const LEDGER_FULL: Refusal = {
  code: "quota_exceeded",
  detail: `This player's ledger has its ${INVENTORY_LIMITS.grantsPerPlayer} entries. Items can now only be revoked.`,
  retryAfter: 86_400,
};

/** The part of a player's Durable Object that owns their items, and the ledger of grants and revocations. */
export abstract class InventoryActor extends ModerationActor {
  /** Sorted by id. */
  inventory(by: Requester): Promise<Outcome<string[]>> {
    return this.readAs(by, () => this.data.items);
  }

  grants(by: Requester, limit: number, before?: number): Promise<Outcome<Page<Grant>>> {
    return this.readAs(by, () => this.storage.grants.page(limit, before));
  }

  /** A repeat gets the first entry and changes nothing, whatever has been granted or revoked since. */
  grant(call: GrantCall): Promise<Outcome<{ grant: Grant; isNew: boolean }>> {
    return this.withAccount<{ grant: Grant; isNew: boolean }>({}, (account) => {
      if (!mayManage(call.by, account)) return refuse(NOT_THEIRS);
      const earlier = call.name === null ? undefined : this.storage.grants.find(call.name);
      if (earlier)
        return earlier.requestHash === call.requestHash
          ? accept({ grant: earlier.grant, isNew: false })
          : refuse(KEY_REUSED);
      const refusal = this.refusalOfUnknownItems(call);
      if (refusal) return refuse(refusal);
      const recorded = this.recordGrant(call, account);
      return recorded.ok ? accept({ grant: recorded.value, isNew: true }) : recorded;
    });
  }

  /** An item that a game has dropped can still be revoked from those who have it. */
  private refusalOfUnknownItems(request: GrantRequest): Refusal | null {
    const errors = (["grant", "revoke"] as const).flatMap((field) =>
      (request[field] ?? []).flatMap((id, i) =>
        this.env.games.hasItem(id) || (field === "revoke" && this.data.items.includes(id))
          ? []
          : { path: `${field}.${i}`, message: `There is no item "${id}". GET /v1/items lists them` },
      ),
    );
    return errors.length > 0 ? invalidFields(errors) : null;
  }

  private recordGrant(call: GrantCall, { keyId }: Account): Outcome<Grant> {
    const { items: before, feed } = this.data;
    const granted = [...new Set(call.grant)].filter((id) => !before.includes(id));
    const revoked = [...new Set(call.revoke)].filter((id) => before.includes(id));
    const items = [...before.filter((id) => !revoked.includes(id)), ...granted].sort();
    const number = this.storage.grants.length + 1;
    const onlyRevokes = granted.length === 0 && revoked.length > 0;
    if (items.length > INVENTORY_LIMITS.itemsPerPlayer) return refuse(INVENTORY_FULL);
    if (number > INVENTORY_LIMITS.grantsPerPlayer && !onlyRevokes) return refuse(LEDGER_FULL);

    const at = iso(Date.now());
    const reason = call.reason ?? null;
    const grant = { number, at, keyId: call.by === OPERATOR ? null : keyId, granted, revoked, reason };
    const event = { type: "inventory.changed", at, grantNumber: number } as const;
    const change = granted.length + revoked.length > 0 ? { items, feed: withEvents(feed, [event]) } : {};
    this.storage.write(change, () => this.storage.grants.add(grant, call.name, call.requestHash));
    this.matchmaking.expireIfUnowned();
    this.feed.announce();
    return accept(grant);
  }

  private readAs<T>(by: Requester, read: () => T): Promise<Outcome<T>> {
    return this.withAccount("epoch" in by ? by : {}, (account) =>
      "owner" in by && !mayManage(by.owner, account) ? refuse(NOT_THEIRS) : accept(read()),
    );
  }
}
