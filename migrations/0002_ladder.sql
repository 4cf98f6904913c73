CREATE TABLE ratings (
  player_id TEXT NOT NULL,
  bracket TEXT NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  played INTEGER NOT NULL,
  played_at INTEGER NOT NULL,
  rounded INTEGER NOT NULL,
  -- 1 unless provisional.
  established INTEGER NOT NULL,
  -- 0 while the player is banned, and once they are deleted.
  listed INTEGER NOT NULL,
  PRIMARY KEY (player_id, bracket)
) STRICT, WITHOUT ROWID;

CREATE INDEX ladder ON ratings (bracket, rating, player_id) WHERE listed;
CREATE INDEX established_ladder ON ratings (bracket, rating, player_id) WHERE listed AND established;

-- Numbered for each player and bracket. Two updates from the same start collide on the key, and one is done again.
CREATE TABLE rating_changes (
  player_id TEXT NOT NULL,
  bracket TEXT NOT NULL,
  number INTEGER NOT NULL,
  match_id TEXT NOT NULL,
  ended_at INTEGER NOT NULL,
  rating_before REAL NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  PRIMARY KEY (player_id, bracket, number)
) STRICT, WITHOUT ROWID;

-- How many listed players have each rounded rating, as JSON objects for bands of 128 ratings.
-- A rank is summed from a bracket's twenty or so rows, however many players it has.
CREATE TABLE rating_counts (
  bracket TEXT NOT NULL,
  band INTEGER NOT NULL,
  everyone TEXT NOT NULL,
  established TEXT NOT NULL,
  PRIMARY KEY (bracket, band)
) STRICT, WITHOUT ROWID;

-- Inserting into this view adds to the counts. The triggers below are all that do so.
CREATE VIEW rating_tally (bracket, rounded, everyone, established) AS SELECT '', 0, 0, 0 WHERE 0;

CREATE TRIGGER tally INSTEAD OF INSERT ON rating_tally WHEN NEW.everyone <> 0
BEGIN
  INSERT INTO rating_counts VALUES (
    NEW.bracket,
    NEW.rounded >> 7,
    json_object('' || NEW.rounded, NEW.everyone),
    json_object('' || NEW.rounded, NEW.established)
  ) ON CONFLICT (bracket, band) DO UPDATE SET
    everyone = json_patch(everyone, json_object('' || NEW.rounded,
      nullif(coalesce(everyone ->> ('$."' || NEW.rounded || '"'), 0) + NEW.everyone, 0))),
    established = json_patch(established, json_object('' || NEW.rounded,
      nullif(coalesce(established ->> ('$."' || NEW.rounded || '"'), 0) + NEW.established, 0)));
END;

CREATE TRIGGER count_new_rating AFTER INSERT ON ratings
BEGIN
  INSERT INTO rating_tally VALUES (NEW.bracket, NEW.rounded, NEW.listed, NEW.established);
END;

CREATE TRIGGER count_changed_rating AFTER UPDATE ON ratings
BEGIN
  INSERT INTO rating_tally VALUES
    (OLD.bracket, OLD.rounded, -OLD.listed, -OLD.established),
    (NEW.bracket, NEW.rounded, NEW.listed, NEW.established);
END;

CREATE TRIGGER count_removed_rating AFTER DELETE ON ratings
BEGIN
  INSERT INTO rating_tally VALUES (OLD.bracket, OLD.rounded, -OLD.listed, -OLD.established);
END;
