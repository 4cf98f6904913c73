import { z } from "zod";
import { backupSchema, exportedSchema, namesBody, tablePageSchema, tableQuery } from "../../api/backup.ts";
import { BACKED_UP_TABLES, type BackedUpTable, readRows } from "../../store/backup.ts";
import { orNotFound } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { type Route, route } from "../http/route.ts";
import { newBackup } from "./header.ts";
import { exportObjects } from "./objects.ts";

export function tableNamed(name: string): BackedUpTable {
  return orNotFound(
    BACKED_UP_TABLES.find((table) => table.name === name),
    "table",
  );
}

const describe = route(
  {
    name: "describeBackup",
    method: "get",
    path: "/v1/backup",
    summary: "Get the header for a new backup",
    description: "`tiltyard backup` reads this, then each table, and then every object that those lead to.",
    who: ["operator"],
    reply: backupSchema,
  },
  ({ env }) => newBackup(env),
);

const table = route(
  {
    name: "exportTable",
    method: "get",
    path: "/v1/backup/tables/{table}",
    summary: "Export a page of a database table",
    who: ["operator"],
    query: tableQuery,
    reply: tablePageSchema,
  },
  ({ env, params, query }) => {
    const found = tableNamed(params.table);
    const position = z.array(z.string().or(z.number())).length(found.key.length);
    return readRows(env.DB, found, readCursor(query.cursor, position));
  },
);

const objects = route(
  {
    name: "exportObjects",
    method: "post",
    path: "/v1/backup/objects",
    unaudited: true,
    summary: "Export the stored data of some Durable Objects",
    description: "It changes nothing. The reply has secrets: webhooks' keys, and moves that are not yet revealed.",
    who: ["operator"],
    body: namesBody,
    reply: exportedSchema,
  },
  async ({ env, body }) => ({ items: await exportObjects(env, body.names) }),
);

export const backupRoutes: Route[] = [describe, table, objects];
