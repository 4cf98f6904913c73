/** Every size limit and quota that a client can reach. Request rate limits are in wrangler.toml. */
export const LIMITS = {
  bodyBytes: 64 * 1024,
  jsonDepth: 16,
  rosterBytes: 1024 * 1024,
  frameBytes: 4096,
  nameCharacters: 40,
  moveCharacters: 200,
  waitSeconds: 25,
  pageItems: 200,
  tokenSeconds: 15 * 60,
  anonymousKeySeconds: 10 * 60,
  unfinishedMatches: 20,
  /** Unfinished ladder matches in which the player has not moved. */
  unmovedLadderMatches: 2,
  /** Unanswered ones to one player: from all players together, and again from each key. */
  invitations: 30,
  invitationsPerSender: 5,
  /** What `invitations` rises to for a rematch, or for an opponent from the latest `opponentsRemembered` matches. */
  invitationsWithOpponents: 60,
  opponentsRemembered: 200,
  rulesetsPerKey: 100,
  simulatedSteps: 1000,
  signInsPerPlayer: 20,
  linkDays: 30,
  /** Endpoints per owner. There is a limit even when quotas are off, since every match calls every endpoint. */
  webhooks: { player: 3, key: 10, operator: 10, unlimited: 100 },
  webhookBatchEvents: 100,
  webhookBatchBytes: 100_000,
  /** This limit and the next apply to each lane of an endpoint. */
  webhookBacklog: 10_000,
  deliveriesKept: 20_000,
  deliveryDays: 7,
  watchersPerTournament: 2000,
  ownTournamentsListed: 50,
  ticketsPerLobby: 2000,
  historyReadsPerSecond: 50,
  /** Counts both sockets and long polls. */
  listenersPerSeat: 8,
  spectatorsPerMatch: 200,
  spectatorReadsPerSecond: 200,
  spectatorFramesPerSecond: 50,
  framesPerSecond: 20,
  /** With `evenDelay`, a round trip counts as this long at most, so no input is held back for longer. */
  evenDelayMs: 200,
} as const;

/** What one player may do in a day (UTC), and what a refusal calls it. */
export const DAILY_QUOTAS = {
  botMatches: { limit: 200, name: "bot matches" },
  challenges: { limit: 1000, name: "challenges and rematches" },
  tickets: { limit: 2000, name: "ladder tickets" },
  simulations: { limit: 5000, name: "simulations" },
  accountChanges: { limit: 500, name: "profile changes, blocks and linked identities" },
  accountReports: { limit: 1000, name: "export pages and predictability reports" },
  tournamentEntries: { limit: 200, name: "tournament entries" },
  webhookChanges: { limit: 1000, name: "webhook changes, tests and replays" },
} as const;

export type DailyQuota = keyof typeof DAILY_QUOTAS;
