/** The newest file in migrations/. */
export const LATEST_MIGRATION = "0009_audit.sql";

export async function isMigrated(db: D1Database): Promise<boolean> {
  try {
    return (await db.prepare("SELECT 1 FROM d1_migrations WHERE name = ?").bind(LATEST_MIGRATION).first()) !== null;
  } catch (error) {
    if (String(error).includes("no such table")) return false;
    throw error;
  }
}
