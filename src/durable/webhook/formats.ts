const FORMAT_1 = `
  CREATE TABLE endpoint (one INTEGER PRIMARY KEY, body TEXT NOT NULL);
  CREATE TABLE deliveries (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, type TEXT NOT NULL, body TEXT NOT NULL,
    status TEXT NOT NULL, createdAt INTEGER NOT NULL, dueAt INTEGER, firstAttemptAt INTEGER,
    attemptCount INTEGER NOT NULL DEFAULT 0, attempts TEXT NOT NULL DEFAULT '[]'
  );
  CREATE INDEX pending ON deliveries (dueAt) WHERE dueAt IS NOT NULL;`;

/** Each delivery of format 1 becomes a group of one. */
const FORMAT_2 = `
  CREATE TABLE delivery_groups (
    n INTEGER PRIMARY KEY, createdAt INTEGER NOT NULL, pending INTEGER NOT NULL, dueAt INTEGER,
    oldestSettledAt INTEGER, deliveries TEXT NOT NULL, bodies TEXT NOT NULL
  );
  CREATE INDEX due_groups ON delivery_groups (dueAt) WHERE dueAt IS NOT NULL;
  INSERT INTO delivery_groups
    SELECT n, createdAt, dueAt IS NOT NULL, dueAt, CASE WHEN dueAt IS NULL THEN createdAt END,
      json_array(json_object(
        'n', n, 'id', id, 'type', type, 'status', status, 'createdAt', createdAt, 'dueAt', dueAt,
        'firstAttemptAt', firstAttemptAt, 'attemptCount', attemptCount, 'attempts', json(attempts)
      )),
      body
    FROM deliveries;
  DROP TABLE deliveries;
  CREATE TABLE documents (name TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
  INSERT INTO documents
    SELECT 'endpoint', json_set(body, '$.lanes', 1, '$.version', 0, '$.restarts', 0) FROM endpoint;
  DROP TABLE endpoint;`;

export const FORMATS: string[] = [FORMAT_1, FORMAT_2];
