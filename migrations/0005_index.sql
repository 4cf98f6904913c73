-- Players' own objects now hold their accounts, ratings and history, and D1 is an index that is written in batches.
-- player_matches and rating_changes are no longer written. A player's object copies its rows from them on first use.

-- An export writes triggers before views, so a backup that has these cannot be imported.
DROP TRIGGER count_new_rating;
DROP TRIGGER count_changed_rating;
DROP TRIGGER count_removed_rating;
DROP TRIGGER tally;
DROP VIEW rating_tally;

-- Batches can arrive late or twice, so a row is replaced only by one with a higher version.
ALTER TABLE players ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN version INTEGER NOT NULL DEFAULT 0;

-- How rating_counts has counted this row: rounded * 2 + established, or null if it has not. It is kept apart from those
-- columns because the previous release goes on writing them, and not the counts, until its upgrade is done.
ALTER TABLE ratings ADD COLUMN counted INTEGER;
UPDATE ratings SET counted = rounded * 2 + established WHERE listed;

-- Every index is a row written. This one serves the ladder with provisional players and without.
DROP INDEX ladder;
DROP INDEX established_ladder;
CREATE INDEX ranked ON ratings (bracket, established, rating, player_id) WHERE listed;
