// What players own, and the ledger of how they came by it.
import { z } from "zod";
import { MAX_ITEM_ID_CHARACTERS } from "../rules/game/items.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import { labelSchema, pageSchema } from "./common.ts";
import { perGames } from "./per-games.ts";

export const INVENTORY_LIMITS = {
  /** In `grant` and `revoke` together. */
  itemsPerGrant: 100,
  /** The inventory is in the player's main row, so that checking it reads no other. */
  itemsPerPlayer: 2000,
  /** A full ledger still takes a revocation, so that a refund can always be carried out. */
  grantsPerPlayer: 10_000,
  reasonCharacters: 200,
} as const;

const { itemsPerGrant, reasonCharacters } = INVENTORY_LIMITS;
const itemIds = z.array(z.string().min(1).max(MAX_ITEM_ID_CHARACTERS)).max(itemsPerGrant);

export const grantBody = perGames(({ items }) =>
  z
    .strictObject({
      grant: itemIds.optional().describe("Ids from `GET /v1/items`, to add to the inventory."),
      revoke: itemIds.optional().describe("Ids to take out of it."),
      reason: labelSchema(reasonCharacters).optional().describe("For the ledger, which the player can read."),
    })
    .superRefine(({ grant = [], revoke = [] }, context) => {
      const count = grant.length + revoke.length;
      if (count < 1 || count > itemsPerGrant)
        context.addIssue(`Name 1 to ${itemsPerGrant} items, in grant and revoke together`);
      for (const [i, id] of revoke.entries())
        if (grant.includes(id))
          context.addIssue({ code: "custom", path: ["revoke", i], message: `"${id}" is also in grant` });
    })
    .meta({ example: { grant: [items[0]?.id ?? "an-item"], reason: "Spring sale" } }),
);

export const grantSchema = z
  .object({
    number: z.int().describe("Its place in the player's ledger, from 1."),
    at: timeSchema,
    keyId: z.string().nullable().describe("The API key that made it, or null for the operator."),
    granted: z.array(z.string()).describe("The items that it added. It leaves out any that were already owned."),
    revoked: z.array(z.string()).describe("The items that it took away. It leaves out any that were not owned."),
    reason: z.string().nullable(),
  })
  .meta({ id: "Grant" });

export const grantPageSchema = pageSchema(grantSchema).meta({ id: "GrantPage" });

const enforced = z.boolean().describe("Whether players may use only the items that they own.");

export const inventorySchema = pageSchema(z.object({ id: z.string() }).meta({ id: "OwnedItem" }))
  .extend({ enforced })
  .meta({ id: "Inventory" });

export const itemCatalogSchema = pageSchema(
  z
    .object({ id: z.string(), games: z.array(z.string()).describe("The games whose loadouts can use it.") })
    .meta({ id: "Item" }),
)
  .extend({ enforced })
  .meta({ id: "ItemCatalog" });

export interface GrantRequest {
  grant?: string[];
  revoke?: string[];
  reason?: string;
}
export type Grant = z.infer<typeof grantSchema>;
export type InventoryPage = z.infer<typeof inventorySchema>;
export type ItemPage = z.infer<typeof itemCatalogSchema>;
