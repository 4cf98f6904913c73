-- Stored whole, so that it stays as it is whatever becomes of its base.
CREATE TABLE rulesets (
  id TEXT PRIMARY KEY,
  key_id TEXT NOT NULL,
  game TEXT NOT NULL,
  base TEXT NOT NULL,
  description TEXT NOT NULL,
  rules TEXT NOT NULL,
  request_hash TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX rulesets_by_key ON rulesets (key_id, created_at, id);
