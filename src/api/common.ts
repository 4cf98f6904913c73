import { z } from "zod";
import { LIMITS } from "./limits.ts";
import { isBlank } from "./names.ts";

export const idSchema: z.ZodString = z.string().min(1).max(100);

/** Text for display. Control characters and direction overrides are refused, as they can disguise nearby text. */
export function labelSchema(maxCharacters: number): z.ZodString {
  return z
    .string()
    .trim()
    .refine((text) => [...text].length <= maxCharacters, `Too long: use at most ${maxCharacters} characters`)
    .refine((text) => !isBlank(text), "Needs at least one visible character")
    .refine((text) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e]/u.test(text), "Must not hold control characters")
    .meta({ minLength: 1, maxLength: maxCharacters });
}

/** As `labelSchema`, but it may be empty, and may hold tabs and line breaks. */
export function paragraphsSchema(maxCharacters: number): z.ZodString {
  return z
    .string()
    .trim()
    .refine((text) => [...text].length <= maxCharacters, `Too long: use at most ${maxCharacters} characters`)
    .refine((text) => !/(?![\t\r\n])[\p{Cc}\p{Cs}\u202a-\u202e]/u.test(text), "Must not hold control characters")
    .meta({ maxLength: maxCharacters });
}

/** A number in a path or query. `z.coerce` would also accept "", "0x10" and "1e3". */
export function numberInUrl<T extends z.ZodNumber>(schema: T): z.ZodType<z.infer<T>> {
  return z.preprocess((text) => (typeof text === "string" && /^\d+(\.\d+)?$/.test(text) ? Number(text) : text), schema);
}

export const waitQuery = z.object({
  wait: numberInUrl(z.number().min(0).max(LIMITS.waitSeconds))
    .optional()
    .describe("Long poll for up to this many seconds. On timeout, the reply is the current state."),
});

export const watchQuery = waitQuery.extend({
  after: numberInUrl(z.int().min(0))
    .optional()
    .describe("With `wait`: reply as soon as the version is higher than this."),
});

export const pageQuery = z.object({
  limit: numberInUrl(z.int().min(1).max(LIMITS.pageItems)).default(50),
  cursor: z.string().max(500).optional().describe("The `next` value from the previous page."),
});

export type PageQuery = z.infer<typeof pageQuery>;

export type Paging = Partial<PageQuery>;

export interface Page<T> {
  items: T[];
  next: string | null;
}

export function pageSchema<T>(
  item: z.ZodType<T>,
): z.ZodObject<{ items: z.ZodType<T[]>; next: z.ZodType<string | null> }> {
  return z.object({
    items: z.array(item),
    next: z.string().nullable().describe("Pass this as `cursor` to get the next page. Null on the last page."),
  });
}
