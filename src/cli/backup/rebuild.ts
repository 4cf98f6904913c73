// `tiltyard rebuild`: has every player's object write its profile and ratings to D1 again.
import { BACKUP_LIMITS, Backups } from "../../client/backups.ts";
import { Failure } from "../failure.ts";
import { type Target, withKey } from "../operator-client.ts";

const PROGRESS_EVERY_MS = 10_000;

/** Rebuilds these players, and any opponent of theirs whom D1 lacks, and so on. Returns the ids that are no player's. */
async function rebuildFrom(server: Backups, ids: string[], seen: Set<string>): Promise<string[]> {
  const unknown: string[] = [];
  const waiting: string[] = [];
  const add = (found: string[]) => {
    for (const id of found) {
      if (!seen.has(id)) waiting.push(id);
      seen.add(id);
    }
  };
  add(ids);
  while (waiting.length > 0) {
    const page = await server.rebuildPlayers({ players: waiting.splice(-BACKUP_LIMITS.playersPerRebuild) });
    unknown.push(...page.unknown);
    add(page.missing);
  }
  return unknown;
}

async function rebuildAll(server: Backups, from: string | undefined): Promise<void> {
  let [cursor, count, reportedAt] = [from, 0, Date.now()];
  const missing = new Set<string>();
  do {
    const page = await server.rebuildPlayers({ cursor });
    await rebuildFrom(server, page.missing, missing);
    [cursor, count] = [page.next ?? undefined, count + page.rebuilt];
    if (cursor && Date.now() - reportedAt >= PROGRESS_EVERY_MS) {
      console.error(`So far: ${count} players. To resume from here, add --cursor ${cursor}`);
      reportedAt = Date.now();
    }
  } while (cursor);
  console.log(`Players rebuilt from D1's list: ${count}\nPlayers that D1 lacked, found as opponents: ${missing.size}`);
}

async function rebuildNamed(server: Backups, ids: string[]): Promise<string[]> {
  const seen = new Set<string>();
  const unknown = await rebuildFrom(server, ids, seen);
  console.log(`Players rebuilt: ${seen.size - unknown.length}`);
  return unknown.filter((id) => ids.includes(id));
}

export function rebuild(options: Target & { cursor?: string; players?: string[] }): Promise<void> {
  return withKey(options, async (key) => {
    const server = new Backups(options.url, key);
    const unknown = options.players ? await rebuildNamed(server, options.players) : [];
    if (!options.players) await rebuildAll(server, options.cursor);
    await server.rebuildRanks();
    console.log("The ranks are counted again.");
    if (unknown.length > 0) throw new Failure(`There is no player with the id ${unknown.join(" or ")}.`);
  });
}
