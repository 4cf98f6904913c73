import { Hono } from "hono";
import { cors } from "hono/cors";
import { authenticate } from "./authenticate.ts";
import { readBytes } from "./body.ts";
import { type App, RefusalError } from "./context.ts";
import { openApiDocument } from "./openapi.ts";
import { handleError } from "./problems.ts";
import { CACHE_SECONDS, cachedBody } from "./public-cache.ts";
import type { Route } from "./route.ts";

/** `routes` are grouped by their heading in the API reference. */
export function createApp(routes: Record<string, Route[]>): Hono<App> {
  const app = new Hono<App>();

  app.use((c, next) => {
    c.set("requestId", crypto.randomUUID());
    c.header("x-request-id", c.var.requestId);
    c.header("cache-control", "no-store");
    c.header("x-content-type-options", "nosniff");
    c.header("x-frame-options", "DENY");
    // Any origin may call: credentials are bearer tokens, which a browser never sends by itself.
    c.header("access-control-allow-origin", "*");
    c.header("access-control-expose-headers", "retry-after,x-request-id");
    return next();
  });

  // Only for preflights: on other requests this middleware would build each response twice.
  app.options(
    "*",
    cors({
      allowMethods: ["GET", "POST", "PUT", "PATCH", "DELETE"],
      allowHeaders: ["authorization", "content-type", "idempotency-key"],
      maxAge: 86_400,
    }),
  );

  for (const { spec, serve } of Object.values(routes).flat()) {
    app.on(spec.method, spec.path.replaceAll(/{(\w+)}/g, ":$1"), serve);
  }

  let document: string | undefined;

  app.get("/openapi.json", async (c) => {
    const body = await cachedBody(c, CACHE_SECONDS.fixed, null, () => {
      document ??= JSON.stringify(openApiDocument(routes, c.env.games));
      return document;
    });
    return c.body(body, 200, { "content-type": "application/json" });
  });

  app.get("*", (c, next) => {
    const { pathname, search } = new URL(c.req.url);
    const isForPage = c.req.header("accept")?.includes("text/html") && !/^\/(v1(\/|$)|not-found$)/.test(pathname);
    if (!isForPage) return next();
    // A person has mistyped one of the page's addresses, perhaps only by ending it with a slash.
    return c.redirect(/^\/\w+\/$/.test(pathname) ? pathname.slice(0, -1) + search : "/not-found");
  });

  app.all("*", async (c) => {
    await readBytes(c.req.raw, 0);
    await authenticate(c);
    throw new RefusalError({ code: "not_found", detail: `There is no ${c.req.method} route at that path. See /docs.` });
  });

  app.onError(handleError);
  return app;
}
