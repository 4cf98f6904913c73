// What a deleted player's outbox does. Every step can be repeated.
import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { DEFAULT_REGION } from "../../rules/regions.ts";
import { writeIndex } from "../../store/player-index.ts";
import type { Account } from "../../store/players.ts";
import { eraseReportTexts } from "../../store/reports.ts";
import { deleteEntries, findEntries } from "../../store/tournament-entries.ts";
import { findWebhooks, isPlayer, ownersOf, playerOwner, unregisterWebhook } from "../../store/webhooks.ts";
import type { Destination } from "../base/outbox.ts";
import { endpointActor, matchActor, tournamentActor } from "../base/stubs.ts";
import { findSubscribers } from "../indexer/client.ts";
import { indexOlderTournaments } from "../tournament/entry-index.ts";
import { sendToEndpoint } from "../webhook/client.ts";
import { listensFor, messageOf } from "../webhook/messages.ts";
import { indexEntryOf } from "./account.ts";
import type { Erasure, PlayerStorage } from "./storage.ts";

const EVENT = "player.deleted";
const TOURNAMENTS_AT_ONCE = 25;

interface Context {
  env: Env;
  storage: PlayerStorage;
  account: Account;
  erasure: Erasure;
}

/** A step that returns false has more to do, and is run again at once. */
// biome-ignore lint/suspicious/noConfusingVoidType: most steps finish in one go and return nothing
type Step = (context: Context) => Promise<boolean | void>;

/** This is first, because the event carries an external id that the next step deletes. */
async function findEndpoints({ env, storage, account, erasure }: Context): Promise<void> {
  if (erasure.subscribers) return;
  const lookup = { owners: ownersOf([account]).filter((owner) => !isPlayer(owner)), at: erasure.at };
  const found = await findSubscribers(env, DEFAULT_REGION, [lookup], [account.id]);
  if (storage.data.erasure?.subscribers) return;
  storage.write({ erasure: { ...erasure, subscribers: found.filter((each) => listensFor(each, EVENT)) } });
}

/** Not through an indexer, which may write later. Once D1 has the deletion, nothing can be added behind the later steps. */
async function eraseRows({ env, storage, account }: Context): Promise<void> {
  await writeIndex(env.DB, [indexEntryOf(storage.data)]);
  await eraseReportTexts(env.DB, account.id);
}

async function removeOwnWebhooks({ env, account }: Context): Promise<void> {
  const endpoints = await findWebhooks(env.DB, [playerOwner(account.id)]);
  await Promise.all(
    endpoints.map(async ({ id, owner }) => {
      await endpointActor(env, id).remove(owner);
      await unregisterWebhook(env.DB, owner, id);
    }),
  );
}

async function leaveTournaments({ env, account }: Context): Promise<boolean> {
  const ids = await findEntries(env.DB, account.id, TOURNAMENTS_AT_ONCE);
  await Promise.all(ids.map((id) => tournamentActor(env, id).forgetPlayer(account.id)));
  await deleteEntries(env.DB, account.id, ids);
  return ids.length < TOURNAMENTS_AT_ONCE;
}

/** A tournament that lists its entrants drops the deleted ones itself. A cursor is a place in this list, so only add to its end. */
const STEPS: Step[] = [
  findEndpoints,
  eraseRows,
  removeOwnWebhooks,
  leaveTournaments,
  ({ env }) => indexOlderTournaments(env),
];

/** This does not need D1. A tournament is left before its match, or the result could get the player paired again. */
async function resignMatches({ env, storage, account }: Context): Promise<void> {
  await Promise.all(
    storage.data.matches.map(async ({ matchId, region }) => {
      const tournamentId = await matchActor(env, matchId, region).tournamentId();
      if (tournamentId) await tournamentActor(env, tournamentId).forgetPlayer(account.id);
      await matchActor(env, matchId).resign(account.id);
    }),
  );
}

/** The subscribers are then dropped, since they hold the external id. */
async function sendEvent({ env, storage, account: { id: playerId }, erasure }: Context): Promise<void> {
  await Promise.all(
    (erasure.subscribers ?? []).map(({ id, externalIds }) => {
      const event = { type: EVENT, timestamp: iso(erasure.at), data: { sequence: 1, playerId, externalIds } };
      return sendToEndpoint(env, id, [messageOf(`${playerOwner(playerId)}:deleted`, event)]);
    }),
  );
  storage.write({ erasure: { ...erasure, subscribers: [] } });
}

export function erasureDestinations(env: Env, storage: PlayerStorage): Destination[] {
  const { account, erasure } = storage.data;
  if (!account || !erasure) return [];
  const context = { env, storage, account, erasure };
  return [
    { name: "erasure:matches", upTo: 1, send: () => resignMatches(context) },
    {
      name: "erasure:records",
      upTo: STEPS.length,
      send: async (done) => ((await STEPS[done]?.(context)) === false ? done : done + 1),
    },
    { name: "erasure:event", upTo: erasure.subscribers?.length ? 1 : 0, send: () => sendEvent(context) },
  ];
}
