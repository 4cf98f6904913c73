import { dereference, validate } from "@cfworker/json-schema";
import { expect } from "vitest";

/** Checks only the option that the discriminator names. A `oneOf` would check them all. */
function dispatched({ propertyName, mapping }) {
  const choice = Object.entries(mapping).reduce(
    (otherwise, [tag, $ref]) => ({
      if: { properties: { [propertyName]: { const: tag } } },
      // biome-ignore lint/suspicious/noThenProperty: `then` is a keyword of JSON Schema.
      then: { $ref },
      else: otherwise,
    }),
    { not: {} },
  );
  return { type: "object", required: [propertyName], ...choice };
}

/** Forbids undeclared fields and enum values in every schema, since the server must document all that it sends. */
function closed(node) {
  if (Array.isArray(node)) return node.map(closed);
  if (typeof node !== "object" || node === null) return node;
  const copy = Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, key === "example" ? value : closed(value)]),
  );
  if (copy.discriminator?.mapping) return { ...dispatched(copy.discriminator), example: copy.example };
  if (copy["x-extensible-enum"]) copy.enum = copy["x-extensible-enum"];
  return copy.properties && copy.type ? { additionalProperties: false, ...copy } : copy;
}

/** Validates replies and socket frames against an OpenAPI document. */
export function conformance(document) {
  const { paths, components, webhooks } = closed(document);
  const lookup = dereference({ components });
  // Tests read a request's example from its schema.
  for (const { requestBody } of Object.values(paths).flatMap(Object.values)) {
    const media = requestBody?.content["application/json"];
    if (media) media.schema = components.schemas[media.schema.$ref.split("/").at(-1)];
  }
  const known = new WeakSet();
  const routes = Object.entries(paths).map(([path, methods]) => ({
    pattern: new RegExp(`^${path.replace(/{\w+}/g, "[^/]+")}$`),
    methods,
  }));

  function fits(schema, value, what) {
    if (!known.has(schema)) {
      dereference(schema, {});
      known.add(schema);
    }
    const { errors } = validate(value, schema, "2020-12", lookup);
    expect(
      errors.slice(-6),
      `${what} fits the OpenAPI document: ${errors.length ? JSON.stringify(value) : ""}`,
    ).toEqual([]);
  }

  async function reply(method, url, response) {
    const { pathname } = new URL(url);
    if (!pathname.startsWith("/v1/") || method === "OPTIONS") return;
    const what = `${method} ${pathname} → ${response.status}`;
    const operation = routes.find(({ pattern, methods }) => pattern.test(pathname) && methods[method.toLowerCase()])
      ?.methods[method.toLowerCase()];
    if (!operation) {
      expect([401, 404, 429], `${what}, which is no route`).toContain(response.status);
      return fits(components.schemas.Problem, await response.clone().json(), what);
    }
    const documented = operation.responses[response.status];
    expect(documented, `${what} is documented`).toBeDefined();
    if (response.status === 101 || response.status === 204) return;
    const type = response.headers.get("content-type").split(";")[0];
    expect(Object.keys(documented.content), what).toContain(type);
    for (const header of Object.keys(documented.headers ?? {}))
      expect(response.headers.has(header), `${what} has ${header}`).toBe(true);
    if (!type.includes("json")) return;
    const body = await response.clone().json();
    fits(documented.content[type].schema, body, what);
    if (response.status >= 400) expect(documented.description, `${what} lists its code`).toContain(`\`${body.code}\``);
  }

  return {
    document: { paths, components, webhooks },
    fits,
    reply,
    frame: (frame) => fits(components.schemas.ServerFrame, frame, `A ${frame.type} frame`),
  };
}

/** A fetch for a real server that fails the test on any reply that its OpenAPI document does not allow. */
export async function conformingFetch(url) {
  const checks = conformance(await (await fetch(`${url}/openapi.json`)).json());
  return async (input, init) => {
    const response = await fetch(input, init);
    await checks.reply(init?.method ?? "GET", String(input), response);
    return response;
  };
}
