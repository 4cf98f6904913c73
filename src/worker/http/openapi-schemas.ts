// A game may use any zod schema, but the OpenAPI generator throws on some types, and on recursion without an id.
import { z } from "zod";

/** The types that the generator knows. */
const KNOWN_TYPES = new Set([
  ...["string", "number", "bigint", "boolean", "null", "date", "literal", "template_literal", "enum", "any", "unknown"],
  ...["object", "array", "tuple", "record", "union", "intersection", "lazy", "pipe"],
  ...["optional", "nullable", "default", "prefault", "readonly", "nonoptional"],
]);
/** A lazy schema can make a new schema each time that it is read, so a cycle is not always visible. */
const MAX_NESTED_LAZY = 3;

type Definition = { type: string } & Record<string, unknown>;

const definitionOf = (schema: z.ZodType) => schema.def as unknown as Definition;
const isLazy = (schema: z.ZodType) => schema instanceof z.ZodLazy;

/** The keys of a definition that hold the schemas that the generator reads. */
function childKeys(schema: z.ZodType): string[] {
  if (schema instanceof z.ZodPipe) return [schema.in instanceof z.ZodTransform ? "out" : "in"];
  if (schema instanceof z.ZodObject)
    return schema.def.catchall instanceof z.ZodNever ? ["shape"] : ["shape", "catchall"];
  return ["innerType", "element", "items", "rest", "keyType", "valueType", "options", "left", "right"];
}

/** Maps a schema, or a list or a shape of them. Returns the same value if none changes. */
function mapSchemas(value: unknown, map: (schema: z.ZodType) => z.ZodType): unknown {
  if (value instanceof z.ZodType) return map(value);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, each]) => [key, mapSchemas(each, map), each] as const);
  if (entries.every(([, mapped, each]) => mapped === each)) return value;
  return Array.isArray(value) ? entries.map(([, mapped]) => mapped) : Object.fromEntries(entries);
}

/** The generator writes a named schema inline after `.optional().describe(…)`. This keyword keeps its name. */
export const INLINED = "x-inlined";

function idInside(schema: z.ZodType): string | undefined {
  const inner = definitionOf(schema).innerType as z.ZodType | undefined;
  return inner && (inner.meta()?.id ?? idInside(inner));
}

/** The schema with `z.unknown()` in place of each part that the generator cannot describe. */
export function describable(schema: z.ZodType, ancestors: z.ZodType[] = []): z.ZodType {
  const meta = schema.meta() ?? {};
  // With an id, the generator writes a reference for the repeat.
  if (ancestors.includes(schema)) return meta.id ? schema : z.unknown();
  const definition = definitionOf(schema);
  const isTooDeep = isLazy(schema) && ancestors.filter(isLazy).length >= MAX_NESTED_LAZY;
  if (!KNOWN_TYPES.has(definition.type) || isTooDeep) return z.unknown().meta(meta);

  const visit = (child: z.ZodType) => describable(child, [...ancestors, schema]);
  if (schema instanceof z.ZodLazy) {
    const inner = visit(schema.unwrap() as z.ZodType);
    return z.lazy(() => inner).meta(meta);
  }
  const changes = childKeys(schema)
    .map((key) => [key, mapSchemas(definition[key], visit)] as const)
    .filter(([key, mapped]) => mapped !== definition[key]);
  const inlined = meta.description && !meta.id && idInside(schema);
  if (changes.length === 0 && !inlined) return schema;
  const changed = schema.clone({ ...schema.def, ...Object.fromEntries(changes) });
  return changed.meta({ ...meta, ...(inlined && { [INLINED]: inlined }) });
}
