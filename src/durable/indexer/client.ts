import type { Env } from "../../platform/env.ts";
import { hashOf } from "../../platform/secrets.ts";
import type { Region } from "../../rules/regions.ts";
import type { IndexEntry } from "../../store/player-index.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import { type Advice, SplitLevels } from "../base/splitting.ts";
import { indexerActor, type Remote } from "../base/stubs.ts";
import type { IndexerActor, SubscriberLookup } from "./actor.ts";

/** A region has one indexer, and each level of splitting doubles that. */
export const MAX_INDEXER_LEVEL = 6;

const levels = new SplitLevels(MAX_INDEXER_LEVEL);

/** Calls any one of the region's indexers. */
function callAny<Reply extends { advice: Advice }>(
  env: Env,
  region: Region,
  ask: (indexer: Remote<IndexerActor>) => Promise<Reply>,
): Promise<Reply> {
  return levels.call(region, (level) => ask(indexerActor(env, region, Math.floor(Math.random() * 2 ** level))));
}

export async function indexAccount(env: Env, region: Region, entry: IndexEntry): Promise<void> {
  await callAny(env, region, (indexer) => indexer.write([entry]));
}

/**
 * Once a region's indexers have split, each player's ratings go to one of them, which defers them. D1's work then
 * depends on how many players there are, and not on how quickly they play.
 */
export async function indexRatings(env: Env, region: Region, entries: IndexEntry[]): Promise<void> {
  if (entries.length === 0) return;
  if (levels.of(region) === 0) {
    await callAny(env, region, (indexer) => indexer.write(entries));
    return;
  }
  const defer = (entry: IndexEntry) =>
    levels.call(region, (level) => {
      const shard = Number.parseInt(hashOf(entry.playerId).slice(0, 8), 16) % 2 ** level;
      return indexerActor(env, region, shard).writeLater([entry]);
    });
  await Promise.all(entries.map(defer));
}

export async function findSubscribers(
  env: Env,
  region: Region,
  lookups: SubscriberLookup[],
  playerIds: string[] = [],
): Promise<Subscriber[]> {
  return (await callAny(env, region, (indexer) => indexer.subscribers(lookups, playerIds))).subscribers;
}
