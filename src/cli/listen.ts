import { Webhook } from "standardwebhooks";
import type { NewWebhook, WebhookEvent } from "../client/index.ts";
import { EXIT, Failure, messageOf, printable } from "./failure.ts";
import { isOnThisMachine, type Target, withClient } from "./operator-client.ts";
import { interruption } from "./signals.ts";
import { startReceiver } from "./webhook-receiver.ts";

interface Options extends Target {
  secret?: string;
  port?: number;
  events?: string[];
  json?: true;
}

/** The default with --secret, since an endpoint that the user registered needs the same port every time. */
const FIXED_PORT = 8788;

/** Standard output is for events alone, so that it can be piped. */
const note = (text: string) => console.error(printable(text));

function verifierOf(secret: string): Webhook {
  if (/^whsec_[A-Za-z0-9+/]{32,}={0,2}$/.test(secret) && secret.length % 4 === 2) return new Webhook(secret);
  throw new Failure("A secret is whsec_ and then base64, as the server gave it.", EXIT.usage);
}

function lineOf(id: string, event: WebhookEvent, json?: true): string {
  if (json) return JSON.stringify({ id, ...event });
  return `${event.timestamp}  ${event.type}  ${id}  verified\n  ${JSON.stringify(event.data)}`;
}

async function unregister(target: Target, id: string): Promise<void> {
  try {
    await withClient(target, ({ webhooks }) => webhooks.delete(id));
    note(`Deleted webhook ${id}.`);
  } catch (error) {
    throw new Failure(`${messageOf(error)} The endpoint may be left: remove it with DELETE /v1/webhooks/${id}.`);
  }
}

export async function listen(options: Options): Promise<void> {
  const { url, secret, events, json } = options;
  const givenVerifier = secret === undefined ? undefined : verifierOf(secret);
  if (!givenVerifier && !isOnThisMachine(url)) {
    throw new Failure(
      `${url} cannot reach this machine. Register a tunnel's address there, and give its secret with --secret.`,
      EXIT.usage,
    );
  }
  // Set up before registering, so that the endpoint is deleted after any signal, or when the output's pipe closes.
  const stopped = Promise.race([interruption(), new Promise((resolve) => process.stdout.on("error", resolve))]);
  process.stderr.on("error", () => undefined);
  let registering: Promise<NewWebhook> | undefined;
  const receiver = await startReceiver(options.port ?? (givenVerifier ? FIXED_PORT : 0), {
    verifier: async () => givenVerifier ?? verifierOf((await registering)?.secret ?? ""),
    onEvent: (id, event) => console.log(printable(lineOf(id, event, json))),
    onRefusal: (reason) => note(`Refused a request: ${reason}`),
  });
  try {
    if (!givenVerifier)
      registering = withClient(options, ({ webhooks }) => webhooks.create({ url: receiver.url, events }));
    const webhook = await registering;
    const registration = webhook
      ? `, as webhook ${webhook.id} of ${url}. It gets the events of what is made or joined from now on`
      : "";
    note(`Listening at ${receiver.url}${registration}`);
    await stopped;
    if (webhook) await unregister(options, webhook.id);
  } finally {
    receiver.close();
  }
}
