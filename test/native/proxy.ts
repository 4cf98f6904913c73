import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Reply {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

export interface Exchange {
  /** The method and the path's last word, such as "PUT commitment". A match or ticket is "GET matches" or "GET tickets". */
  kind: string;
  key: string | undefined;
  body: string;
  at: number;
  forward(): Promise<Reply>;
}

/** Returns the reply, or null to drop the connection. */
export type Handler = (exchange: Exchange) => Promise<Reply | null>;

/** Starts a loopback proxy in front of `target` for the rest of the test, and returns its URL. */
export async function startProxy(target: string, handle: Handler): Promise<string> {
  const proxy = createServer(async (request, response) => {
    const { method, url = "" } = request;
    const [, , collection, ...rest] = new URL(url, target).pathname.split("/");
    const headers = Object.fromEntries(
      ["authorization", "idempotency-key"].flatMap((name) =>
        name in request.headers ? [[name, request.headers[name]]] : [],
      ),
    );
    const body = await text(request);
    const forward = async () => {
      const reply = await fetch(target + url, { method, headers, body: body || undefined });
      return { status: reply.status, body: await reply.text() };
    };
    const kind = `${method} ${rest.length > 1 ? rest.at(-1) : collection}`;
    const reply = await handle({ kind, key: headers["idempotency-key"], body, at: performance.now(), forward });
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    else response.destroy();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close().closeAllConnections();
  });
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}

export const problem = (status: number, code: string, headers = {}): Reply => ({
  status,
  headers,
  body: JSON.stringify({ status, code, detail: "From the proxy." }),
});

/** Forwards every request, and lets `edit` change each successful reply in place. */
export const editing =
  (edit: (json: ReturnType<typeof JSON.parse>, kind: string) => void): Handler =>
  async ({ kind, forward }) => {
    const reply = await forward();
    if (reply.status >= 300) return reply;
    const json = JSON.parse(reply.body);
    edit(json, kind);
    return { ...reply, body: JSON.stringify(json) };
  };
