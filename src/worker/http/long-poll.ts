import type { Refusal } from "../../api/problems.ts";
import { closeQuietly, socketRequest } from "../../durable/base/sockets.ts";
import { waitForCallback } from "../../platform/time.ts";
import { RefusalError } from "./context.ts";

export async function connect(
  actor: { fetch(request: Request): Promise<Response> },
  params: object,
): Promise<WebSocket> {
  const response = await actor.fetch(socketRequest(params));
  if (!response.webSocket) throw new RefusalError(await response.json<Refusal>());
  return response.webSocket;
}

/**
 * Waits for a long poll in the Worker, where waiting is free, so that the Durable Object can hibernate. Returns the
 * first message, or null if the time is up, the socket closes or the client disconnects.
 */
export async function firstMessage(socket: WebSocket, ms: number, caller?: AbortSignal): Promise<string | null> {
  const message = await waitForCallback<string | null>(ms, (done) => {
    socket.addEventListener("message", ({ data }) => done(data as string));
    socket.addEventListener("close", () => done(null));
    socket.addEventListener("error", () => done(null));
    caller?.addEventListener("abort", () => done(null));
    socket.accept();
    if (caller?.aborted) done(null);
  });
  closeQuietly(socket);
  return message;
}
