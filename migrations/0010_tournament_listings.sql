-- Copies of what a tournament's object holds, for lists. Status is null until an older release's tournament sends them.
ALTER TABLE tournaments ADD COLUMN status TEXT;
ALTER TABLE tournaments ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;
-- The rest of its summary, as JSON.
ALTER TABLE tournaments ADD COLUMN summary TEXT;
ALTER TABLE tournaments ADD COLUMN version INTEGER NOT NULL DEFAULT 0;

CREATE INDEX tournaments_by_id ON tournaments (id);
CREATE INDEX listed_tournaments ON tournaments (created_at, id) WHERE listed = 1;
CREATE INDEX listed_tournaments_by_status ON tournaments (status, created_at, id) WHERE listed = 1;
CREATE INDEX tournaments_without_status ON tournaments (created_at) WHERE status IS NULL;
CREATE INDEX entries_by_tournament ON tournament_entries (tournament_id);
