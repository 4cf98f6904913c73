import type { z } from "zod";
import type { Json } from "../../api/json.ts";
import type { Scope } from "../../api/keys.ts";
import { LIMITS } from "../../api/limits.ts";
import { resolveSchema, type SchemaFor } from "../../api/per-games.ts";
import { invalidFields, type ProblemCode, validate } from "../../api/problems.ts";
import { settingsOf } from "../../platform/settings.ts";
import { audit } from "./audit.ts";
import { authenticate, authorize, hasOperatorKey } from "./authenticate.ts";
import { parseJson, readBytes } from "./body.ts";
import { type Caller, type Ctx, playerIdOf, RefusalError, unwrap } from "./context.ts";
import { cachedBody } from "./public-cache.ts";
import { limitCaller } from "./rate-limits.ts";

type Kind = Caller["kind"];

/** Describes a route once, for request validation, the handler's types and the OpenAPI document. */
export interface Spec<
  Path extends string = string,
  Who extends Kind = Kind,
  Query = unknown,
  Body = unknown,
  Reply = unknown,
> {
  name: string;
  method: "get" | "post" | "put" | "patch" | "delete";
  path: Path;
  summary: string;
  description?: string;
  /** Who may call the route. By default, anyone. */
  who?: readonly Who[];
  /** The scope that an API key needs. */
  scope?: Scope;
  /** "in": the request body is a roster, which the handler gets as bytes. "out": the reply is a CSV file. */
  csv?: "in" | "out";
  /** A larger limit on the body. It is only the operator's, so that nobody else can fill the Worker's memory. */
  operatorBodyBytes?: number;
  query?: SchemaFor<Query>;
  body?: SchemaFor<Body>;
  /** The schema of a body that the handler validates itself. Used only in the OpenAPI document. */
  rawBody?: z.ZodType;
  /** The success statuses, by default 200. The first is used unless the handler sets another. */
  status?: readonly [101 | 200 | 201 | 204, ...(200 | 201)[]];
  reply?: SchemaFor<Reply>;
  /** The error codes of this route, apart from those that every route has. */
  refusals?: readonly ProblemCode[];
  /** The route accepts an Idempotency-Key. */
  idempotent?: true;
  /** How long the reply may be cached. It must be the same for everyone. A player's own data is never cached. */
  cacheSeconds?: number;
  /** Leaves the route out of the audit log, which has every other change by the operator or a key. */
  unaudited?: true;
  /** The handler applies the rate limit. */
  ownLimit?: true;
}

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never;

export interface Call<Path = string, Who extends Kind = Kind, Query = unknown, Body = unknown> {
  c: Ctx;
  env: Ctx["env"];
  caller: Extract<Caller, { kind: Who }>;
  params: Record<ParamsOf<Path>, string>;
  query: Query;
  body: Body;
}

type HandlerResult<Reply> = Reply | Json<Reply> | Response;

export interface Route {
  spec: Spec;
  serve(c: Ctx): Promise<Response>;
}

/** An actor's reply may already be serialized. */
function jsonOf(reply: unknown): string {
  return typeof reply === "string" ? reply : JSON.stringify(reply);
}

function responseOf(c: Ctx, status: number, reply: unknown): Response {
  if (status === 204) return c.body(null);
  c.header("content-type", "application/json");
  return c.body(jsonOf(reply));
}

/** A route without a body refuses any field, since the client would expect the field to have an effect. */
function refuseFields(json: unknown): void {
  const fields = typeof json === "object" ? Object.keys(json ?? {}) : [];
  if (fields.length === 0) return;
  throw new RefusalError(invalidFields(fields.map((path) => ({ path, message: "This route takes no fields" }))));
}

export function route<
  const Path extends string,
  Who extends Kind = Kind,
  Query = unknown,
  Body = unknown,
  Reply = void,
>(
  spec: Spec<Path, Who, Query, Body, Reply>,
  handle: (
    call: Call<Path, Who, Query, Body>,
  ) => Promise<HandlerResult<NoInfer<Reply>>> | HandlerResult<NoInfer<Reply>>,
): Route {
  async function serve(c: Ctx): Promise<Response> {
    const usual = spec.csv === "in" ? LIMITS.rosterBytes : LIMITS.bodyBytes;
    const limit = spec.operatorBodyBytes && hasOperatorKey(c) ? spec.operatorBodyBytes : usual;
    const bytes = await readBytes(c.req.raw, limit);
    settingsOf(c.env);
    const caller = await authenticate(c);
    c.set("caller", caller);
    if (!spec.ownLimit) await limitCaller(c, caller);
    if (spec.who) authorize(caller, spec.who, spec.scope);
    if (!bytes) throw new RefusalError({ code: "too_large", detail: `The body may hold at most ${limit} bytes.` });
    const { games } = c.env;
    const json = spec.csv === "in" ? bytes : parseJson(bytes);
    if (!spec.body && !spec.rawBody && spec.csv !== "in") refuseFields(json);
    const query = spec.query && unwrap(validate(resolveSchema(games, spec.query), c.req.query()));
    const body = spec.body ? unwrap(validate(resolveSchema(games, spec.body), json)) : json;
    const [status] = spec.status ?? [200];
    c.status(status);
    const params: Record<string, string> = c.req.param();
    const call = { c, env: c.env, caller, params, query, body } as Call<Path, Who, Query, Body>;
    const isAboutCaller = params.id === "me" || params.id === playerIdOf(caller);
    const reply =
      spec.cacheSeconds && !isAboutCaller
        ? await cachedBody(c, spec.cacheSeconds, query, async () => jsonOf(await handle(call)))
        : await handle(call);
    const response = reply instanceof Response ? reply : responseOf(c, status, reply);
    // Only a dry run that the route knows of counts, since other routes ignore unknown parameters.
    const isChange = spec.method !== "get" && String(Object(query).dryRun) !== "true";
    if (isChange && !spec.unaudited) await audit(c, caller, spec.name, response.status);
    return response;
  }
  return { spec, serve };
}
