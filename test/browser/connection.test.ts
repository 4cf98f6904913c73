// A network that stalls without going offline.
import { expect, test } from "vitest";
import { button, checkScreen, heading, link, playStep, setUpBrowser, waitForText } from "./setup.ts";
import { startWeakNetwork } from "./weak-network.ts";

const { visit, visitAs, player, organizer, url } = setUpBrowser();
const DUELIST = { archetype: "duelist" };

const banner = (page) => page.locator(".connection-banner p");

/** The page at seat b, with its socket open, against a client at seat a. */
async function duel({ stepSeconds = 600, fakeClock = false } = {}) {
  const network = await startWeakNetwork(url(""));
  const [own, rival] = [await player("Own"), await player("Red")];
  const match = await rival.createMatch({ loadout: DUELIST, stepSeconds });
  await own.joinMatch(match.id, DUELIST);
  const page = await visitAs(own, null, { baseURL: network.url });
  if (fakeClock) await page.clock.install();
  const opened = page.waitForEvent("websocket", (socket) => socket.url().includes("/matches/"));
  const heard = opened.then((socket) => socket.waitForEvent("framereceived"));
  await page.goto(`/matches/${match.id}`);
  await Promise.all([heard, heading(page, "Pass 1 of 5").waitFor()]);
  return { network, match, page, own, rival };
}

test("a stall is shown without moving the controls, and a move made in it is unconfirmed until it arrives", async () => {
  const { network, match, page } = await duel();
  const before = await page.locator(".attack").first().boundingBox();
  network.stall();
  await banner(page).getByText("The connection has stalled").waitFor();
  expect(await page.evaluate(() => navigator.onLine)).toBe(true);
  expect(await page.locator(".attack").first().boundingBox()).toEqual(before);

  await playStep(page);
  await heading(page, "Not confirmed yet").waitFor();
  expect(await banner(page).textContent()).toContain("your clock is running");
  expect(await page.locator("main").textContent()).not.toMatch(/Waiting for|The server has it/);
  expect((await match.refresh()).step.commitments.b).toBeUndefined();
  await checkScreen(page, "stalled");

  network.recover();
  await waitForText(page, "The server has it");
  await heading(page, /Waiting for .Red/).waitFor();
  await banner(page).waitFor({ state: "detached" });
  expect((await match.play("fast/coup-fort")).state.passes[0].b.attack).toBe("coup-fort");
});

test("within two seconds by the page's clock, a stall is no longer blamed on the opponent", async () => {
  const { network, match, page } = await duel({ fakeClock: true });
  await playStep(page);
  await heading(page, /Waiting for .Red/).waitFor();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 600);
  network.stall();
  await match.play("fast/coup-fort");
  await page.clock.runFor(2000);
  await heading(page, "Reconnecting…").waitFor();
  await banner(page).waitFor();
  // The page gives up on its socket meanwhile, which must not set the clock back.
  const secondsLeft = async () =>
    (await page.getByRole("timer").textContent()).split(":").reduce((m, s) => 60 * m + +s);
  const before = await secondsLeft();
  for (const ms of [3000, 2000]) await page.clock.runFor(ms);
  expect(await secondsLeft()).toBe(before - 5);

  network.recover();
  await page.clock.resume();
  await heading(page, "Pass 2 of 5").waitFor();
  await banner(page).waitFor({ state: "detached" });
});

test("a move whose request alone is lost is sent again", async () => {
  const { network, match, page } = await duel();
  network.loseNext("/steps/1/commitment");
  await playStep(page);
  await waitForText(page, "The server has it");
  expect((await match.refresh()).step.commitments.b).toBeDefined();
});

test("after the screen has been locked, the page catches up and hears the feed again", async () => {
  const { network, match, page, own, rival } = await duel({ stepSeconds: 86_400 });
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await playStep(page);
  await waitForText(page, "The server has it");
  await setHidden(true);
  network.loseWebSockets();
  network.stall();
  await match.play("fast/coup-fort");
  network.recover();
  // The page's own timers stand still, so only waking can explain the recovery.
  await page.evaluate(() => {
    const last = setTimeout(() => undefined);
    for (let timer = 0; timer < last; timer++) clearTimeout(timer);
  });
  await setHidden(false);
  await heading(page, "Pass 2 of 5").waitFor();
  await link(page, "Tiltyard").click();
  await rival.createMatch({ loadout: DUELIST, opponent: { player: own.id } });
  await link(page, "Join").waitFor();
});

test("a sign-in link whose reply is lost still works after a reload, on that device only", async () => {
  const club = await organizer();
  const { id } = await club.create({ name: "Club Night", format: "round-robin", entry: "invited" });
  const [{ link: address }] = (await club.uploadRoster(id, "name\nBradamante\nRoland\n")).items;
  const page = await visit(address);
  await page.route("**/sign-in-links", (route) => route.fetch(), { times: 1 });
  await button(page, "Sign in").click();
  await expect.poll(() => club.export(id, "entrants")).not.toContain(address);
  await page.reload();

  const other = await visit(address, { expected: /status of 401/ });
  await button(other, "Sign in").click();
  await waitForText(other, "That link has been used");
  await button(page, "Sign in").click();
  await link(page, "Bradamante").waitFor();
});
