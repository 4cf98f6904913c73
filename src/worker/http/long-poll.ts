import type { Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import type { Outcome, Refusal } from "../../api/problems.ts";
import { closeQuietly, socketRequest } from "../../durable/base/sockets.ts";
import { isId, matchActor, type Remote } from "../../durable/base/stubs.ts";
import { type MatchActor, type MatchReply, NO_MATCH, type SocketParams } from "../../durable/match/actor.ts";
import type { WaitCondition } from "../../durable/match/snapshot.ts";
import type { Env } from "../../platform/env.ts";
import { waitForCallback } from "../../platform/time.ts";
import type { Region } from "../../rules/regions.ts";
import { RefusalError, unwrap } from "./context.ts";

export function matchAt(env: Env, id: string, region?: Region): Remote<MatchActor> {
  if (!isId(env.MATCHES, id)) throw new RefusalError(NO_MATCH);
  return matchActor(env, id, region);
}

export async function connect(
  actor: { fetch(request: Request): Promise<Response> },
  params: object,
): Promise<WebSocket> {
  const response = await actor.fetch(socketRequest(params));
  if (!response.webSocket) throw new RefusalError(await response.json<Refusal>());
  return response.webSocket;
}

/**
 * Holds a request in the Worker, where waiting is free, while the object sleeps behind a hibernating socket.
 * Gives the first message, or null if the time is up, the socket closes or the caller has gone.
 */
export async function firstMessage(socket: WebSocket, ms: number, caller?: AbortSignal): Promise<string | null> {
  const message = await waitForCallback<string | null>(ms, (done) => {
    socket.addEventListener("message", ({ data }) => done(data as string));
    socket.addEventListener("close", () => done(null));
    socket.addEventListener("error", () => done(null));
    caller?.addEventListener("abort", () => done(null));
    socket.accept();
  });
  closeQuietly(socket);
  return message;
}

/** Asks something of a match, and then waits as the query says. */
export async function callAndWait(
  env: Env,
  id: string,
  player: string | null,
  { wait = 0, after, region }: { wait?: number; after?: number; region?: Region },
  ask: (match: Remote<MatchActor>, until?: WaitCondition) => Promise<Outcome<MatchReply>>,
): Promise<Json<MatchView>> {
  const giveUpAt = Date.now() + wait * 1000;
  const until = wait > 0 ? { after } : undefined;
  const { view, reached } = unwrap(await ask(matchAt(env, id, region), until));
  if (reached || Date.now() >= giveUpAt) return view;
  const socket = await connect(matchActor(env, id), { player, expiresAt: null, until } satisfies SocketParams);
  const message = await firstMessage(socket, giveUpAt - Date.now());
  return (message as Json<MatchView> | null) ?? unwrap(await matchActor(env, id).view(player)).view;
}
