/** The bindings of wrangler.toml. Settings and secrets are read through settings.ts. */
export interface Env {
  DB: D1Database;
  MATCHES: DurableObjectNamespace;
  PLAYERS: DurableObjectNamespace;
  LOBBIES: DurableObjectNamespace;
  ENDPOINTS: DurableObjectNamespace;
  TOURNAMENTS: DurableObjectNamespace;
  RATE_PLAYER: RateLimit;
  RATE_ADDRESS: RateLimit;
  RATE_SIGN_UP: RateLimit;
  RATE_KEY: RateLimit;
}
