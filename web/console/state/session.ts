// The key lives in this module's clients, and nowhere else.
import { type Signal, signal } from "@preact/signals";
import { Operator, Tiltyard } from "tiltyard/client";

export type Role = "organizer" | "operator";

interface Session {
  role: Role;
  client: Tiltyard;
  operator: Operator;
}

/** Somebody is waiting at the screen, so an outage is reported sooner than the client would by default. */
const RETRY_FOR_MS = 15_000;

export const session: Signal<Session | null> = signal(null);

function current(): Session {
  const found = session.peek();
  if (!found) throw new Error("The console has forgotten the key. Enter it again.");
  return found;
}

export const client = (): Tiltyard => current().client;
export const operator = (): Operator => current().operator;

/** Opens the console, if the server accepts the key. */
export async function openWith(key: string): Promise<void> {
  // Anything else cannot be sent in a header, and would look like a lost connection.
  if (!/^[!-~]+$/.test(key)) throw new Error("That is not a key: a key has no spaces or accented letters.");
  const options = { url: location.origin, key, retryForMs: RETRY_FOR_MS };
  const role = key.startsWith("tyk_") ? "organizer" : "operator";
  const opened = { role, client: new Tiltyard(options), operator: new Operator(options) } as const;
  // Any API key may list rulesets, whatever its scopes.
  await (role === "operator" ? opened.client.keys.list({ limit: 1 }) : opened.client.rulesets({ limit: 1 }));
  session.value = opened;
}

export function forgetKey(): void {
  session.value = null;
}

/** The browser may keep a page that was left, and show it to whoever presses Back. */
export function forgetKeyOnLeaving(): void {
  addEventListener("pagehide", forgetKey);
}
