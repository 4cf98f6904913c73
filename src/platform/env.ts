import type { GameCatalog } from "../rules/game/catalog.ts";

/** The bindings of wrangler.toml. Settings and secrets are read through settings.ts. */
export interface Bindings {
  DB: D1Database;
  MATCHES: DurableObjectNamespace;
  PLAYERS: DurableObjectNamespace;
  LOBBIES: DurableObjectNamespace;
  ENDPOINTS: DurableObjectNamespace;
  TOURNAMENTS: DurableObjectNamespace;
  INDEXERS: DurableObjectNamespace;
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
