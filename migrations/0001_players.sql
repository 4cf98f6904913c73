CREATE TABLE players (
  id TEXT PRIMARY KEY,
  -- Null once the account is deleted.
  name TEXT,
  cosmetics TEXT,
  region TEXT,
  -- The key that signs this player in, or null for a guest.
  key_id TEXT,
  -- Raised by signing out everywhere. A token names the one that it was issued in.
  epoch INTEGER NOT NULL DEFAULT 0,
  -- Who banned the player, if anyone: a key cannot lift the operator's ban.
  banned_by TEXT,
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
