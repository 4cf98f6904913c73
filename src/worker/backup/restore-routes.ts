import {
  BACKUP_LIMITS,
  dumpsBody,
  importedSchema,
  namesBody,
  restoreBody,
  restoreSchema,
  rowsBody,
} from "../../api/backup.ts";
import { invalidField } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { addRows, columnsOf, tablesWithRows } from "../../store/backup.ts";
import { recountRatings } from "../../store/rebuild.ts";
import { beginRestore, findRestore, finishRestore, type Restore } from "../../store/restores.ts";
import { orNotFound, RefusalError } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";
import { obstaclesTo } from "./header.ts";
import { importDump, resumeObject } from "./objects.ts";
import { tableNamed } from "./routes.ts";

const STEP = { method: "post", who: ["operator"], unaudited: true, refusals: ["wrong_status"] } as const;

const wrongStatus = (detail: string) => new RefusalError({ code: "wrong_status", detail });

async function restoreOf(env: Env, backupId: string): Promise<Restore> {
  const restore = await findRestore(env.DB);
  return orNotFound(restore?.backupId === backupId ? restore : null, "restore");
}

/** A finished restore accepts no more data, since a retry could bring back data that has been deleted since. */
async function unfinishedRestore(env: Env, backupId: string): Promise<Restore> {
  const restore = await restoreOf(env, backupId);
  if (restore.finishedAt !== null) throw wrongStatus("This restore has finished.");
  return restore;
}

const begin = route(
  {
    ...STEP,
    name: "beginRestore",
    path: "/v1/restores",
    summary: "Begin or resume restoring a backup into this deployment, which must be empty",
    description:
      "`tiltyard restore` then sends the objects, sends the tables, resumes the objects and finishes, in that order. " +
      "The restore has the backup's id, and every step is idempotent.",
    body: restoreBody,
    reply: restoreSchema,
  },
  async ({ env, body: { backup, newSecrets } }) => {
    const earlier = await findRestore(env.DB);
    const used = earlier ? [] : await tablesWithRows(env.DB);
    if (used.length > 0)
      throw wrongStatus(`This deployment is not empty: it has rows in ${used.join(", ")}. Restore into a new one.`);
    if (earlier?.backupId === backup.id && earlier.finishedAt !== null) return { status: "finished" as const };
    const obstacles = obstaclesTo(env, backup, newSecrets);
    if (obstacles.length > 0) throw wrongStatus(obstacles.join(" "));
    await beginRestore(env.DB, backup.id, Date.parse(backup.takenAt));
    const { backupId, takenAt } = (await findRestore(env.DB)) as Restore;
    if (backupId !== backup.id)
      throw wrongStatus(
        `This deployment has data from another backup, taken at ${iso(takenAt)}. Restore into a new one.`,
      );
    return { status: earlier ? ("resumed" as const) : ("started" as const) };
  },
);

const objects = route(
  {
    ...STEP,
    name: "restoreObjects",
    path: "/v1/restores/{id}/objects",
    summary: "Load objects from the backup",
    description: "An object that has data keeps it. A loaded object sets no alarm until it is resumed or used.",
    operatorBodyBytes: BACKUP_LIMITS.restoreBodyBytes,
    body: dumpsBody,
    reply: importedSchema,
  },
  async ({ env, params, body }) => {
    const restore = await unfinishedRestore(env, params.id);
    const restored = await Promise.all(body.objects.map((each) => importDump(env, restore, each)));
    return { kept: body.objects.filter((_, i) => !restored[i]).map(({ name }) => name) };
  },
);

const rows = route(
  {
    ...STEP,
    name: "restoreRows",
    path: "/v1/restores/{id}/tables/{table}",
    summary: "Add rows from the backup to one of the database's tables",
    description: "A row that is there already stays as it is.",
    operatorBodyBytes: BACKUP_LIMITS.restoreBodyBytes,
    body: rowsBody,
    status: [204],
  },
  async ({ env, params, body }) => {
    await unfinishedRestore(env, params.id);
    const table = tableNamed(params.table);
    const known = await columnsOf(env.DB, table);
    const unknown = body.columns.find((column) => !known.includes(column));
    if (unknown !== undefined)
      throw new RefusalError(invalidField("columns", `${table.name} has no column ${unknown}`));
    await addRows(env.DB, table, body).catch((error) => {
      if (!String(error).includes("SQLITE_CONSTRAINT")) throw error;
      throw new RefusalError(invalidField("rows", `They do not fit ${table.name}: ${error.message}`));
    });
  },
);

const resume = route(
  {
    ...STEP,
    name: "resumeRestoredObjects",
    path: "/v1/restores/{id}/resume",
    summary: "Resume loaded objects: run overdue work, and set their alarms",
    description: "Objects call each other and the database, so load every object and table first.",
    body: namesBody,
    status: [204],
  },
  async ({ env, params, body }) => {
    await unfinishedRestore(env, params.id);
    await Promise.all(body.names.map((name) => resumeObject(env, name)));
  },
);

const finish = route(
  {
    name: "finishRestore",
    method: "post",
    path: "/v1/restores/{id}/finish",
    summary: "Recompute the ranks, and finish the restore",
    who: ["operator"],
    unaudited: true,
    status: [204],
  },
  async ({ env, params }) => {
    await restoreOf(env, params.id);
    await recountRatings(env.DB);
    await finishRestore(env.DB);
  },
);

export const restoreRoutes: Route[] = [begin, objects, rows, resume, finish];
