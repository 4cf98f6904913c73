import { z } from "zod";
import { EXPORT_LIMITS, type ExportedEntry, type PlayerExport } from "../../api/player-export.ts";
import type { Webhook } from "../../api/webhooks.ts";
import { endpointActor, tournamentActor } from "../../durable/base/stubs.ts";
import type { Requester } from "../../durable/player/account.ts";
import { indexOlderTournaments } from "../../durable/tournament/entry-index.ts";
import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { findExternalIds } from "../../store/external-ids.ts";
import { listIdentities } from "../../store/identities.ts";
import { findReportsBy } from "../../store/reports.ts";
import { findEntries } from "../../store/tournament-entries.ts";
import { findWebhooks, playerOwner } from "../../store/webhooks.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { playerAt } from "./accounts.ts";

/** Keeps one request well within the platform's limit on calls. */
const INDEXING_ROUNDS = 4;

async function tournamentIdsOf(env: Env, playerId: string): Promise<string[]> {
  for (let round = 0; round < INDEXING_ROUNDS; round++)
    if (await indexOlderTournaments(env)) return findEntries(env.DB, playerId, EXPORT_LIMITS.tournaments + 1);
  throw new RefusalError({ code: "unavailable", detail: "Older tournaments are still being searched. Ask again." });
}

async function entriesIn(env: Env, playerId: string, tournamentIds: string[]): Promise<ExportedEntry[]> {
  const entries = await Promise.all(tournamentIds.map((id) => tournamentActor(env, id).entryOf(playerId)));
  return entries.filter((entry) => entry !== null);
}

async function webhooksOf(env: Env, playerId: string): Promise<Webhook[]> {
  const endpoints = await findWebhooks(env.DB, [playerOwner(playerId)]);
  const described = await Promise.all(endpoints.map(({ id, owner }) => endpointActor(env, id).describe(owner)));
  return described.flatMap((each) => (each.ok ? [each.value] : []));
}

/** Gathers all that is held about a player, from their object, D1, their tournaments and their webhooks. */
export async function exportPlayer(env: Env, id: string, by: Requester, cursor?: string): Promise<PlayerExport> {
  const before = readCursor(cursor, z.tuple([z.int(), z.string()]));
  const held = unwrap(await playerAt(env, id).exportAccount(by, before));
  const [externalIds, identities, reports, tournamentIds, webhooks] = await Promise.all([
    findExternalIds(env.DB, [id]),
    listIdentities(env.DB, id),
    findReportsBy(env.DB, id, EXPORT_LIMITS.reports + 1),
    tournamentIdsOf(env, id),
    webhooksOf(env, id),
  ]);
  const entries = await entriesIn(env, id, tournamentIds.slice(0, EXPORT_LIMITS.tournaments));
  return {
    ...held,
    externalId: externalIds.get(id)?.externalId ?? null,
    identities: identities.map(({ issuer, subject, createdAt }) => ({ issuer, subject, createdAt: iso(createdAt) })),
    reports: reports.slice(0, EXPORT_LIMITS.reports),
    // The player's key may be the organizer, who must not see a loadout before it is played.
    tournaments: "epoch" in by ? entries : entries.map(({ loadout: _, ...entry }) => entry),
    webhooks,
    truncated: [
      ...(reports.length > EXPORT_LIMITS.reports ? ["reports"] : []),
      ...(tournamentIds.length > EXPORT_LIMITS.tournaments ? ["tournaments"] : []),
    ],
  };
}
