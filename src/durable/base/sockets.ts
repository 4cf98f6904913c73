import { PROBLEMS, type Refusal } from "../../api/problems.ts";

/** The runtime also lists sockets that are closing. */
export function openSockets(ctx: DurableObjectState, tag?: string): WebSocket[] {
  return ctx.getWebSockets(tag).filter((socket) => socket.readyState === WebSocket.OPEN);
}

export function sendQuietly(socket: WebSocket, text: string): void {
  try {
    socket.send(text);
  } catch {
    // A closed connection must not stop a broadcast to the others.
  }
}

export function closeQuietly(socket: WebSocket, code = 1000, reason = ""): void {
  try {
    socket.close(code, reason);
  } catch {
    // It is closed already.
  }
}

/** Accepts a hibernating socket, and returns it with the response that opens it. */
export function acceptSocket(ctx: DurableObjectState, tags?: string[]): [WebSocket, Response] {
  const { 0: client, 1: server } = new WebSocketPair();
  ctx.acceptWebSocket(server, tags);
  return [server, new Response(null, { status: 101, webSocket: client })];
}

export function refuseSocket(refusal: Refusal): Response {
  return Response.json(refusal, { status: PROBLEMS[refusal.code].status });
}

/** RPC cannot carry a socket, so the Worker asks for one with an internal HTTP request. */
export function socketRequest(params: object): Request {
  const url = `https://actor/?${new URLSearchParams({ params: JSON.stringify(params) })}`;
  return new Request(url, { headers: { upgrade: "websocket" } });
}

export function socketParamsOf<Params>(request: Request): Params {
  return JSON.parse(new URL(request.url).searchParams.get("params") ?? "{}") as Params;
}
