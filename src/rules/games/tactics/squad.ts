import { z } from "zod";
import { ARMORS, type Armor, SPEEDS, type Speed, TRAITS, type Trait } from "./names.ts";

export const SQUAD_SIZE = 3;

// These are not in the ruleset, so that a squad is valid under every ruleset. A leader and psi gear together cost just
// over the budget, so no squad starts with a bonus on all three units.
export const BUDGET = 12;
export const PRICES: { armor: Record<Armor, number>; speed: Record<Speed, number>; traits: Record<Trait, number> } = {
  armor: { light: 0, medium: 1, heavy: 3 },
  speed: { 6: 0, 9: 1, 12: 2 },
  traits: { leader: 7, adrenaline: 2, "psi-gear": 6 },
};

export interface Recruit {
  armor: Armor;
  speed: Speed;
  traits: Trait[];
}

export interface Squad {
  units: Recruit[];
}

export function priceOfUnit({ armor, speed, traits }: Recruit): number {
  return traits.reduce((sum, trait) => sum + PRICES.traits[trait], PRICES.armor[armor] + PRICES.speed[speed]);
}

export function priceOfSquad({ units }: Squad): number {
  return units.reduce((sum, unit) => sum + priceOfUnit(unit), 0);
}

function priceList(prices: Record<string, number>): string {
  const each = Object.entries(prices).map(([id, price]) => `${id} costs ${price}`);
  return `In points, ${each.join(", ")}.`;
}

// Without `enum`, the OpenAPI generator lists only the first value of a literal.
export const speedSchema: z.ZodType<Speed, Speed> = z.literal(SPEEDS).meta({ enum: [...SPEEDS] });

const recruitSchema = z
  .strictObject({
    armor: z.enum(ARMORS).describe(priceList(PRICES.armor)),
    speed: speedSchema.describe(`Hexes in one move, before armor. ${priceList(PRICES.speed)}`),
    traits: z
      .array(z.enum(TRAITS))
      .max(TRAITS.length)
      .refine((traits) => new Set(traits).size === traits.length, "Name each trait once")
      .default([])
      .describe(priceList(PRICES.traits)),
  })
  .meta({ id: "TacticsRecruit" });

export const squadSchema = z
  .strictObject({
    units: z
      .array(recruitSchema)
      .length(SQUAD_SIZE)
      .describe("The units are placed on a formation's hexes in this order."),
  })
  .superRefine((squad, context) => {
    const price = priceOfSquad(squad);
    if (context.issues.length > 0 || price <= BUDGET) return;
    const sum = `${squad.units.map(priceOfUnit).join(" + ")} = ${price}`;
    const message = `The squad costs ${sum} points, and the budget is ${BUDGET}`;
    context.addIssue({ code: "custom", path: ["units"], message });
  })
  .meta({ id: "TacticsLoadout", description: `A squad that costs at most ${BUDGET} points.` });

export const EXAMPLE_SQUAD: Squad = {
  units: [
    { armor: "medium", speed: 9, traits: ["adrenaline"] },
    { armor: "medium", speed: 6, traits: ["psi-gear"] },
    { armor: "light", speed: 9, traits: [] },
  ],
};
