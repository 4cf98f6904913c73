import type { Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import type { Outcome, Refusal } from "../../api/problems.ts";
import { hangUp, socketRequest } from "../../durable/base/sockets.ts";
import { isId, matchActor, type Remote } from "../../durable/base/stubs.ts";
import { type Answer, type Greeting, type MatchActor, NO_MATCH } from "../../durable/match/actor.ts";
import type { Until } from "../../durable/match/snapshot.ts";
import type { Env } from "../../platform/env.ts";
import { within } from "../../platform/time.ts";
import type { Region } from "../../rules/regions.ts";
import { must, Refused } from "./context.ts";

export function matchAt(env: Env, id: string, region?: Region): Remote<MatchActor> {
  if (!isId(env.MATCHES, id)) throw new Refused(NO_MATCH);
  return matchActor(env, id, region);
}

export async function connect(
  actor: { fetch(request: Request): Promise<Response> },
  greeting: object,
): Promise<WebSocket> {
  const response = await actor.fetch(socketRequest(greeting));
  if (!response.webSocket) throw new Refused(await response.json<Refusal>());
  return response.webSocket;
}

/**
 * Holds a request in the Worker, where waiting is free, while the object sleeps behind a hibernating socket.
 * Gives the first message, or null if the time is up, the socket closes or the caller has gone.
 */
export async function firstMessage(socket: WebSocket, ms: number, caller?: AbortSignal): Promise<string | null> {
  const message = await within<string | null>(ms, (done) => {
    socket.addEventListener("message", ({ data }) => done(data as string));
    socket.addEventListener("close", () => done(null));
    socket.addEventListener("error", () => done(null));
    caller?.addEventListener("abort", () => done(null));
    socket.accept();
  });
  hangUp(socket);
  return message;
}

/** Asks something of a match, and then waits as the query says. */
export async function hold(
  env: Env,
  id: string,
  player: string | null,
  { wait = 0, after, region }: { wait?: number; after?: number; region?: Region },
  ask: (match: Remote<MatchActor>, until?: Until) => Promise<Outcome<Answer>>,
): Promise<Json<MatchView>> {
  const giveUpAt = Date.now() + wait * 1000;
  const until = wait > 0 ? { after } : undefined;
  const { view, reached } = must(await ask(matchAt(env, id, region), until));
  if (reached || Date.now() >= giveUpAt) return view;
  const socket = await connect(matchActor(env, id), { player, expiresAt: null, until } satisfies Greeting);
  const message = await firstMessage(socket, giveUpAt - Date.now());
  return (message as Json<MatchView> | null) ?? must(await matchActor(env, id).view(player)).view;
}
