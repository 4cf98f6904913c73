import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Card } from "tiltyard/client";
import type { Me } from "../api-types.ts";
import { randomGuest } from "../heraldry/livery.ts";
import { client, hasCode } from "./client.ts";
import { storedSignal } from "./local-storage.ts";

export const me: Signal<Me | null> = signal(null);
export const signedOutByServer: Signal<boolean> = signal(false);

/** The name and arms that a visitor will sign up with. No account is made until they play. */
const visitor = storedSignal("visitor", randomGuest());

export const ownCard: ReadonlySignal<Card> = computed(() => me.value ?? { id: "", ...visitor.value });

const loads = { started: 0, shown: 0 };

/** Loads the signed-in player, if there is one, with their unfinished matches. */
export async function refreshSession(): Promise<Me | null> {
  const load = ++loads.started;
  try {
    const loaded = (await client.isSignedIn()) ? await client.me() : null;
    // Replies can arrive out of order.
    if (load < loads.shown) return me.value;
    loads.shown = load;
    me.value = loaded;
    if (me.value) signedOutByServer.value = false;
  } catch (error) {
    if (!hasCode(error, "unauthenticated", "banned")) throw error;
    // A revoked sign-in is refused on every route, even for watching, so forget it. Keep a banned one: bans can be
    // lifted.
    if (!hasCode(error, "banned")) await client.signOut();
    me.value = null;
    signedOutByServer.value = true;
  }
  return me.value;
}

export class GuestsDisabledError extends Error {}

export async function signUpIfNew(): Promise<void> {
  if (await client.isSignedIn()) return;
  try {
    await client.signUp(visitor.value);
  } catch (error) {
    throw hasCode(error, "forbidden") ? new GuestsDisabledError() : error;
  }
  await refreshSession();
}

export async function changeProfile(change: Pick<Card, "name" | "cosmetics">): Promise<void> {
  if (me.value) me.value = { ...me.value, ...(await client.changeProfile(change)) };
  else visitor.value = change;
}
