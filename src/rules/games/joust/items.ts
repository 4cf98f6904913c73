import type { ItemRules } from "../../game/index.ts";
import type { Loadout } from "./loadout.ts";
import { RARITIES, SLOTS } from "./names.ts";

/** An item is `SLOT/RARITY`. Its secondary stat is the rider's free choice. */
export const items: ItemRules<Loadout> = {
  ids: SLOTS.flatMap((slot) => RARITIES.map((rarity) => `${slot}/${rarity}`)),
  usedBy: ({ gear }) => SLOTS.flatMap((slot) => (gear[slot] ? `${slot}/${gear[slot].rarity}` : [])),
};
