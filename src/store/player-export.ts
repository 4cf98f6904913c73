import type { PlayerExport } from "../api/player-export.ts";
import { iso } from "../rules/game/schemas.ts";

/** Oldest first. */
export async function exportIdentities(db: D1Database, playerId: string): Promise<PlayerExport["identities"]> {
  const rows = await db
    .prepare("SELECT issuer, subject, created_at FROM identities WHERE player_id = ? ORDER BY created_at")
    .bind(playerId)
    .raw<[string, string, number]>();
  return rows.map(([issuer, subject, createdAt]) => ({ issuer, subject, createdAt: iso(createdAt) }));
}
