import { describe, expect, test } from "vitest";
import { shapeForGenerators } from "../../src/worker/http/openapi-generators.ts";
import RELEASED from "../fixtures/openapi-names-0.1.0.json";
import { ok } from "../support/runtime.ts";

const named = (name) => ({ $ref: `#/components/schemas/${name}` });

describe("the OpenAPI document, as served", async () => {
  const { paths, webhooks, components } = await ok("GET", "/openapi.json");
  const operations = Object.values(paths).flatMap(Object.values);
  const schemasOf = (bodies) =>
    bodies.flatMap((body) =>
      Object.entries(body?.content ?? {}).flatMap(([type, { schema }]) => (type === "text/csv" ? [] : [schema])),
    );
  const requests = [named("ClientFrame"), ...schemasOf(operations.map(({ requestBody }) => requestBody))];
  const replies = [named("ServerFrame"), ...schemasOf(operations.flatMap(({ responses }) => Object.values(responses)))];
  const events = schemasOf(Object.values(webhooks).map(({ post }) => post.requestBody));

  /** Every object that these schemas hold or refer to. */
  function reachedFrom(roots) {
    const reached = new Set(roots);
    for (const node of reached) {
      if (node.$ref) reached.add(components.schemas[node.$ref.split("/").at(-1)]);
      for (const child of Object.values(node)) if (child && typeof child === "object") reached.add(child);
    }
    return [...reached];
  }
  const enumsIn = (roots, keyword) =>
    reachedFrom(roots)
      .map((node) => node[keyword])
      .filter((values) => values?.some((value) => typeof value === "string"));

  test("has every schema name and operation id of 0.1.0", () => {
    expect(Object.keys(components.schemas)).toEqual(expect.arrayContaining(RELEASED.schemas));
    expect(operations.map(({ operationId }) => operationId)).toEqual(expect.arrayContaining(RELEASED.operations));
  });

  test("has no name that was numbered because of a clash", () => {
    expect(Object.keys(components.schemas).filter((name) => /\d$/.test(name))).toEqual([]);
  });

  test("names every body but a file", () => {
    const isFile = (schema) => (schema.properties?.file ?? schema).format === "binary";
    expect([...requests, ...replies, ...events].filter((schema) => !schema.$ref && !isFile(schema))).toEqual([]);
    expect(requests).toContainEqual(named("CreateMatchRequest"));
    expect(replies).toContainEqual(named("PastMatchPage"));
    expect(components.schemas.Ticket.properties.match).toMatchObject(named("MatchView"));
  });

  test("has no closed enum in a reply, and none in an event but its own type", () => {
    expect(enumsIn(replies, "enum")).toEqual([]);
    expect(enumsIn(events, "enum")).toEqual(Object.keys(webhooks).map((type) => [type]));
    expect(enumsIn(replies, "x-extensible-enum")).toContainEqual(["open", "active", "finished", "aborted"]);
  });

  test("keeps every enum of a request closed", () => {
    expect(enumsIn(requests, "x-extensible-enum")).toEqual([]);
    expect(components.schemas.JoustLoadoutInput.properties.archetype.enum).toContain("duelist");
  });

  test.each(["MatchView", "Ruleset", "Simulation"])("has a %s for each game", (name) => {
    const options = ["Joust", "Arena", "Tactics"].map((game) => named(game + name));
    expect(components.schemas[name]).toMatchObject({ oneOf: options, discriminator: { propertyName: "game" } });
  });
});

describe("shaping a document", () => {
  const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
  const oneOfThese = (...values) => ({ type: "string", enum: values });

  /** The schemas of a document with one route, `doThing`. */
  function shaped({ request = object({}), reply, schemas = {} }) {
    const body = (schema) => ({ content: { "application/json": { schema } } });
    const post = { operationId: "doThing", requestBody: body(request), responses: { 200: body(reply) } };
    const document = { paths: { "/thing": { post } }, webhooks: {}, components: { schemas } };
    shapeForGenerators(document);
    return document.components.schemas;
  }

  test("names the bodies of a new route, and copies an enum that both use", () => {
    const [request, reply] = [object({ size: named("Size") }), object({ size: named("Size"), id: { type: "string" } })];
    expect(shaped({ request, reply, schemas: { Size: oneOfThese("big") } })).toEqual({
      DoThingRequest: { title: "DoThingRequest", ...object({ size: named("SizeInput") }) },
      DoThingReply: { title: "DoThingReply", ...reply },
      SizeInput: { title: "SizeInput", ...oneOfThese("big") },
      Size: { title: "Size", type: "string", description: "Known values: `big`.", "x-extensible-enum": ["big"] },
    });
  });

  test.each([[["go"]], [["go", "chess"]]])("does not take an enum in the loadouts of %j for a tag", (games) => {
    const schemas = Object.fromEntries(games.map((game) => [game, object({ side: oneOfThese(`${game}-white`) })]));
    const loadout = { anyOf: games.map(named) };
    const byGame = { ...loadout, "x-by-game": Object.fromEntries(games.map((game) => [game, game])) };
    const reply = object({ game: oneOfThese(...games), loadout: byGame });
    const { go, goInput, DoThingReply } = shaped({ request: object({ loadout }), reply, schemas });
    expect(go.properties.side["x-extensible-enum"]).toEqual(["go-white"]);
    expect(goInput.properties.side).toEqual(oneOfThese("go-white"));
    expect(Object.keys(DoThingReply.discriminator.mapping)).toEqual(games);
  });

  test.each([[["go"]], [["go", "chess"]]])(
    "tells the rulesets of %j apart by game, not by an earlier enum",
    (games) => {
      const anyOf = games.map((game) => object({ board: oneOfThese(`${game}-board`), game: oneOfThese(game) }));
      const { Ruleset, GoRuleset } = shaped({ reply: named("Ruleset"), schemas: { Ruleset: { anyOf } } });
      expect(Ruleset.discriminator.propertyName).toBe("game");
      expect(GoRuleset.properties.board["x-extensible-enum"]).toEqual(["go-board"]);
    },
  );
});
