import { z } from "zod";

export const timeSchema: z.ZodType<string, string> = z.iso.datetime();
export const hashSchema: z.ZodType<string, string> = z.string().regex(/^[0-9a-f]{64}$/);

export function iso(ms: number): string {
  return new Date(ms).toISOString();
}

/** For a schema with an id. With `.nullable()` the OpenAPI generator writes a reference that null does not fit. */
export function orNull<T extends z.ZodType>(schema: T): z.ZodUnion<readonly [T, z.ZodNull]> {
  return z.union([schema, z.null()]);
}
