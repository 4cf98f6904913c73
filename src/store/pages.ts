import { Buffer } from "node:buffer";
import type { Page } from "../api/common.ts";

/** The D1 primary, or a session that may read from a replica. */
export type Reader = Pick<D1Database, "prepare" | "batch">;

/** For public reads, which may lag a little and so can be served by a replica. */
export function replica(db: D1Database): Reader {
  return db.withSession("first-unconstrained");
}

/** Where a page starts: the sort key of the last item on the previous page. */
export type Position = (string | number)[];

function cursorOf(position: Position): string {
  return Buffer.from(JSON.stringify(position)).toString("base64url");
}

/** Builds a page. Query for `limit + 1` rows: the extra row shows that there is another page. */
export function pageOf<Row, Item>(
  rows: Row[],
  limit: number,
  itemOf: (row: Row) => Item,
  positionOf: (row: Row) => Position,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(itemOf), next: last === undefined ? null : cursorOf(positionOf(last)) };
}
