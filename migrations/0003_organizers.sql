-- A key is kept only as a hash. Its id outlives a rotation, and owns what the key made.
CREATE TABLE api_keys (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  scopes TEXT NOT NULL,
  secret_hash TEXT NOT NULL,
  old_secret_hash TEXT,
  old_secret_until INTEGER,
  request_hash TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  last_used_at INTEGER,
  revoked_at INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE external_players (
  key_id TEXT NOT NULL,
  external_id TEXT NOT NULL,
  player_id TEXT NOT NULL UNIQUE,
  PRIMARY KEY (key_id, external_id)
) STRICT, WITHOUT ROWID;

-- Who owns which endpoint, and what it wants to hear. The endpoint's own object has the rest.
CREATE TABLE webhooks (
  owner TEXT NOT NULL,
  id TEXT NOT NULL,
  events TEXT,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (owner, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournaments (
  key_id TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  format TEXT NOT NULL,
  PRIMARY KEY (key_id, created_at, id)
) STRICT, WITHOUT ROWID;

-- A link's code is derived from its nonce and the token secret, so this table alone opens nothing.
CREATE TABLE sign_in_links (
  player_id TEXT PRIMARY KEY,
  tournament_id TEXT NOT NULL,
  nonce TEXT NOT NULL,
  expires_at INTEGER NOT NULL,
  -- The hash of the refresh token that it was exchanged for.
  used_by TEXT
) STRICT, WITHOUT ROWID;
