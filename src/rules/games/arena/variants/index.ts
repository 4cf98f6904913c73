// The list of variants. The rest of the arena reaches them only through this file, and through their hooks.
import { z } from "zod";
import { bossSchemas } from "./boss.ts";
import { comboBreakerSchemas } from "./combo-breaker.ts";
import { draftSchemas } from "./draft.ts";
import { mirrorSchemas } from "./mirror.ts";
import { permadeathSchemas } from "./permadeath.ts";
import { predictionSchemas } from "./prediction.ts";
import { quantumSchemas } from "./quantum.ts";
import { rouletteSchemas } from "./roulette.ts";
import { teamFightSchemas } from "./team-fight.ts";
import { wagerSchemas } from "./wager.ts";

const SCHEMAS = {
  roulette: rouletteSchemas,
  mirror: mirrorSchemas,
  comboBreaker: comboBreakerSchemas,
  draft: draftSchemas,
  boss: bossSchemas,
  prediction: predictionSchemas,
  quantum: quantumSchemas,
  teamFight: teamFightSchemas,
  permadeath: permadeathSchemas,
  wager: wagerSchemas,
};

/** A variant's key in a ruleset, and in a view's `variants`. */
export type VariantId = keyof typeof SCHEMAS;
type Schemas = typeof SCHEMAS;

export const NOTICES = ["cursed", "forfeited", "guessed", "combo-breaker", "revived"] as const;

function byVariant(each: (schemas: Schemas[VariantId]) => z.ZodType): unknown {
  return Object.fromEntries(Object.entries(SCHEMAS).map(([id, schemas]) => [id, each(schemas)]));
}

/** The ruleset's fields that turn variants on. Each is optional, since released rulesets have none. */
export const VARIANT_SWITCHES = byVariant(({ settingsSchema }) =>
  settingsSchema.nullish().describe(`A variant. ${settingsSchema.description} Off if null or absent.`),
) as { [Id in VariantId]: z.ZodOptional<z.ZodNullable<Schemas[Id]["settingsSchema"]>> };

export const variantsViewSchema = z
  .object(
    byVariant(({ viewSchema }) => viewSchema.optional()) as {
      [Id in VariantId]: z.ZodOptional<Schemas[Id]["viewSchema"]>;
    },
  )
  .meta({ id: "ArenaVariants", description: "What each variant that is on shows, under its key in the ruleset." });

export type VariantsView = z.infer<typeof variantsViewSchema>;
