// Which tournaments each player has entered, so that a deletion or an export can find them.

/** Idempotent. */
export async function recordEntries(
  db: D1Database,
  { id, createdAt }: { id: string; createdAt: number },
  playerIds: string[],
): Promise<void> {
  await db
    .prepare(
      "INSERT OR IGNORE INTO tournament_entries (player_id, tournament_id, created_at) SELECT value, ?, ? FROM json_each(?)",
    )
    .bind(id, createdAt, JSON.stringify(playerIds))
    .run();
}

/** Tournament ids, newest first. */
export async function findEntries(db: D1Database, playerId: string, limit: number): Promise<string[]> {
  const rows = await db
    .prepare("SELECT tournament_id FROM tournament_entries WHERE player_id = ? ORDER BY created_at DESC LIMIT ?")
    .bind(playerId, limit)
    .raw<[string]>();
  return rows.flat();
}

export async function deleteEntries(db: D1Database, playerId: string, tournamentIds: string[]): Promise<void> {
  await db
    .prepare("DELETE FROM tournament_entries WHERE player_id = ? AND tournament_id IN (SELECT value FROM json_each(?))")
    .bind(playerId, JSON.stringify(tournamentIds))
    .run();
}

/** Tournaments from an older release, whose entries may be missing. */
export async function findUnindexedTournaments(db: D1Database, limit: number): Promise<string[]> {
  const rows = await db
    .prepare("SELECT id FROM tournaments WHERE entries_indexed = 0 LIMIT ?")
    .bind(limit)
    .raw<[string]>();
  return rows.flat();
}

export async function markIndexed(db: D1Database, tournamentId: string): Promise<void> {
  await db
    .prepare("UPDATE tournaments SET entries_indexed = 1 WHERE entries_indexed = 0 AND id = ?")
    .bind(tournamentId)
    .run();
}
