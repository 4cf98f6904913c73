import { heraldrySchema } from "../../api/players.ts";
import { CHARGES, COSMETICS, PATTERNS, TINCTURES } from "../../rules/heraldry.ts";
import { CACHE_SECONDS } from "../http/public-cache.ts";
import { type Route, route } from "../http/route.ts";

const heraldry = route(
  {
    name: "getHeraldry",
    method: "get",
    path: "/v1/heraldry",
    summary: "List the available cosmetics",
    cacheSeconds: CACHE_SECONDS.fixed,
    reply: heraldrySchema,
  },
  () => ({ cosmetics: [...COSMETICS], tinctures: TINCTURES, patterns: [...PATTERNS], charges: [...CHARGES] }),
);

export const heraldryRoutes: Route[] = [heraldry];
