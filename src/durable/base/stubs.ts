import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import type { Region } from "../../rules/regions.ts";
import type { IndexerActor } from "../indexer/actor.ts";
import type { LadderActor } from "../ladder/actor.ts";
import type { LobbyActor } from "../lobby/actor.ts";
import type { MatchActor } from "../match/actor.ts";
import type { PlayerActor } from "../player/actor.ts";
import type { TournamentActor } from "../tournament/actor.ts";
import type { EndpointActor } from "../webhook/actor.ts";

/** An actor as its callers see it. The runtime's own RPC types cannot handle `unknown`, which games need. */
export type Remote<Actor> = {
  [Method in keyof Actor]: Actor[Method] extends (...args: infer Args) => infer Reply
    ? (...args: Args) => Promise<Awaited<Reply>>
    : never;
};

/** With a name, a repeat lands on the same object. Without one, first use skips a worldwide check. */
export function newId(namespace: DurableObjectNamespace, name?: string): string {
  return (name === undefined ? namespace.newUniqueId() : namespace.idFromName(name)).toString();
}

/**
 * The object behind a match's, tournament's or webhook's id. The platform accepts an id only in the deployment that
 * made it, so one that came here in a backup is used as a name.
 */
export function objectId(namespace: DurableObjectNamespace, id: string): DurableObjectId {
  try {
    return namespace.idFromString(id);
  } catch {
    return namespace.idFromName(`foreign/${id}`);
  }
}

/** Whether the id can be one of this deployment's. Unless FOREIGN_IDS is on, an invented one wakes no object. */
export function isId(env: Env, namespace: DurableObjectNamespace, id: string): boolean {
  if (!/^[0-9a-f]{64}$/.test(id)) return false;
  return settingsOf(env).FOREIGN_IDS === "on" || objectId(namespace, id).toString() === id;
}

function named<Actor>(namespace: DurableObjectNamespace, name: string, region?: Region | null): Remote<Actor> {
  return namespace.getByName(name, region ? { locationHint: region } : undefined) as unknown as Remote<Actor>;
}

// A stub that has thrown may stay broken, so take a new one for each call.
// A region is a location hint, and counts only on the very first call to an object.

export function matchActor(env: Env, id: string, region?: Region): Remote<MatchActor> {
  return env.MATCHES.get(
    objectId(env.MATCHES, id),
    region && { locationHint: region },
  ) as unknown as Remote<MatchActor>;
}

export function playerActor(env: Env, playerId: string, region?: Region | null): Remote<PlayerActor> {
  return named(env.PLAYERS, playerId, region);
}

export function lobbyActor(env: Env, name: string, region: Region): Remote<LobbyActor> {
  return named(env.LOBBIES, name, region);
}

export function indexerActor(env: Env, region: Region, shard: number): Remote<IndexerActor> {
  return named(env.INDEXERS, `${region}/${shard}`, region);
}

export function ladderActor(env: Env): Remote<LadderActor> {
  return named(env.LADDERS, "all");
}

export function endpointActor(env: Env, id: string): Remote<EndpointActor> {
  return env.ENDPOINTS.get(objectId(env.ENDPOINTS, id)) as unknown as Remote<EndpointActor>;
}

export function tournamentActor(env: Env, id: string): Remote<TournamentActor> {
  return env.TOURNAMENTS.get(objectId(env.TOURNAMENTS, id)) as unknown as Remote<TournamentActor>;
}
