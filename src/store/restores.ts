export interface Restore {
  backupId: string;
  takenAt: number;
  finishedAt: number | null;
}

/** Returns the deployment's restore, if any. There is at most one. */
export function findRestore(db: D1Database): Promise<Restore | null> {
  return db
    .prepare("SELECT backup_id AS backupId, taken_at AS takenAt, finished_at AS finishedAt FROM restores")
    .first();
}

/** Does nothing if another restore has begun. */
export async function beginRestore(db: D1Database, backupId: string, takenAt: number): Promise<void> {
  await db
    .prepare("INSERT INTO restores (backup_id, taken_at) SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM restores)")
    .bind(backupId, takenAt)
    .run();
}

export async function finishRestore(db: D1Database): Promise<void> {
  await db.prepare("UPDATE restores SET finished_at = ? WHERE finished_at IS NULL").bind(Date.now()).run();
}
