/** Every size and quota that a caller can meet. Request rates are in wrangler.toml; docs/api.md lists both. */
export const LIMITS = {
  bodyBytes: 64 * 1024,
  jsonDepth: 16,
  frameBytes: 4096,
  nameCharacters: 40,
  moveCharacters: 200,
  waitSeconds: 25,
  pageItems: 200,
  tokenSeconds: 15 * 60,
  anonymousKeySeconds: 10 * 60,
  unfinishedMatches: 20,
  invitations: 30,
  ticketsPerBracket: 2000,
  /** Sockets and held requests together. */
  listenersPerSeat: 8,
  spectatorsPerMatch: 200,
  spectatorReadsPerSecond: 200,
  spectatorFramesPerSecond: 50,
  framesPerSecond: 20,
} as const;
