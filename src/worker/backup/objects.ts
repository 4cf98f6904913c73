// Calls the objects that a backup names.
import { BACKUP_LIMITS, type ExportedObject, type NamedDump } from "../../api/backup.ts";
import type { Actor } from "../../durable/base/actor.ts";
import {
  endpointActor,
  ladderActor,
  matchActor,
  playerActor,
  type Remote,
  tournamentActor,
} from "../../durable/base/stubs.ts";
import { laneActor } from "../../durable/webhook/routing.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import type { Region } from "../../rules/regions.ts";
import type { Restore } from "../../store/restores.ts";
import { RefusalError } from "../http/context.ts";

type BackedUpActor = Remote<Pick<Actor, "exportData" | "importData" | "importedFrom" | "resumeAfterImport">>;

/** `name` fits `objectNameSchema`. */
function actorNamed(env: Env, name: string, region?: Region): BackedUpActor {
  const [kind, id = "", lane] = name.split(":");
  if (kind === "player") return playerActor(env, id, region);
  if (kind === "match") return matchActor(env, id, region);
  if (kind === "ladders") return ladderActor(env);
  if (kind === "tournament") return tournamentActor(env, id);
  return kind === "lane" ? laneActor(env, id, Number(lane)) : endpointActor(env, id);
}

/** The objects share the reply's size equally. One that fails is reported, so that it cannot stop a whole backup. */
export function exportObjects(env: Env, names: string[]): Promise<ExportedObject[]> {
  const share = Math.floor(BACKUP_LIMITS.dumpCharacters / names.length);
  return Promise.all(
    names.map(async (name) => {
      try {
        return { name, ...(await actorNamed(env, name).exportData(share)) };
      } catch (error) {
        logFailure("error", "backup", { name }, error);
        return { name, dump: null, links: [], failure: String(error) };
      }
    }),
  );
}

/** Returns false if the object has data of its own, which it keeps. Idempotent. */
export async function importDump(env: Env, restore: Restore, { name, dump }: NamedDump): Promise<boolean> {
  const outcome = await actorNamed(env, name, dump.region ?? undefined)
    .importData(restore, dump.chunks)
    .catch(async (error) => {
      // A successful import resets the object, which makes the call throw.
      if ((await actorNamed(env, name).importedFrom()) !== restore.backupId) throw error;
      return null;
    });
  if (outcome && !outcome.ok)
    throw new RefusalError({ ...outcome.refusal, detail: `${name}: ${outcome.refusal.detail}` });
  return outcome?.value !== "kept";
}

/** A player's object was copied later than their rows in D1, so it also brings those up to date. */
export async function resumeObject(env: Env, name: string): Promise<void> {
  const [kind, id = ""] = name.split(":");
  await (kind === "player" ? playerActor(env, id).reindex() : actorNamed(env, name).resumeAfterImport());
}
