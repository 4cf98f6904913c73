import type { Env } from "../../platform/env.ts";
import type { Region } from "../../rules/regions.ts";
import type { IndexerActor } from "../indexer/actor.ts";
import type { LobbyActor } from "../lobby/actor.ts";
import type { MatchActor } from "../match/actor.ts";
import type { PlayerActor } from "../player/actor.ts";
import type { TournamentActor } from "../tournament/actor.ts";
import type { EndpointActor } from "../webhook/actor.ts";

/** An actor as its callers see it. The runtime's own RPC types give up on `unknown`, which games need. */
export type Remote<Actor> = {
  [Method in keyof Actor]: Actor[Method] extends (...args: infer Args) => infer Reply
    ? (...args: Args) => Promise<Awaited<Reply>>
    : never;
};

/** With a name, a repeat lands on the same object. Without one, first use skips a worldwide check. */
export function newId(namespace: DurableObjectNamespace, name?: string): string {
  return (name === undefined ? namespace.newUniqueId() : namespace.idFromName(name)).toString();
}

/** Whether this deployment could have made the id. An invented one is refused without waking anything. */
export function isId(namespace: DurableObjectNamespace, id: string): boolean {
  try {
    return namespace.idFromString(id).toString() === id;
  } catch {
    return false;
  }
}

function named<Actor>(namespace: DurableObjectNamespace, name: string, region?: Region | null): Remote<Actor> {
  return namespace.getByName(name, region ? { locationHint: region } : undefined) as unknown as Remote<Actor>;
}

// A stub that has thrown may stay broken, so take a new one for each call.
// A region is a location hint, and counts only on the very first call to an object.

export function matchActor(env: Env, id: string, region?: Region): Remote<MatchActor> {
  return env.MATCHES.get(
    env.MATCHES.idFromString(id),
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

export function endpointActor(env: Env, id: string): Remote<EndpointActor> {
  return env.ENDPOINTS.get(env.ENDPOINTS.idFromString(id)) as unknown as Remote<EndpointActor>;
}

export function tournamentActor(env: Env, id: string): Remote<TournamentActor> {
  return env.TOURNAMENTS.get(env.TOURNAMENTS.idFromString(id)) as unknown as Remote<TournamentActor>;
}
