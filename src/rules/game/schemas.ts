import { z } from "zod";

export const timeSchema: z.ZodType<string, string> = z.iso.datetime();
export const hashSchema: z.ZodType<string, string> = z.string().regex(/^[0-9a-f]{64}$/);

export function iso(ms: number): string {
  return new Date(ms).toISOString();
}

/** Use this for a schema with an id. With `.nullable()`, the OpenAPI generator writes a reference that rejects null. */
export function orNull<T extends z.ZodType>(schema: T): z.ZodUnion<readonly [T, z.ZodNull]> {
  return z.union([schema, z.null()]);
}

export const rulesetIdSchema: z.ZodString = z.string().min(1).max(100);

export function intBetween(min: number, max: number): z.ZodInt {
  return z.int().min(min).max(max);
}

/** An object with exactly one field for each id. */
export function tableSchema<const Id extends string, Row extends z.ZodType>(
  ids: readonly Id[],
  row: Row,
): z.ZodObject<Record<Id, Row>, z.core.$strict> {
  return z.strictObject(Object.fromEntries(ids.map((id) => [id, row])) as Record<Id, Row>);
}
