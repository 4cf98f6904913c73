import type { Outcome } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import type { QueuedPlayer } from "../../rules/ladder/pairing.ts";
import { DEFAULT_REGION, type Region } from "../../rules/regions.ts";
import { SplitLevels } from "../base/splitting.ts";
import { lobbyActor, type Remote } from "../base/stubs.ts";
import type { LobbyActor, Paired } from "./actor.ts";

// A bracket's lobbies form a tree, and a lobby's name is its path: bracket / region / rating band / shard / shard… A
// ticket starts in its region's lobby, or deeper if that is busy. A ticket with no opponent is forwarded to the parent.

/** What a lobby knows about a waiting ticket. The ticket itself, with its loadout, stays in the Player object. */
export interface Offer extends QueuedPlayer {
  ticketId: string;
  bracket: string;
}

const BAND_WIDTH = 200;
export const SHARDS_PER_LEVEL = 4;
/** One level of rating bands, and three of shards. */
export const MAX_LOBBY_LEVEL = 4;

const levels = new SplitLevels(MAX_LOBBY_LEVEL);

/** Centred on the starting rating, so that new players are not split by their first result. */
function bandOf({ bracket, region, rating }: Offer): string[] {
  return [bracket, region, String(Math.round((rating - 1500) / BAND_WIDTH))];
}

export function pathOf(offer: Offer, level: number): string {
  const shards = [...offer.ticketId.slice(-32)].map((digit) => Number.parseInt(digit, 16) % SHARDS_PER_LEVEL);
  return [...bandOf(offer), ...shards].slice(0, 2 + level).join("/");
}

/** Returns null for the root lobby, which covers all regions. */
export function parentOf(path: string): string | null {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : null;
}

export function lobbyAt(env: Env, path: string): Remote<LobbyActor> {
  return lobbyActor(env, path, (path.split("/")[1] as Region | undefined) ?? DEFAULT_REGION);
}

/** Returns the match if the ticket was paired immediately, and otherwise null. */
export async function offerToLobby(env: Env, offer: Offer): Promise<Outcome<Paired | null>> {
  const { outcome } = await levels.call(bandOf(offer).join("/"), (level) => {
    const path = pathOf(offer, level);
    return lobbyAt(env, path).offer(path, offer);
  });
  return outcome;
}

/** Only an optimization: if a lobby still pairs the ticket, the Player object refuses the match. */
export async function withdrawFromLobby(env: Env, offer: Offer): Promise<void> {
  const path = pathOf(offer, levels.of(bandOf(offer).join("/")));
  await lobbyAt(env, path)
    .withdraw(path, [offer.ticketId])
    .catch(() => undefined);
}
