import type { Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import type { Outcome } from "../../api/problems.ts";
import { isId, matchActor, type Remote } from "../../durable/base/stubs.ts";
import { type MatchActor, type MatchReply, NO_MATCH, type SocketParams } from "../../durable/match/actor.ts";
import type { WaitCondition } from "../../durable/match/snapshot.ts";
import type { Env } from "../../platform/env.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { connect, firstMessage } from "../http/long-poll.ts";

export function matchAt(env: Env, id: string): Remote<MatchActor> {
  if (!isId(env, env.MATCHES, id)) throw new RefusalError(NO_MATCH);
  return matchActor(env, id);
}

/** Calls a match, and then long polls as the query's `wait` and `after` specify. Returns the caller's view. */
export async function callAndWait(
  env: Env,
  player: string | null,
  { wait = 0, after }: { wait?: number; after?: number },
  callMatch: (until?: WaitCondition) => Promise<Outcome<MatchReply>>,
): Promise<Json<MatchView>> {
  const giveUpAt = Date.now() + wait * 1000;
  const until = wait > 0 ? { after } : undefined;
  const { id, view, reached } = unwrap(await callMatch(until));
  if (reached || Date.now() >= giveUpAt) return view;
  const socket = await connect(matchActor(env, id), { player, expiresAt: null, until } satisfies SocketParams);
  const message = await firstMessage(socket, giveUpAt - Date.now());
  return (message as Json<MatchView> | null) ?? unwrap(await matchActor(env, id).view(player)).view;
}
