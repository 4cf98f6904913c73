import { type Signal, signal } from "@preact/signals";
import { client, hasCode } from "./client.ts";
import { playerId } from "./session.ts";

/** The ids of the player's items. Null on a server where players may use any item. */
export const ownedItems: Signal<ReadonlySet<string> | null> = signal(null);

let isEnforced: boolean | undefined;
const loads = { started: 0, shown: 0 };

async function ownIds(): Promise<string[]> {
  try {
    return (await client.isSignedIn()) ? (await client.inventory.owned()).items.map(({ id }) => id) : [];
  } catch (error) {
    // The session tells the player about these.
    if (hasCode(error, "unauthenticated", "banned")) return [];
    throw error;
  }
}

export async function loadInventory(): Promise<void> {
  isEnforced ??= await client.inventory.isEnforced();
  if (!isEnforced) return;
  const load = ++loads.started;
  const ids = await ownIds();
  // Replies can arrive out of order.
  if (load < loads.shown) return;
  loads.shown = load;
  ownedItems.value = new Set(ids);
}

/** If it fails, the server still refuses what is not owned. */
export function reloadInventory(): void {
  if (isEnforced) loadInventory().catch(() => undefined);
}

export function followInventoryOwner(): void {
  playerId.subscribe(reloadInventory);
}
