import { isEdgeCacheOn } from "../../platform/settings.ts";
import type { Ctx } from "./context.ts";

/** How long a public reply may be reused, in seconds. */
export const CACHE_SECONDS = { rankings: 5, fixed: 300 } as const;

/**
 * Returns the body of a reply that is the same for everyone, and lets browsers and Cloudflare's edge cache it. Pass the
 * parsed `query`, so that adding an unknown parameter cannot bypass the cache.
 */
export async function cachedBody(
  c: Ctx,
  seconds: number,
  query: unknown,
  build: () => Promise<string> | string,
): Promise<string> {
  const cacheControl = `public, max-age=${seconds}`;
  const cache = isEdgeCacheOn(c.env) ? caches.default : null;
  const { origin, pathname } = new URL(c.req.url);
  const key = `${origin}${pathname}?${encodeURIComponent(JSON.stringify(query ?? null))}`;
  let body = await (await cache?.match(key))?.text();
  if (body === undefined) {
    body = await build();
    await cache?.put(key, new Response(body, { headers: { "cache-control": cacheControl } }));
  }
  c.header("cache-control", cacheControl);
  // A cached reply must not hide a bad credential's 401, or show a player stale data about themselves.
  c.header("vary", "authorization");
  return body;
}
