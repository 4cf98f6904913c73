import type { Outcome } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import type { QueuedPlayer } from "../../rules/ladder/pairing.ts";
import { DEFAULT_REGION, type Region } from "../../rules/regions.ts";
import { SplitLevels } from "../base/splitting.ts";
import { lobbyActor, type Remote } from "../base/stubs.ts";
import type { LobbyActor, Paired } from "./actor.ts";

// A bracket's lobbies form a tree, and a lobby's name is its path: bracket / region / rating band / shard / shard…
// A ticket starts in its region's lobby, or deeper while that is busy. Whoever finds no opponent is offered upwards.

/** A waiting ticket, as a lobby knows it. The ticket itself, with its loadout, stays with its player. */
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

/** Null for the root, which is the whole world's. */
export function parentOf(path: string): string | null {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : null;
}

export function lobbyAt(env: Env, path: string): Remote<LobbyActor> {
  return lobbyActor(env, path, (path.split("/")[1] as Region | undefined) ?? DEFAULT_REGION);
}

/** Gives the match if the ticket was paired at once. */
export async function offerToLobby(env: Env, offer: Offer): Promise<Outcome<Paired | null>> {
  const { outcome } = await levels.call(bandOf(offer).join("/"), (level) => {
    const path = pathOf(offer, level);
    return lobbyAt(env, path).offer(path, offer);
  });
  return outcome;
}

/** Only saves work: a lobby that still pairs the ticket is refused by its player. */
export async function withdrawFromLobby(env: Env, offer: Offer): Promise<void> {
  const path = pathOf(offer, levels.of(bandOf(offer).join("/")));
  await lobbyAt(env, path)
    .withdraw(path, [offer.ticketId])
    .catch(() => undefined);
}
