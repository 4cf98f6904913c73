export interface ExternalId {
  playerId: string;
  keyId: string;
  externalId: string;
}

/** By player id. Players who have no external id are left out. */
export async function findExternalIds(db: D1Database, playerIds: string[]): Promise<Map<string, ExternalId>> {
  const { results } = await db
    .prepare(
      `SELECT player_id AS playerId, key_id AS keyId, external_id AS externalId FROM external_players
       WHERE player_id IN (SELECT value FROM json_each(?))`,
    )
    .bind(JSON.stringify(playerIds))
    .all<ExternalId>();
  return new Map(results.map((row) => [row.playerId, row]));
}
