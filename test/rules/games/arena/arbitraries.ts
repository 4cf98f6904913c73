import fc from "fast-check";
import { z } from "zod";
import { arena } from "../../../../src/rules/games/arena/index.ts";
import { CORE, FULL } from "./fixtures.ts";

export const anyLoadout = fc
  .tuple(fc.integer({ min: 0, max: 40 }), fc.integer({ min: 0, max: 40 }))
  .map(([strength, dexterity]) => ({ strength, dexterity, focus: 60 - strength - dexterity }))
  .filter(({ focus }) => focus >= 0 && focus <= 40);

/** Each number keeps its value or goes to one of its bounds, each flag may flip, and each expansion may be off. */
export function varied(schema, value) {
  if (schema instanceof z.ZodNullable) return orOff(varied(schema.unwrap(), value));
  if (schema instanceof z.ZodUnion) return orOff(varied(schema.options[0], value));
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries(schema.shape).map(([key, field]) => [key, varied(field, value[key])]);
    return fc.record(Object.fromEntries(fields), { noNullPrototype: true });
  }
  const others =
    schema instanceof z.ZodNumber
      ? [schema.minValue, schema.maxValue]
      : schema instanceof z.ZodBoolean
        ? [!value]
        : schema instanceof z.ZodEnum
          ? schema.options
          : [value];
  return fc.oneof({ arbitrary: fc.constant(value), weight: 5 }, fc.constantFrom(...others));
}

const orOff = (arbitrary) => fc.option(arbitrary, { freq: 8 });

export const anyBuiltIn = fc.constantFrom(FULL, FULL, CORE);
export const anyCustom = varied(arena.rulesetSchema, FULL).filter(
  (rules) => arena.rulesetSchema.safeParse(rules).success,
);
