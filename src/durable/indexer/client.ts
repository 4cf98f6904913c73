import type { Env } from "../../platform/env.ts";
import type { Region } from "../../rules/regions.ts";
import type { IndexEntry } from "../../store/player-index.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import { type Advice, SplitLevels } from "../base/splitting.ts";
import { indexerActor, type Remote } from "../base/stubs.ts";
import type { IndexerActor, SubscriberLookup } from "./actor.ts";

/** A region has one indexer, and each level of splitting doubles that. */
export const MAX_INDEXER_LEVEL = 6;

const levels = new SplitLevels(MAX_INDEXER_LEVEL);

function call<Reply extends { advice: Advice }>(
  env: Env,
  region: Region,
  ask: (indexer: Remote<IndexerActor>) => Promise<Reply>,
): Promise<Reply> {
  return levels.call(region, (level) => ask(indexerActor(env, region, Math.floor(Math.random() * 2 ** level))));
}

export async function sendToIndex(env: Env, region: Region, entries: IndexEntry[]): Promise<void> {
  if (entries.length > 0) await call(env, region, (indexer) => indexer.write(entries));
}

export async function findSubscribers(env: Env, region: Region, lookups: SubscriberLookup[]): Promise<Subscriber[]> {
  return (await call(env, region, (indexer) => indexer.subscribers(lookups))).subscribers;
}
