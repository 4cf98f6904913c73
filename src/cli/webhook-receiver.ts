import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { Webhook } from "standardwebhooks";
import type { WebhookBatch, WebhookEvent } from "../client/index.ts";
import { Failure, messageOf } from "./failure.ts";

const HOST = "127.0.0.1";
const MAX_BYTES = 4 * 1024 * 1024;

export interface ReceiverHandlers {
  /** Asynchronous because a delivery can arrive before the reply that holds the endpoint's secret. */
  verifier(): Promise<Webhook>;
  onEvent(id: string, event: WebhookEvent): void;
  onRefusal(reason: string): void;
}

export interface Receiver {
  url: string;
  close(): void;
}

const isBatch = (sent: WebhookEvent | WebhookBatch): sent is WebhookBatch => sent.type === "webhook.batch";

async function bodyOf(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) throw new Error("The body is over 4 MiB");
  return Buffer.concat(chunks).toString();
}

/** Answers 204 to a delivery that verifies, and 400 to anything else. */
export async function startReceiver(port: number, handlers: ReceiverHandlers): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    try {
      const headers = request.headers as Record<string, string>;
      const body = await bodyOf(request);
      const sent = (await handlers.verifier()).verify(body, headers) as WebhookEvent | WebhookBatch;
      if (isBatch(sent)) for (const { id, ...event } of sent.data.events) handlers.onEvent(id, event);
      else handlers.onEvent(headers["webhook-id"] ?? "", sent);
      response.writeHead(204).end();
    } catch (error) {
      handlers.onRefusal(messageOf(error));
      response.writeHead(400).end();
    }
  });
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new Failure(
      taken ? `Port ${port} is in use. Choose another with --port.` : `Cannot listen on ${port}: ${messageOf(error)}`,
    );
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
