-- What the operator and API keys have changed. Bodies are left out, since they can hold names and secrets.
CREATE TABLE audit (
  at INTEGER NOT NULL,
  id TEXT NOT NULL,
  caller TEXT NOT NULL,
  action TEXT NOT NULL,
  method TEXT NOT NULL,
  path TEXT NOT NULL,
  status INTEGER NOT NULL,
  PRIMARY KEY (at, id)
) STRICT, WITHOUT ROWID;

CREATE INDEX audit_by_caller ON audit (caller, at, id);

-- For the operator's search.
CREATE INDEX players_by_name ON players (name COLLATE NOCASE, id) WHERE name IS NOT NULL;
