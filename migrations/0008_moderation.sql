-- Copies of what a player's object holds. A ban without an end has a null banned_until.
ALTER TABLE players ADD COLUMN ban_reason TEXT;
ALTER TABLE players ADD COLUMN banned_until INTEGER;
-- Who locked the name, if anyone: a key cannot lift the operator's lock.
ALTER TABLE players ADD COLUMN name_locked_by TEXT;

CREATE TABLE reports (
  id TEXT PRIMARY KEY,
  reporter_id TEXT NOT NULL,
  player_id TEXT NOT NULL,
  reason TEXT NOT NULL,
  match_id TEXT,
  -- This and the note are erased when either player is deleted.
  text TEXT,
  note TEXT,
  request_hash TEXT,
  created_at INTEGER NOT NULL,
  closed_at INTEGER
) STRICT, WITHOUT ROWID;

CREATE INDEX reports_by_status ON reports (closed_at IS NULL, created_at, id);
CREATE INDEX reports_by_reporter ON reports (reporter_id, created_at);
CREATE INDEX reports_by_player ON reports (player_id, created_at);

-- Which tournaments to ask about a player. A row may outlast its entry.
CREATE TABLE tournament_entries (
  player_id TEXT NOT NULL,
  tournament_id TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (player_id, tournament_id)
) STRICT, WITHOUT ROWID;

-- 0 for a tournament from before that table, until a deletion or an export has asked it for its entrants.
ALTER TABLE tournaments ADD COLUMN entries_indexed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unindexed_tournaments ON tournaments (id) WHERE entries_indexed = 0;
