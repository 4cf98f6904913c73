import type { Page, Paging } from "../api/common.ts";
import type { Grant, GrantRequest, InventoryPage, ItemPage } from "../api/inventory.ts";
import { LIMITS } from "../api/limits.ts";
import { path } from "./http.ts";
import type { Session } from "./session.ts";

/** `tiltyard.inventory`: what players own. Naming another player needs their key, or the operator's. */
export class Inventory {
  constructor(private readonly session: Session) {}

  /** Every item that can be owned, and whether the server checks ownership. */
  catalog(): Promise<Omit<ItemPage, "next">> {
    return this.everyPage<ItemPage>("/v1/items");
  }

  /** Whether the server checks ownership. It takes one request, however many items there are. */
  async isEnforced(): Promise<boolean> {
    return (await this.session.request<ItemPage>("GET", "/v1/items", { query: { limit: 1 } })).enforced;
  }

  /** Every item that a player owns, and whether the server checks ownership. */
  owned(playerId = "me"): Promise<Omit<InventoryPage, "next">> {
    return this.everyPage<InventoryPage>(path`/v1/players/${playerId}/inventory`);
  }

  /** A player's grants and revocations, newest first. */
  ledger(playerId = "me", query: Paging = {}): Promise<Page<Grant>> {
    return this.session.request("GET", path`/v1/players/${playerId}/grants`, { query });
  }

  /** With your own `idempotencyKey`, such as a receipt's id, it is safe to repeat even after your program restarts. */
  grant(playerId: string, request: GrantRequest, { idempotencyKey }: { idempotencyKey?: string } = {}): Promise<Grant> {
    const options = { body: request, creates: true, idempotencyKey } as const;
    return this.session.request("POST", path`/v1/players/${playerId}/grants`, options);
  }

  private async everyPage<T extends InventoryPage>(route: string): Promise<{ items: T["items"]; enforced: boolean }> {
    const items: InventoryPage["items"] = [];
    for (let cursor: string | undefined; ; ) {
      const page: T = await this.session.request<T>("GET", route, { query: { limit: LIMITS.pageItems, cursor } });
      items.push(...page.items);
      if (page.next === null) return { items, enforced: page.enforced };
      cursor = page.next;
    }
  }
}
