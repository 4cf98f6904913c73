// Runs SQL on the local D1 through a small Worker. Miniflare's own `getD1Database` makes synchronous calls, which can
// fail an assertion on a busy machine (https://github.com/cloudflare/workers-sdk/pull/15552).
import type { Miniflare, WorkerOptions } from "miniflare";

export type Statement = [sql: string, ...params: (string | number | null)[]];
export type Row = Record<string, unknown>;

const ADDRESS = "http://database.invalid/";

const SCRIPT = `export default {
  async fetch(request, { DB }) {
    const statements = (await request.json()).map(([sql, ...params]) => DB.prepare(sql).bind(...params));
    return DB.batch(statements).then(
      (answers) => Response.json(answers.map(({ results }) => results)),
      (error) => new Response(error.message, { status: 400 }),
    );
  },
};`;

/** The Worker that `runBatch` needs. It runs any SQL that it is sent, so keep it out of a runtime that players reach. */
export function databaseWorker(d1Databases: WorkerOptions["d1Databases"]): WorkerOptions {
  return { name: "database", routes: [`${ADDRESS}*`], modules: true, script: SCRIPT, d1Databases };
}

/** Runs the statements as one transaction, and returns the rows of each. */
export async function runBatch(miniflare: Miniflare, statements: Statement[]): Promise<Row[][]> {
  const response = await miniflare.dispatchFetch(ADDRESS, { method: "POST", body: JSON.stringify(statements) });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Row[][];
}
