import { OpenAPIRegistry, OpenApiGeneratorV31, type RouteConfig } from "@asteasolutions/zod-to-openapi";
import { z } from "zod";
import { version } from "../../../package.json";
import { batchSchema, envelopeSchema, eventSchemas } from "../../api/events.ts";
import { clientFrameSchema, serverFrameSchema } from "../../api/frames.ts";
import { namedGameSchemas } from "../../api/games.ts";
import { resolveSchema } from "../../api/per-games.ts";
import { PROBLEMS, type ProblemCode, problemOf, problemSchema } from "../../api/problems.ts";
import type { GameCatalog } from "../../rules/game/catalog.ts";
import { pascalCase } from "./openapi-components.ts";
import { exampleReplies } from "./openapi-examples.ts";
import { type Document, shapeForGenerators } from "./openapi-generators.ts";
import { describable } from "./openapi-schemas.ts";
import type { Route, Spec } from "./route.ts";

const DESCRIPTION = `A duel server with provably fair commit and reveal.

Every refusal is \`application/problem+json\` with a stable \`code\`, and changes nothing. Retries are safe: a repeated \
PUT, join or resignation answers 200, and a POST that creates something accepts an \`Idempotency-Key\`. Expect fields, \
codes, reasons and other values that you do not know: \`x-extensible-enum\` lists the values known so far.`;

const TAG_DESCRIPTIONS: Record<string, string> = {
  Players: "Signing up, tokens, profiles and match history.",
  Accounts: "Keeping an account, and signing in to it.",
  "Events and push": "What happens to a player, by long poll, socket or push notification.",
  Moderation: "Dealing with players who misbehave.",
  Matches: "Creating, joining, reading and ending matches.",
  Moves: "Commitments, moves and live inputs.",
  Ladder: "Matchmaking, ratings and ranks.",
  Inventory: "Items, who owns them, and the ledger of grants.",
  Keys: "API keys, and the players that a key signs in.",
  Webhooks: "Endpoints, their deliveries, and the events that they receive.",
  Tournaments: "Tournaments, their entrants and their exports.",
  Rulesets: "Each game's numbers, custom rulesets and simulations.",
  Catalogue: "The cosmetics that a player can choose.",
  Backups: "Exporting, restoring and rebuilding a server's data.",
  Server: "Health and signing keys.",
};

const CSV_CONTENT = { schema: { type: "string" as const } };
const FILE = { type: "string", format: "binary" } as const;
const ROSTER_FILES = {
  "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": { schema: FILE },
  "multipart/form-data": { schema: { type: "object" as const, properties: { file: FILE }, required: ["file"] } },
};
const EXAMPLE_ROSTER = "name,seed,ref\nBradamante,1,member-17\nRoland,,\n";

const SIGNATURE_HEADERS = z.object({
  "webhook-id": z.string().describe("The same in every attempt at a delivery."),
  "webhook-timestamp": z.string().describe("The time of this attempt, in Unix seconds."),
  "webhook-signature": z.string().describe("The signature, as defined by Standard Webhooks."),
});

const BATCH = {
  type: "webhook.batch",
  summary: "One or more events, for an endpoint with a `batchSize`. A retry may group them differently.",
  schema: batchSchema,
};

const SUCCESS = { 101: "The socket is open.", 200: "Success.", 201: "Created.", 204: "Success, with no body." };

function codesOf(spec: Spec): Set<ProblemCode> {
  const candidates: [boolean, ...ProblemCode[]][] = [
    [true, "unauthenticated", "token_expired", "rate_limited", "internal", "unavailable", ...(spec.refusals ?? [])],
    [spec.method !== "get", "too_large", "malformed_json", "invalid_request"],
    [spec.query !== undefined, "invalid_request"],
    [spec.who !== undefined, "forbidden"],
    [spec.path.includes("{"), "not_found", "invalid_request"],
    [spec.idempotent === true, "idempotency_key_reused"],
  ];
  return new Set(candidates.flatMap(([applies, ...codes]) => (applies ? codes : [])));
}

function refusalsOf(spec: Spec): RouteConfig["responses"] {
  const byStatus = Map.groupBy(codesOf(spec), (code) => PROBLEMS[code].status);
  const retryAfter = { "Retry-After": { description: "Seconds.", schema: { type: "integer" as const } } };
  return Object.fromEntries(
    [...byStatus].map(([status, codes]) => {
      const examples = codes.map((code) => [code, { value: problemOf({ code, detail: `${PROBLEMS[code].title}.` }) }]);
      const response = {
        description: codes.map((code) => `\`${code}\``).join(", "),
        ...((status === 429 || status === 503) && { headers: retryAfter }),
        content: { "application/problem+json": { schema: problemSchema, examples: Object.fromEntries(examples) } },
      };
      return [status, response];
    }),
  );
}

function requestOf({ path, query, body, rawBody, idempotent, csv }: Spec, games: GameCatalog): RouteConfig["request"] {
  const names = [...path.matchAll(/{(\w+)}/g)].map(([, name = ""]) => name);
  const params = names.map((name) => [name, name === "n" || name === "seq" ? z.int() : z.string()]);
  const key = z
    .string()
    .max(255)
    .optional()
    .describe("A retry with the same key returns what the first request created.");
  const schema = body ? resolveSchema(games, body) : rawBody;
  return {
    params: z.object(Object.fromEntries(params)),
    query: (query && resolveSchema(games, query)) as z.ZodObject | undefined,
    ...(csv === "in" && {
      body: { required: true, content: { "text/csv": { ...CSV_CONTENT, example: EXAMPLE_ROSTER }, ...ROSTER_FILES } },
    }),
    ...(idempotent && { headers: z.object({ "Idempotency-Key": key }) }),
    ...(schema && {
      body: {
        required: !schema.safeParse({}).success,
        content: { "application/json": { schema: describable(schema) } },
      },
    }),
  };
}

export function openApiDocument(routesByTag: Record<string, Route[]>, games: GameCatalog): object {
  const registry = new OpenAPIRegistry();
  const examples = exampleReplies(games);
  registry.registerComponent("securitySchemes", "bearer", {
    type: "http",
    scheme: "bearer",
    description: "A player's token, an API key or the operator key.",
  });
  for (const [tag, routes] of Object.entries(routesByTag)) {
    for (const { spec } of routes) {
      const reply = spec.reply && resolveSchema(games, spec.reply);
      const content =
        spec.csv === "out"
          ? { "text/csv": CSV_CONTENT }
          : reply && { "application/json": { schema: describable(reply), example: examples.get(reply) } };
      const successes = (spec.status ?? [200 as const]).map((status) => [
        status,
        { description: SUCCESS[status], content },
      ]);
      registry.registerPath({
        operationId: spec.name,
        method: spec.method,
        path: spec.path,
        tags: [tag],
        summary: spec.summary,
        description: [
          spec.description,
          `Who may call: ${spec.who?.join(", ") ?? "anyone"}.`,
          spec.scope && `An API key needs the scope \`${spec.scope}\`.`,
        ]
          .filter(Boolean)
          .join("\n\n"),
        security: spec.who ? [{ bearer: [] }] : [{}, { bearer: [] }],
        request: requestOf(spec, games),
        responses: { ...Object.fromEntries(successes), ...refusalsOf(spec) },
      });
    }
  }
  const events = Object.entries(eventSchemas(games)).map(([type, data]) => ({
    type,
    summary: data.description,
    schema: envelopeSchema(type, data),
  }));
  for (const { type, summary, schema } of [...events, BATCH]) {
    registry.registerWebhook({
      operationId: `on${pascalCase(type)}`,
      method: "post",
      path: type,
      summary,
      tags: ["Webhooks"],
      // A delivery carries a signature, and no credentials.
      security: [],
      request: {
        headers: SIGNATURE_HEADERS,
        body: { required: true, content: { "application/json": { schema: describable(schema) } } },
      },
      responses: {
        "2XX": { description: "Delivered. Any other status is retried, except 410, which disables the endpoint." },
      },
    });
  }
  const info = { title: "Tiltyard", version, description: DESCRIPTION, license: { name: "MIT", identifier: "MIT" } };
  const tags = Object.keys(routesByTag).map((name) => ({ name, description: TAG_DESCRIPTIONS[name] }));
  const schemas = [clientFrameSchema, serverFrameSchema(games), ...namedGameSchemas(games)].map((schema) => ({
    type: "schema" as const,
    schema: describable(schema),
  }));
  const document = new OpenApiGeneratorV31([...registry.definitions, ...schemas]).generateDocument({
    openapi: "3.1.0",
    info,
    tags,
    servers: [{ url: "/" }],
  });
  shapeForGenerators(document as unknown as Document);
  return document;
}
