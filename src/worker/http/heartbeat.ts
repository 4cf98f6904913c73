import { waitUntil } from "cloudflare:workers";
import { logFailure } from "../../platform/log.ts";
import { settingsOf } from "../../platform/settings.ts";
import type { Ctx } from "./context.ts";

const FIRST_BEAT_MS = 1000;
const BEAT_MS = 250;

/**
 * Runs a long poll that must notice when its client has gone. Cloudflare aborts the request's signal by itself, but a
 * local workerd learns of a closed connection only by writing to it. So there a slow reply starts early, with spaces
 * before its JSON.
 *
 * `poll` calls `onWait` before it waits, with the reply to give if it fails after the status has been sent.
 */
export function withHeartbeat<T>(c: Ctx, poll: (onWait: (soFar: T) => void) => Promise<T>): Promise<T | Response> {
  const isLocal = settingsOf(c.env).LOCAL === "on";
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise((resolve, reject) => {
    const reply = poll((soFar) => {
      if (isLocal) timer ??= setTimeout(() => resolve(streamed(c, reply, soFar)), FIRST_BEAT_MS);
    });
    // Without waitUntil, the poll would be cancelled before it could clean up after a client that has gone.
    waitUntil(reply.then(resolve, reject).finally(() => clearTimeout(timer)));
  });
}

function streamed<T>(c: Ctx, reply: Promise<T>, soFar: T): Response {
  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  // A write fails only if the client has gone.
  const write = (text: string) => writer.write(new TextEncoder().encode(text)).catch(() => undefined);
  const timer = setInterval(() => void write(" "), BEAT_MS);
  void reply
    .catch((error) => {
      logFailure("error", "request", { requestId: c.var.requestId }, error);
      return soFar;
    })
    .then(async (value) => {
      clearInterval(timer);
      await write(JSON.stringify(value));
      await writer.close().catch(() => undefined);
    });
  // A compressor would hold the spaces back.
  c.header("content-encoding", "identity");
  c.header("content-type", "application/json");
  return c.body(readable);
}
