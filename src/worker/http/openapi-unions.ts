// Writes unions as a `oneOf` of named schemas with a `discriminator`, which is the form that generators understand.
import { BY_GAME } from "../../api/games.ts";
import {
  addComponent,
  type Components,
  inPlaceOf,
  mapChildren,
  mapValues,
  nameIn,
  partsOf,
  pascalCase,
  refTo,
  type Schema,
} from "./openapi-components.ts";

const namesByGame = (schema: Schema) => schema[BY_GAME] as Record<string, string> | undefined;

/** The object alone, without what `inPlaceOf` puts back. */
function bare({ description: _, default: __, ...schema }: Schema): Schema {
  return { ...schema, type: "object" };
}

/** One version of an object for each game, if it has a `game` and a field that depends on it. */
function versionsByGame(components: Components, name: string, { properties }: Schema): Schema["properties"][] {
  const names = properties?.game && Object.values(properties).map(namesByGame).find(Boolean);
  if (!names) return [];
  // Named, so that the versions share one class for each nested object.
  const shared = mapValues(properties, (field, key) =>
    field.properties ? inPlaceOf(field, addComponent(components, name + pascalCase(key), bare(field))) : field,
  );
  return Object.keys(names).map((game) =>
    mapValues(shared, (field, key): Schema => {
      if (key === "game") return { ...field, enum: [game] };
      const own = namesByGame(field)?.[game];
      return own ? inPlaceOf(field, refTo(own)) : field;
    }),
  );
}

/** The required field whose values tell the objects apart. `game` comes first, and even one game is told by it. */
function tagOf(objects: Schema[]): string | undefined {
  const others = objects.length > 1 ? (objects[0]?.required ?? []) : [];
  return ["game", ...others].find((field) => {
    const values = objects.flatMap(({ required, properties }) =>
      required?.includes(field) ? (properties?.[field]?.enum ?? [null]) : [null],
    );
    const areStrings = values.length > 0 && values.every((value) => typeof value === "string");
    return areStrings && new Set(values).size === values.length;
  });
}

function patternFor(values: string[]): string {
  return `^(${values.map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})$`;
}

function discriminated(components: Components, name: string, union: Schema): Schema {
  const { anyOf, oneOf, ...rest } = union;
  const options = oneOf ?? anyOf ?? [];
  const objects = options.map((option) => components.get(nameIn(option) ?? "") ?? option);
  const tag = tagOf(objects);
  if (!tag) return union;
  const mapping: [string, string | undefined][] = [];
  const references = objects.map((object, index) => {
    const { enum: tags, ...field } = object.properties?.[tag] ?? {};
    const values = tags as string[];
    // A pattern, since a generator that merges the options would join their enums into a closed one.
    const properties = { ...object.properties, [tag]: { ...field, pattern: patternFor(values) } };
    const ownName = nameIn(options[index]);
    if (ownName) components.set(ownName, { ...object, properties });
    const reference = ownName
      ? refTo(ownName)
      : addComponent(components, pascalCase(values[0] ?? "") + name, { ...object, properties });
    mapping.push(...values.map((value): [string, string | undefined] => [value, reference.$ref]));
    return reference;
  });
  return { ...rest, oneOf: references, discriminator: { propertyName: tag, mapping: Object.fromEntries(mapping) } };
}

function rewrite(components: Components, ofGames: Set<string | undefined>, name: string, original: Schema): Schema {
  // Only `game` tells loadouts or states apart. If their own enums have no value in common, that is by chance.
  if (original.anyOf?.some((option) => ofGames.has(nameIn(option)))) return original;
  const schema = mapChildren(original, (child, field) => rewrite(components, ofGames, name + pascalCase(field), child));
  const versions = versionsByGame(components, name, schema);
  if (versions.length === 0) return discriminated(components, name, schema);
  const oneOf = versions.map((properties) => ({ ...bare(schema), properties }));
  return inPlaceOf(schema, discriminated(components, name, { oneOf }));
}

/** Without the mark, and without the unions of one option that a server with one game has. */
function tidied({ [BY_GAME]: _, ...schema }: Schema): Schema {
  const { anyOf, ...rest } = schema;
  return anyOf?.length === 1 ? tidied({ ...anyOf[0], ...rest }) : mapChildren(schema, tidied);
}

/** Splits each object that depends on its `game`, and gives a discriminator to each union that has a tag. */
export function discriminateUnions(components: Components): void {
  const parts = [...components.values()].flatMap((schema) => partsOf(schema));
  const ofGames = new Set(parts.flatMap((part) => Object.values(namesByGame(part) ?? {})));
  for (const name of [...components.keys()]) {
    components.set(name, rewrite(components, ofGames, name, components.get(name) as Schema));
  }
  for (const [name, schema] of components) components.set(name, tidied(schema));
}
