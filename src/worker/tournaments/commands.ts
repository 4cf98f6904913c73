import type { Json } from "../../api/json.ts";
import type { TournamentView } from "../../api/tournaments.ts";
import { isId, type Remote, tournamentActor } from "../../durable/base/stubs.ts";
import { NO_TOURNAMENT, type TournamentActor } from "../../durable/tournament/actor.ts";
import type { TournamentConfig } from "../../durable/tournament/storage.ts";
import type { Env } from "../../platform/env.ts";
import { findWebhooks, ownersOf } from "../../store/webhooks.ts";
import { type Caller, type Ctx, RefusalError, unwrap } from "../http/context.ts";

type TournamentCommand = Parameters<TournamentActor["command"]>[0];

export function tournamentAt(env: Env, id: string): Remote<TournamentActor> {
  if (!isId(env, env.TOURNAMENTS, id)) throw new RefusalError(NO_TOURNAMENT);
  return tournamentActor(env, id);
}

/** The caller's key id, if the caller is an API key with the `tournaments` scope. Otherwise null. */
export function organizerKeyId(caller: Caller): string | null {
  return caller.kind === "key" && caller.scopes.includes("tournaments") ? caller.keyId : null;
}

/** Returns a tournament's config. Refuses any caller but a player or the tournament's organizer. */
export async function configFor(env: Env, caller: Caller, id: string): Promise<TournamentConfig> {
  const config = unwrap(await tournamentAt(env, id).config());
  if (caller.kind === "player" || organizerKeyId(caller) === config.keyId) return config;
  throw new RefusalError({ code: "forbidden", detail: "That tournament is another organizer's." });
}

export async function readTournament(env: Env, caller: Caller, id: string): Promise<TournamentView> {
  return JSON.parse(unwrap(await tournamentAt(env, id).read(organizerKeyId(caller))).json) as TournamentView;
}

/** Runs a command, and returns the updated tournament. */
export async function command(
  c: Ctx,
  caller: Caller,
  id: string,
  input: TournamentCommand,
): Promise<Json<TournamentView>> {
  const { keyId } = await configFor(c.env, caller, id);
  const subscribers = await findWebhooks(c.env.DB, ownersOf([], keyId));
  unwrap(await tournamentActor(c.env, id).command(input, subscribers));
  return unwrap(await tournamentActor(c.env, id).read(organizerKeyId(caller))).json;
}
