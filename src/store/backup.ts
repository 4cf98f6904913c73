// Reads and writes D1's tables whole, for backups.
import type { Rows, TablePage } from "../api/backup.ts";
import { BACKUP_LIMITS } from "../api/backup.ts";
import { type Position, pageOf } from "./pages.ts";

export interface BackedUpTable {
  name: string;
  /** Its primary key. */
  key: string[];
  /** A column that holds the ids of objects of one kind. */
  link?: [column: string, kind: string];
  rowsPerPage?: number;
}

/** All but `rating_counts`, which is worked out from `ratings`, and the records of migrations and restores. */
export const BACKED_UP_TABLES: BackedUpTable[] = [
  { name: "players", key: ["id"], link: ["id", "player"] },
  { name: "sign_ins", key: ["player_id", "token_hash"] },
  { name: "player_matches", key: ["player_id", "ended_at", "match_id"], link: ["match_id", "match"] },
  { name: "ratings", key: ["player_id", "bracket"], link: ["player_id", "player"] },
  { name: "rating_changes", key: ["player_id", "bracket", "number"] },
  { name: "api_keys", key: ["id"] },
  { name: "external_players", key: ["key_id", "external_id"] },
  { name: "identities", key: ["issuer", "subject"] },
  { name: "webhooks", key: ["owner", "id"], link: ["id", "webhook"] },
  { name: "tournaments", key: ["key_id", "created_at", "id"], link: ["id", "tournament"] },
  { name: "tournament_entries", key: ["player_id", "tournament_id"] },
  { name: "reports", key: ["id"] },
  { name: "audit", key: ["at", "id"] },
  { name: "sign_in_links", key: ["player_id"] },
  // A row can be as large as a request's body.
  { name: "rulesets", key: ["id"], rowsPerPage: 50 },
];

const placeholders = (values: unknown[]) => values.map(() => "?").join(", ");

export async function readRows(
  db: D1Database,
  { name, key, link, rowsPerPage = BACKUP_LIMITS.rowsPerPage }: BackedUpTable,
  after: Position = [],
): Promise<TablePage> {
  const where = after.length > 0 ? `WHERE (${key}) > (${placeholders(key)})` : "";
  const [columns, ...found] = await db
    .prepare(`SELECT * FROM ${name} ${where} ORDER BY ${key} LIMIT ?`)
    .bind(...after, rowsPerPage + 1)
    .raw<Rows["rows"][number]>({ columnNames: true });
  const { items: rows, next } = pageOf(
    found,
    rowsPerPage,
    (row) => row,
    (row) => key.map((column) => row[columns.indexOf(column)]) as Position,
  );
  const links = link ? rows.map((row) => `${link[1]}:${row[columns.indexOf(link[0])]}`) : [];
  return { columns, rows, links, next };
}

export async function columnsOf(db: D1Database, { name }: BackedUpTable): Promise<string[]> {
  const [columns] = await db.prepare(`SELECT * FROM ${name} LIMIT 0`).raw({ columnNames: true });
  return columns;
}

/** Adds the rows that are missing, all or none. `columns` go into the SQL, so check them against `columnsOf` first. */
export async function addRows(db: D1Database, { name }: BackedUpTable, { columns, rows }: Rows): Promise<void> {
  const insert = db.prepare(
    `INSERT INTO ${name} (${columns}) VALUES (${placeholders(columns)}) ON CONFLICT DO NOTHING`,
  );
  if (rows.length > 0) await db.batch(rows.map((row) => insert.bind(...row)));
}

export async function tablesWithRows(db: D1Database): Promise<string[]> {
  const found = await db.batch(BACKED_UP_TABLES.map(({ name }) => db.prepare(`SELECT 1 FROM ${name} LIMIT 1`)));
  return BACKED_UP_TABLES.filter((_, i) => found[i]?.results.length).map(({ name }) => name);
}
