// Helpers for rewriting the JSON Schemas of a generated document.
import { capitalized } from "../../rules/game/display-names.ts";

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  [keyword: string]: unknown;
}

/** The named schemas of a document. */
export type Components = Map<string, Schema>;

const PREFIX = "#/components/schemas/";
const SCHEMA_KEYWORDS = ["items", "additionalProperties"];
const LIST_KEYWORDS = ["anyOf", "oneOf", "allOf", "prefixItems"];

export const refTo = (name: string): Schema => ({ $ref: PREFIX + name });
export const nameIn = (schema: Schema | undefined): string | undefined => schema?.$ref?.slice(PREFIX.length);
export const isNullable = (schema: Schema): boolean =>
  [schema.type].flat().includes("null") || (schema.anyOf ?? schema.oneOf ?? []).some(isNullable);

/** `replacement`, with the description and default of `original`, and nullable if that is. */
export function inPlaceOf(original: Schema, replacement: Schema): Schema {
  const kept = Object.entries(original).filter(([keyword]) => keyword === "description" || keyword === "default");
  const schema = isNullable(original) ? { anyOf: [replacement, { type: "null" }] } : replacement;
  return { ...schema, ...Object.fromEntries(kept) };
}

/** "match.created" becomes "MatchCreated". */
export function pascalCase(text: string): string {
  return text
    .split(/[^a-z\d]/i)
    .map(capitalized)
    .join("");
}

export function mapValues<T, U>(record: Record<string, T>, map: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

/** A copy with each direct subschema mapped. `field` is the subschema's property name, or empty. */
export function mapChildren(schema: Schema, map: (child: Schema, field: string) => Schema): Schema {
  return mapValues(schema, (value, keyword) => {
    if (typeof value !== "object" || value === null) return value;
    if (keyword === "properties") return mapValues(value as Record<string, Schema>, map);
    if (LIST_KEYWORDS.includes(keyword)) return (value as Schema[]).map((each) => map(each, ""));
    return SCHEMA_KEYWORDS.includes(keyword) ? map(value as Schema, "") : value;
  });
}

/** The schema and every subschema in it, without following references. */
export function partsOf(schema: Schema, parts: Schema[] = []): Schema[] {
  parts.push(schema);
  mapChildren(schema, (child) => {
    partsOf(child, parts);
    return child;
  });
  return parts;
}

/** A game may have given the name to a schema of its own, in which case a number is added. */
export function freeName(components: Components, name: string): string {
  let free = name;
  for (let number = 2; components.has(free); number++) free = name + number;
  return free;
}

/** Names a schema, unless it is a reference already. Returns the reference. */
export function addComponent(components: Components, name: string, schema: Schema): Schema {
  if (schema.$ref) return schema;
  if (JSON.stringify(components.get(name)) === JSON.stringify(schema)) return refTo(name);
  const free = freeName(components, name);
  components.set(free, schema);
  return refTo(free);
}
