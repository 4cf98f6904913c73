import { z } from "zod";
import { BACKUP_LIMITS, rebuildBody, rebuiltSchema } from "../../api/backup.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { listPlayerIds, missingPlayers, recountRatings } from "../../store/rebuild.ts";
import { readCursor } from "../http/cursors.ts";
import { type Route, route } from "../http/route.ts";

/** Returns the player's past opponents, or null if there is no such player. */
async function reindex(env: Env, id: string): Promise<string[] | null> {
  return (await playerActor(env, id).reindex()) ? playerActor(env, id).linkedIds("player") : null;
}

const players = route(
  {
    name: "rebuildPlayers",
    method: "post",
    path: "/v1/rebuild/players",
    unaudited: true,
    summary: "Copy a page of players' profiles and ratings from their own objects to the database",
    description:
      "It is idempotent, and safe while matches are being played. `tiltyard rebuild` goes through every page.",
    who: ["operator"],
    body: rebuildBody,
    reply: rebuiltSchema,
  },
  async ({ env, body }) => {
    const [after] = readCursor(body.cursor, z.tuple([z.string()])) ?? [];
    const { items: ids, next } = body.players
      ? { items: [...new Set(body.players)], next: null }
      : await listPlayerIds(env.DB, BACKUP_LIMITS.playersPerRebuild, after);
    const opponents = await Promise.all(ids.map((id) => reindex(env, id)));
    const unknown = ids.filter((_, i) => opponents[i] === null);
    const missing = await missingPlayers(env.DB, [...new Set(opponents.flatMap((each) => each ?? []))]);
    return { rebuilt: ids.length - unknown.length, unknown, missing, next };
  },
);

const ranks = route(
  {
    name: "rebuildRanks",
    method: "post",
    path: "/v1/rebuild/ranks",
    unaudited: true,
    summary: "Recompute the ranks from the ratings in the database",
    who: ["operator"],
    status: [204],
  },
  ({ env }) => recountRatings(env.DB),
);

export const rebuildRoutes: Route[] = [players, ranks];
