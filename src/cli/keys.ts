import type { ApiKey, NewApiKey, Scope } from "../client/index.ts";
import { printable } from "./failure.ts";
import { type Target, withClient } from "./operator-client.ts";

type Options = Target & { json?: true };

function report({ json }: Options, value: unknown, text: string): void {
  console.log(printable(json ? JSON.stringify(value, null, 2) : text));
}

function detailsOf({ id, name, scopes, key }: NewApiKey): string {
  return `  Id      ${id}
  Name    ${name}
  Scopes  ${scopes.join(",")}
  Key     ${key}
Keep the key now: the server stores only its hash.`;
}

/** The name is the last column, since wide characters in it would misalign any column after it. */
function table(keys: ApiKey[]): string {
  const minute = (time: string | null) => time && `${time.slice(0, 16)}Z`;
  const head = ["Id", "Scopes", "Last used", "Revoked", "Name"];
  const rows = keys.map(({ id, scopes, lastUsedAt, revokedAt, name }) => [
    id,
    scopes.join(","),
    minute(lastUsedAt) ?? "never",
    minute(revokedAt) ?? "no",
    name,
  ]);
  const widths = head.map((title, i) => rows.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), title.length));
  const line = (row: string[]) => row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join("  ");
  return [head, ...rows].map((row) => line(row).trimEnd()).join("\n");
}

export async function create(name: string, options: Options & { scopes: Scope[] }): Promise<void> {
  const made = await withClient(options, ({ keys }) => keys.create({ name, scopes: options.scopes }));
  report(options, made, `Made a key.\n${detailsOf(made)}`);
}

export async function list(options: Options): Promise<void> {
  const all: ApiKey[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await withClient(options, ({ keys }) => keys.list({ cursor }));
    all.push(...items);
    cursor = next ?? undefined;
  } while (cursor);
  report(options, all, all.length > 0 ? table(all) : "There are no keys.");
}

export async function rotate(id: string, options: Options & { overlap: number }): Promise<void> {
  const { overlap } = options;
  const made = await withClient(options, ({ keys }) => keys.rotate(id, { overlapSeconds: overlap }));
  const old = overlap > 0 ? `counts for ${overlap} s more` : "no longer counts";
  report(options, made, `Rotated the key. The old secret ${old}.\n${detailsOf(made)}`);
}

export async function revoke(id: string, options: Options): Promise<void> {
  await withClient(options, ({ keys }) => keys.revoke(id));
  report(options, { id, revoked: true }, `Revoked key ${id}, and deleted its webhooks.`);
}
