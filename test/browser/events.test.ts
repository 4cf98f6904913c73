// The page hears of events from the player's feed, and by Web Push through a stand-in on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { expect, onTestFinished, test } from "vitest";
import { CONTACT, newSubscription } from "../support/push.ts";
import { button, checkScreen, heading, link, matchIdOf, setUpBrowser, signIn, waitForText } from "./setup.ts";

const { visit, player, url } = setUpBrowser({ env: { TILTYARD_WEB_PUSH_CONTACT: CONTACT } });
const DUELIST = { archetype: "duelist" };

/** Gives the page a subscription at a push service of the test's own. Returns the payloads that it receives. */
async function usePushStandIn(page) {
  const payloads = [];
  const service = createServer(async (request, response) => {
    const secrets = { version: "aes128gcm", privateKey, authSecret: subscription.keys.auth };
    payloads.push(String(ece.decrypt(await buffer(request), secrets)));
    response.writeHead(201).end();
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => service.close().closeAllConnections());
  const { privateKey, request: subscription } = newSubscription(`http://127.0.0.1:${service.address().port}/inbox`);
  await page.addInitScript((json) => {
    const unsubscribe = async () => localStorage.removeItem("subscribed");
    PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? { unsubscribe } : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
      localStorage.subscribed = applicationServerKey;
      return { toJSON: () => json };
    };
  }, subscription);
  return payloads;
}

test("an invitation appears and goes, and an idle lobby makes no requests", async () => {
  const [own, rival] = [await player("Listener"), await player("Caller")];
  const page = await visit(null);
  await page.clock.install();
  await page.goto("/account");
  await signIn(page, own);
  const match = await rival.createMatch({ loadout: DUELIST, opponent: { player: own.id } });
  await link(page, "Join").waitFor();
  await match.resign();
  await link(page, "Join").waitFor({ state: "detached" });

  await page.waitForLoadState("networkidle");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.clock.runFor(12_000);
  await page.evaluate(() => fetch("/icon.svg"));
  expect(requests).toEqual([url("/icon.svg")]);
});

test("a day-long match notifies a hidden page's device, and the notification opens the match", async () => {
  const page = await visit(null, { permissions: ["notifications"] });
  const payloads = await usePushStandIn(page);
  await page.goto("/");
  await page.getByLabel("Pace").selectOption("A day for each choice");
  await button(page, "Challenge a friend").click();
  await waitForText(page, "1 day for each choice");
  await button(page, "Notify me").click();
  await waitForText(page, "This device is notified");
  await checkScreen(page, "notifications");
  const { vapidPublicKey } = await (await fetch(url("/v1/push"))).json();
  expect(await page.evaluate(() => localStorage.subscribed)).toBe(vapidPublicKey);

  const matchId = matchIdOf(page);
  await link(page, "Ladders").click();
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  const { view } = await (await player("Friend")).joinMatch(matchId, DUELIST);
  expect(view.options).toMatchObject({ stepSeconds: 86_400, joinSeconds: 86_400 });
  await expect.poll(() => payloads.length).toBe(1);

  const [worker] = page.context().serviceWorkers();
  const shown = await worker.evaluate(async (data) => {
    const pending = [];
    // An event made by a script may neither extend the worker's life nor open a window.
    ExtendableEvent.prototype.waitUntil = (work) => pending.push(work);
    let opened = null;
    self.clients.openWindow = async (path) => {
      opened = path;
    };
    self.dispatchEvent(new PushEvent("push", { data }));
    await Promise.all(pending);
    const [notification] = await self.registration.getNotifications();
    self.dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    await Promise.all(pending);
    return { body: notification.body, opened };
  }, payloads[0]);
  expect(shown).toEqual({ body: "It is your turn.", opened: `/matches/${matchId}` });
});

test("notifications can be stopped, and do not pass to the device's next player", async () => {
  const [first, second] = [await player("First"), await player("Second")];
  const devicesOf = async (client) => (await client.devices.list()).items.length;
  const page = await visit(null, { permissions: ["notifications"] });
  await usePushStandIn(page);
  await page.goto("/account");
  await signIn(page, first);
  await link(page, "Account").click();
  await button(page, "Notify me").click();
  await button(page, "Stop notifications").waitFor();
  expect(await devicesOf(first)).toBe(1);
  await button(page, "Stop notifications").click();
  await button(page, "Notify me").waitFor();
  expect(await devicesOf(first)).toBe(0);

  await button(page, "Notify me").click();
  await button(page, "Stop notifications").waitFor();
  await signIn(page, second);
  await expect.poll(() => page.evaluate(() => localStorage.subscribed)).toBeUndefined();
  expect(await devicesOf(second)).toBe(0);
});

test("a player who has blocked notifications is told where to allow them", async () => {
  const page = await visit("/account", { permissions: [] });
  await signIn(page, await player("Quiet"));
  await link(page, "Account").click();
  await heading(page, "On this device").waitFor();
  await button(page, "Notify me").click();
  await waitForText(page, "Allow them in the browser's settings");
});
