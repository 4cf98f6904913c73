import { computed, effect, type ReadonlySignal } from "@preact/signals";
import { client } from "./client.ts";
import { storedSignal } from "./local-storage.ts";
import { playerId } from "./session.ts";

/** Whom this browser is registered for. */
const device = storedSignal<{ id: string; playerId: string; vapidKey: string } | null>("push", null);

export const pushIsOn: ReadonlySignal<boolean> = computed(
  () => device.value !== null && device.value.playerId === playerId.value,
);

/** False over plain HTTP, and on an iPhone until the page is on its home screen. */
export const browserHasPush: boolean = "serviceWorker" in navigator && "PushManager" in window;

async function unsubscribe(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

async function register(player: string): Promise<void> {
  const { vapidPublicKey: vapidKey } = await client.devices.config();
  if (!vapidKey) {
    device.value = null;
    return;
  }
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // A browser refuses a new key while it has a subscription with the old one.
  if (device.value?.vapidKey !== vapidKey) await unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: vapidKey });
  const { endpoint, keys } = subscription.toJSON() as { endpoint: string; keys: { p256dh: string; auth: string } };
  const id = device.value?.id ?? crypto.randomUUID();
  await client.devices.register(id, { kind: "webpush", endpoint, keys });
  device.value = { id, playerId: player, vapidKey };
}

export async function turnPushOn(): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error(
      "Notifications are not allowed for this site. Allow them in the browser's settings, and try again.",
    );
  await register(playerId.value ?? "").catch((error) => {
    throw error instanceof DOMException ? new Error("This browser could not set up notifications.") : error;
  });
}

export async function turnPushOff(): Promise<void> {
  if (device.value) await client.devices.remove(device.value.id);
  device.value = null;
  await unsubscribe();
}

/** Registers again at each launch, since subscriptions change, and stops one player's pushes from reaching the next. */
export function keepPushRegistered(): void {
  effect(() => {
    const [player, registered] = [playerId.value, device.peek()];
    if (!player || !registered || !browserHasPush) return;
    const isWanted = registered.playerId === player && Notification.permission === "granted";
    if (!isWanted) device.value = null;
    (isWanted ? register(player) : unsubscribe()).catch(() => undefined);
  });
}
