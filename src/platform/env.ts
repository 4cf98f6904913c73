import type { GameCatalog } from "../rules/game/catalog.ts";

export const NAMESPACES = ["MATCHES", "PLAYERS", "LOBBIES", "ENDPOINTS", "TOURNAMENTS", "INDEXERS", "LADDERS"] as const;

/** The bindings of wrangler.toml. Settings and secrets are read through settings.ts. */
export interface Bindings extends Record<(typeof NAMESPACES)[number], DurableObjectNamespace> {
  DB: D1Database;
  RATE_PLAYER: RateLimit;
  RATE_ADDRESS: RateLimit;
  RATE_SIGN_UP: RateLimit;
  RATE_KEY: RateLimit;
}

/** What every route and actor is given. */
export interface Env extends Bindings {
  /** From `createServer`. */
  games: GameCatalog;
}
