CREATE TABLE players (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  cosmetics TEXT NOT NULL,
  -- Of the sign-up, to tell a repeat from a reused Idempotency-Key.
  request_hash TEXT,
  created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- One row for each refresh token, which is kept only as a hash.
CREATE TABLE sign_ins (
  player_id TEXT NOT NULL,
  token_hash TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (player_id, token_hash)
) STRICT, WITHOUT ROWID;

-- One row for each seat of a finished match. The key is the order of reading, so no index is written.
CREATE TABLE player_matches (
  player_id TEXT NOT NULL,
  ended_at INTEGER NOT NULL,
  match_id TEXT NOT NULL,
  seat TEXT NOT NULL,
  opponent_id TEXT NOT NULL,
  game TEXT NOT NULL,
  ruleset TEXT NOT NULL,
  origin TEXT NOT NULL,
  rated INTEGER NOT NULL,
  winner TEXT,
  reason TEXT NOT NULL,
  PRIMARY KEY (player_id, ended_at, match_id)
) STRICT, WITHOUT ROWID;
