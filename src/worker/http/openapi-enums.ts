// A generated client throws on an enum value that it does not know, so what the server sends has no closed enum.
import {
  type Components,
  freeName,
  mapChildren,
  mapValues,
  nameIn,
  partsOf,
  refTo,
  type Schema,
} from "./openapi-components.ts";

const stringsOf = (schema: Schema) => schema.enum?.filter((value) => typeof value === "string") ?? [];

function opened(original: Schema): Schema {
  const schema = mapChildren(original, opened);
  if (schema.oneOf && !schema.discriminator) {
    // With their enums open, a value may fit more than one option.
    const { oneOf, ...rest } = schema;
    return { ...rest, anyOf: oneOf };
  }
  const known = stringsOf(schema);
  if (known.length === 0) return schema;
  const { enum: values, description, ...rest } = schema;
  const list = `Known values: ${known.map((value) => `\`${value}\``).join(", ")}.`;
  return { ...rest, description: description ? `${description} ${list}` : list, "x-extensible-enum": values };
}

/** Opens the enums of replies. A schema that requests use too gets a closed copy, with `Input` after its name. */
export function openReplyEnums(components: Components, requests: Schema[], replies: Schema[]): void {
  const parts = new Map([...components].map(([name, schema]) => [name, partsOf(schema)]));
  const references = new Map([...parts].map(([name, list]) => [name, list.flatMap((part) => nameIn(part) ?? [])]));
  function reachedFrom(names: string[]): Set<string> {
    const reached = new Set(names);
    for (const name of reached) for (const next of references.get(name) ?? []) reached.add(next);
    return reached;
  }
  const [inRequests, inReplies] = [requests, replies].map((roots) =>
    reachedFrom(roots.flatMap((root) => nameIn(root) ?? [])),
  ) as [Set<string>, Set<string>];
  const hasEnum = (name: string) =>
    [...reachedFrom([name])].some((each) => parts.get(each)?.some((part) => stringsOf(part).length > 0));
  const shared = [...inRequests].filter((name) => inReplies.has(name) && hasEnum(name));
  const copies = new Map(shared.map((name) => [name, freeName(components, `${name}Input`)]));

  function toCopies(original: Schema): Schema {
    const schema = mapChildren(original, toCopies);
    const copy = copies.get(nameIn(schema) ?? "");
    if (copy) return { ...schema, ...refTo(copy) };
    const discriminator = schema.discriminator as { mapping?: Record<string, string> } | undefined;
    if (!discriminator?.mapping) return schema;
    const mapping = mapValues(discriminator.mapping, ($ref) => toCopies({ $ref }).$ref);
    return { ...schema, discriminator: { ...discriminator, mapping } };
  }

  for (const [name, schema] of [...components]) {
    const copy = copies.get(name);
    if (copy) components.set(copy, toCopies(schema));
    components.set(name, inReplies.has(name) ? opened(schema) : toCopies(schema));
  }
  for (const root of requests) Object.assign(root, toCopies(root));
}
