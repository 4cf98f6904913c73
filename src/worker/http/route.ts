import type { z } from "zod";
import type { Json } from "../../api/json.ts";
import type { Scope } from "../../api/keys.ts";
import { LIMITS } from "../../api/limits.ts";
import { type SchemaFor, schemaIn } from "../../api/per-games.ts";
import { invalidFields, type ProblemCode, validate } from "../../api/problems.ts";
import { settingsOf } from "../../platform/settings.ts";
import { authenticate, authorize, hasOperatorKey } from "./authenticate.ts";
import { parseJson, readBytes } from "./body.ts";
import { type Caller, type Ctx, playerIdOf, RefusalError, unwrap } from "./context.ts";
import { cachedBody } from "./public-cache.ts";
import { limitCaller } from "./rate-limits.ts";

type Kind = Caller["kind"];

/** One description of a route. It guards the handler, types it, and is its entry in the OpenAPI document. */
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
  /** Left out, anyone may call it. */
  who?: readonly Who[];
  /** What a key needs. */
  scope?: Scope;
  /** The body, which the handler gets as bytes, or the reply is a CSV file. */
  sheet?: "in" | "out";
  /** A larger limit on the body. It is only the operator's, so that nobody else can fill the Worker's memory. */
  operatorBodyBytes?: number;
  query?: SchemaFor<Query>;
  body?: SchemaFor<Body>;
  /** For a body that the handler must judge itself: its schema, for the document alone. */
  rawBody?: z.ZodType;
  /** By default 200. The first is the one given unless the handler sets another. */
  status?: readonly [101 | 200 | 201 | 204, ...(200 | 201)[]];
  reply?: SchemaFor<Reply>;
  /** Beyond those that any route can give. */
  refusals?: readonly ProblemCode[];
  /** It honours Idempotency-Key. */
  idempotent?: true;
  /** The reply is the same for everyone, and may be this old. A player who asks about themselves gets a fresh one. */
  cacheSeconds?: number;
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

type Replied<Reply> = Reply | Json<Reply> | Response;

export interface Route {
  spec: Spec;
  serve(c: Ctx): Promise<Response>;
}

/** An actor's reply may be JSON already. */
function jsonOf(reply: unknown): string {
  return typeof reply === "string" ? reply : JSON.stringify(reply);
}

/** A route without a body must not ignore a field, which its sender expects to have an effect. */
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
  handle: (call: Call<Path, Who, Query, Body>) => Promise<Replied<NoInfer<Reply>>> | Replied<NoInfer<Reply>>,
): Route {
  async function serve(c: Ctx): Promise<Response> {
    const usual = spec.sheet === "in" ? LIMITS.rosterBytes : LIMITS.bodyBytes;
    const limit = spec.operatorBodyBytes && hasOperatorKey(c) ? spec.operatorBodyBytes : usual;
    const bytes = await readBytes(c.req.raw, limit);
    settingsOf(c.env);
    const caller = await authenticate(c);
    c.set("caller", caller);
    if (!spec.ownLimit) await limitCaller(c, caller);
    if (spec.who) authorize(caller, spec.who, spec.scope);
    if (!bytes) throw new RefusalError({ code: "too_large", detail: `The body may hold at most ${limit} bytes.` });
    const { games } = c.env;
    const json = spec.sheet === "in" ? bytes : parseJson(bytes);
    if (!spec.body && !spec.rawBody && spec.sheet !== "in") refuseFields(json);
    const query = spec.query && unwrap(validate(schemaIn(games, spec.query), c.req.query()));
    const body = spec.body ? unwrap(validate(schemaIn(games, spec.body), json)) : json;
    const [status] = spec.status ?? [200];
    c.status(status);
    const params: Record<string, string> = c.req.param();
    const call = { c, env: c.env, caller, params, query, body } as Call<Path, Who, Query, Body>;
    const isAboutCaller = params.id === "me" || params.id === playerIdOf(caller);
    const reply =
      spec.cacheSeconds && !isAboutCaller
        ? await cachedBody(c, spec.cacheSeconds, query, async () => jsonOf(await handle(call)))
        : await handle(call);
    if (reply instanceof Response) return reply;
    if (status === 204) return c.body(null);
    c.header("content-type", "application/json");
    return c.body(jsonOf(reply));
  }
  return { spec, serve };
}
