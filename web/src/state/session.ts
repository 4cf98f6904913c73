import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Ban, type Card, Tiltyard, type TiltyardError } from "tiltyard/client";
import type { Me } from "../api-types.ts";
import { randomGuest } from "../heraldry/livery.ts";
import { client, hasCode } from "./client.ts";
import { store, storedSignal } from "./local-storage.ts";

export const me: Signal<Me | null> = signal(null);
export const playerId: ReadonlySignal<string | undefined> = computed(() => me.value?.id);
export const signedOutByServer: Signal<boolean> = signal(false);
export const ban: Signal<Ban | null> = signal(null);

/** The name and arms that a visitor will sign up with. No account is made until they play. */
const visitor = storedSignal("visitor", randomGuest());
/** Its value means nothing. A change tells the other tabs to load the player again. */
const changeMark = storedSignal("changed", 0);
let ownMark = changeMark.peek();

export const ownCard: ReadonlySignal<Card> = computed(() => me.value ?? { id: "", ...visitor.value });

const loads = { started: 0, shown: 0 };

/** Loads the signed-in player, if there is one, with their unfinished matches. */
export async function refreshSession(): Promise<Me | null> {
  const load = ++loads.started;
  // The client keeps its sign-in in memory. If another tab has replaced it, nothing loaded here is that player's.
  const stored = await new Tiltyard({ url: location.origin, store }).refreshToken();
  if (stored && stored !== (await client.refreshToken()) && !changingPlayer) location.reload();
  try {
    const loaded = (await client.isSignedIn()) ? await client.me() : null;
    // Replies can arrive out of order.
    if (load < loads.shown) return me.value;
    loads.shown = load;
    me.value = loaded;
    ban.value = loaded?.ban ?? null;
    if (loaded) signedOutByServer.value = false;
  } catch (error) {
    if (!hasCode(error, "unauthenticated", "banned")) throw error;
    if (load < loads.shown || changingPlayer) return me.value;
    me.value = null;
    // A banned player's sign-in is kept, because a ban can end. A revoked one is refused even for watching.
    if (hasCode(error, "banned")) ban.value = (error as TiltyardError).problem?.ban ?? { reason: null, until: null };
    else {
      await client.signOut();
      visitor.value = randomGuest();
      signedOutByServer.value = true;
    }
  }
  return me.value;
}

/** Call it after changing something of the player's that the feed does not report. */
export function tellOtherTabs(): void {
  ownMark = Math.random();
  changeMark.value = ownMark;
}

export function listenToOtherTabs(): void {
  changeMark.subscribe((mark) => {
    if (mark !== ownMark) refreshSession().catch(() => undefined);
  });
}

let changingPlayer = false;

/** How long another tab may take to see a write to localStorage. */
const STORAGE_LAG_MS = 1000;

/** It needs a secure context, so not plain HTTP on a home network. */
function inTurnWithOtherTabs(work: () => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    async function holdLock() {
      resolve(await work());
      await new Promise((unlock) => setTimeout(unlock, STORAGE_LAG_MS));
    }
    navigator.locks.request("tiltyard-page:sign-in", holdLock).catch(reject);
  });
}

/** Signs in or out, one tab at a time, so that two tabs cannot each make a guest and lose one of them. */
export async function changePlayer(change: () => Promise<unknown>): Promise<void> {
  async function run() {
    changingPlayer = true;
    await change().finally(() => {
      changingPlayer = false;
    });
    // Whatever is still loading is about the previous player.
    loads.shown = ++loads.started;
  }
  await (isSecureContext ? inTurnWithOtherTabs(run) : run());
  tellOtherTabs();
  await refreshSession();
}

export class GuestsDisabledError extends Error {}

export async function signUpIfNew(): Promise<void> {
  if (await client.isSignedIn()) return;
  await changePlayer(async () => (await client.isSignedIn()) || client.signUp(visitor.value)).catch((error) => {
    throw hasCode(error, "forbidden") ? new GuestsDisabledError() : error;
  });
}

export function deleteAccount(): Promise<void> {
  return changePlayer(async () => {
    await client.deleteAccount();
    visitor.value = randomGuest();
  });
}

export async function changeProfile(change: Partial<Pick<Card, "name" | "cosmetics">>): Promise<void> {
  if (!(await client.isSignedIn())) {
    visitor.value = { ...visitor.value, ...change };
    return;
  }
  const profile = await client.changeProfile(change);
  me.value &&= { ...me.value, ...profile };
  tellOtherTabs();
}
