// The list of variants. The rest of the arena reaches them only through this file, and through their hooks.
import { z } from "zod";
import { type BuiltIn, namesOf, titled } from "../../../game/index.ts";
import type { ArenaRules } from "../ruleset-schema.ts";
import { boss, bossSchemas } from "./boss.ts";
import { comboBreaker, comboBreakerSchemas } from "./combo-breaker.ts";
import { draft, draftSchemas } from "./draft.ts";
import { mirror, mirrorSchemas } from "./mirror.ts";
import { permadeath, permadeathSchemas } from "./permadeath.ts";
import { prediction, predictionSchemas } from "./prediction.ts";
import { quantum, quantumSchemas } from "./quantum.ts";
import { roulette, rouletteSchemas } from "./roulette.ts";
import { teamFight, teamFightSchemas } from "./team-fight.ts";
import { ASPECTS, type Variant } from "./variant.ts";
import { wager, wagerSchemas } from "./wager.ts";

/** These are apart from the variants because the types of a ruleset and a view come from them, and a variant uses both. */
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

/** In the order in which their hooks, steps and bots are asked. */
const VARIANTS: Record<VariantId, Variant> = {
  comboBreaker,
  mirror,
  draft,
  quantum,
  roulette,
  permadeath,
  prediction,
  wager,
  boss,
  teamFight,
};
const IDS = Object.keys(VARIANTS) as VariantId[];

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

export const VARIANT_RULESETS: BuiltIn<ArenaRules>[] = (Object.keys(SCHEMAS) as VariantId[]).map(
  (id) => VARIANTS[id].builtIn,
);

export const VARIANT_NAMES: Record<string, string> = namesOf(
  [NOTICES, ...Object.values(VARIANTS).flatMap(({ words = [], hooks: { input } }) => [words, input ? [input.id] : []])],
  titled,
);

/** The variants that a ruleset turns on. */
export function variantsOf(rules: ArenaRules): { id: VariantId; variant: Variant; settings: unknown }[] {
  return IDS.filter((id) => rules[id]).map((id) => ({ id, variant: VARIANTS[id], settings: rules[id] }));
}

/** Why a ruleset's variants cannot be played: alone, or with each other. */
export function problemsWithVariants(rules: ArenaRules): { id: VariantId; message: string }[] {
  const all = variantsOf(rules);
  return all.flatMap(({ id, variant, settings }) => {
    const { changes = [], needs = [], formation } = variant;
    const conflicts = all.flatMap((each) => {
      const aspect =
        each.id === id ? undefined : each.variant.changes?.find((one) => [...changes, ...needs].includes(one));
      return aspect ? [`Cannot be combined with ${each.id}, which changes ${ASPECTS[aspect]}`] : [];
    });
    const problems = [
      ...conflicts,
      formation && rules.finisher ? "A finisher needs exactly two fighters: set finisher to null" : null,
      variant.problem?.(settings, rules),
    ];
    return problems.flatMap((message) => (message ? [{ id, message }] : []));
  });
}
