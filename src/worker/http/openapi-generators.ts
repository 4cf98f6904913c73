// Reshapes the document for code generators. It works on the finished document, so a route needs to do nothing for it.
import {
  addComponent,
  type Components,
  inPlaceOf,
  mapChildren,
  mapValues,
  nameIn,
  pascalCase,
  refTo,
  type Schema,
} from "./openapi-components.ts";
import { openReplyEnums } from "./openapi-enums.ts";
import { INLINED } from "./openapi-schemas.ts";
import { discriminateUnions } from "./openapi-unions.ts";

interface Body {
  content?: Record<string, { schema: Schema }>;
}

interface Operation {
  operationId: string;
  requestBody?: Body;
  responses: Record<string, Body>;
}

export interface Document {
  paths: Record<string, Record<string, Operation>>;
  webhooks: Record<string, { post: Operation }>;
  components: { schemas: Record<string, Schema> };
}

/** A page with no fields of its own is named after its items. */
function pageName({ properties = {} }: Schema): string | undefined {
  const item = nameIn(properties.items?.items);
  return item && Object.keys(properties).join() === "items,next" ? `${item}Page` : undefined;
}

/** Replaces each JSON schema of a body with a reference, and returns the references. */
function nameBody(components: Components, body: Body | undefined, name: string): Schema[] {
  return Object.entries(body?.content ?? {})
    .filter(([type]) => type.endsWith("json"))
    .map(([, media]) => {
      media.schema = { ...addComponent(components, pageName(media.schema) ?? name, media.schema) };
      return media.schema;
    });
}

/** Refers to each named schema that the generator wrote inline. */
function withReferences(components: Components, { [INLINED]: name, ...schema }: Schema): Schema {
  if (typeof name === "string" && components.has(name)) return inPlaceOf(schema, refTo(name));
  return mapChildren(schema, (child) => withReferences(components, child));
}

/** Names every body, discriminates unions and opens the enums of replies. It changes the document in place. */
export function shapeForGenerators(document: Document): void {
  const components: Components = new Map(Object.entries(document.components.schemas));
  const requests = [refTo("ClientFrame")];
  const replies = [refTo("ServerFrame")];
  for (const { operationId, requestBody, responses } of Object.values(document.paths).flatMap(
    Object.values<Operation>,
  )) {
    const name = pascalCase(operationId);
    requests.push(...nameBody(components, requestBody, `${name}Request`));
    for (const response of Object.values(responses)) replies.push(...nameBody(components, response, `${name}Reply`));
  }
  const events = Object.entries(document.webhooks).map(([type, { post }]) => ({
    type,
    references: nameBody(components, post.requestBody, `${pascalCase(type)}Event`),
  }));
  for (const [name, schema] of components) components.set(name, withReferences(components, schema));
  discriminateUnions(components);
  openReplyEnums(components, requests, [...replies, ...events.flatMap(({ references }) => references)]);
  // An event's own `type` cannot grow, and a receiver narrows on it.
  for (const { type, references } of events) {
    const { properties } = components.get(nameIn(references[0]) ?? "") ?? {};
    if (properties) properties.type = { type: "string", enum: [type] };
  }
  // Without a title, quicktype names a class after the field that holds it.
  document.components.schemas = mapValues(Object.fromEntries(components), (schema, title) => ({ title, ...schema }));
}
