// What each piece of gear is worth to one reference rider.
import type { BySeat } from "../../../game/index.ts";
import type { Gear, Loadout } from "../loadout.ts";
import { RARITIES, type Rarity, SLOTS, type SlotId, STATS, type Stat } from "../names.ts";
import type { JoustRules } from "../ruleset-schema.ts";

export interface PieceWorth {
  slot: SlotId;
  rarity: Rarity;
  secondary: Stat;
  points: number;
}

/** In points. A slot's and a secondary's worth are means over their pieces, and so is a rarity's. */
export interface Worth {
  pieces: PieceWorth[];
  slots: Record<string, number>;
  rarities: Record<string, number>;
  secondaries: Record<string, number>;
}

/** A duelist in full rare gear, with each slot's first secondary. */
export function referenceRider({ slots }: JoustRules): Loadout {
  const pieces = SLOTS.map((slot) => [slot, { rarity: "rare", secondary: slots[slot].secondaries[0] }]);
  return { archetype: "duelist", gear: Object.fromEntries(pieces) as Gear };
}

const tenths = (points: number) => Math.round(points * 10) / 10 + 0;

/** A piece is worth the advantage of the reference rider who wears it over the same rider with that slot empty. */
export async function worthOfGear(
  rules: JoustRules,
  advantage: (loadouts: BySeat<Loadout>) => number | Promise<number>,
): Promise<Worth> {
  const { archetype, gear } = referenceRider(rules);
  const all = SLOTS.flatMap((slot) =>
    rules.slots[slot].secondaries.flatMap((secondary) => RARITIES.map((rarity) => ({ slot, rarity, secondary }))),
  );
  const pieces = await Promise.all(
    all.map(async ({ slot, ...piece }) => {
      const { [slot]: _, ...others } = gear;
      const loadouts = { a: { archetype, gear: { ...others, [slot]: piece } }, b: { archetype, gear: others } };
      return { slot, ...piece, points: tenths(await advantage(loadouts)) };
    }),
  );
  const means = (field: "slot" | "rarity" | "secondary", ids: readonly string[]) =>
    Object.fromEntries(
      ids.map((id) => {
        const those = pieces.filter((piece) => piece[field] === id);
        return [id, tenths(those.reduce((sum, { points }) => sum + points, 0) / those.length)];
      }),
    );
  return {
    pieces,
    slots: means("slot", SLOTS),
    rarities: means("rarity", RARITIES),
    secondaries: means("secondary", STATS),
  };
}
