import { z } from "zod";
import { CLASSIC } from "./classic.ts";
import { ARCHETYPES, RARITIES, type Rarity, SLOTS, type SlotId, STATS, type Stat } from "./names.ts";
import type { JoustRules, Stats } from "./ruleset-schema.ts";

export interface Piece {
  rarity: Rarity;
  secondary: Stat;
}
export type Gear = Partial<Record<SlotId, Piece>>;

// Rulesets differ in numbers only, so a slot offers the same secondaries in all of them.
const pieceSchema = (slot: SlotId) =>
  z.strictObject({ rarity: z.enum(RARITIES), secondary: z.enum(CLASSIC.slots[slot].secondaries) }).optional();

export const gearSchema: z.ZodType<Gear, Gear> = z
  .strictObject(Object.fromEntries(SLOTS.map((slot) => [slot, pieceSchema(slot)])))
  .meta({ id: "JoustGear", description: "Any slot may be left out." });

export const loadoutSchema = z
  .strictObject({ archetype: z.enum(ARCHETYPES), gear: gearSchema.default({}) })
  .meta({ id: "JoustLoadout" });

export type Loadout = z.infer<typeof loadoutSchema>;

function pieces(gear: Gear): [SlotId, Piece][] {
  return SLOTS.flatMap((slot) => {
    const piece = gear[slot];
    return piece ? [[slot, piece] as [SlotId, Piece]] : [];
  });
}

export function filledSlots(gear: Gear): SlotId[] {
  return pieces(gear).map(([slot]) => slot);
}

/** The sum of every piece's primary and secondary bonus. */
export function gearScore(rules: JoustRules, gear: Gear): number {
  return pieces(gear).reduce(
    (sum, [, { rarity }]) => sum + rules.rarities[rarity].primary + rules.rarities[rarity].secondary,
    0,
  );
}

function diminished(bonus: number, peak: number | null): number {
  if (peak === null || bonus <= 0) return bonus;
  const capped = Math.min(bonus, peak);
  return Math.floor((capped * (2 * peak - capped)) / (2 * peak));
}

function setBonus(rules: JoustRules, gear: Gear, slots: SlotId[]): number {
  const lowest = Math.min(...slots.map((slot) => (gear[slot] ? RARITIES.indexOf(gear[slot].rarity) : -1)));
  const rarity = RARITIES[lowest];
  return rarity ? rules.rarities[rarity].setBonus : 0;
}

/** A rider's five stats at the start, with gear. */
export function startingStats(rules: JoustRules, { archetype, gear }: Loadout): Stats {
  const bonus: Stats = { momentum: 0, control: 0, guard: 0, initiative: 0, stamina: 0 };
  for (const [slot, { rarity, secondary }] of pieces(gear)) {
    const amounts = rules.rarities[rarity];
    bonus[rules.slots[slot].primary] += amounts.primary;
    bonus[secondary] += amounts.secondary;
    bonus[rules.slots[slot].penalty] -= amounts.penalty;
  }
  const stats = { ...rules.archetypes[archetype] };
  for (const stat of STATS) stats[stat] += diminished(bonus[stat], rules.diminishingPeak);
  for (const set of rules.sets) stats[set.stat] += setBonus(rules, gear, set.slots);
  return stats;
}
