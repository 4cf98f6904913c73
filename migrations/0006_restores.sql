-- The backup that this deployment is being restored from, or was. It lets a restore resume, and stops a second one.
CREATE TABLE restores (
  backup_id TEXT PRIMARY KEY,
  -- When the backup began.
  taken_at INTEGER NOT NULL,
  finished_at INTEGER
) STRICT, WITHOUT ROWID;
