// One state across tabs, screens and reloads.
import { expect, test } from "vitest";
import {
  button,
  checkScreen,
  heading,
  link,
  matchIdOf,
  newTab,
  playStep,
  saveArchetype,
  setUpBrowser,
  signIn,
  waitForText,
} from "./setup.ts";

const { visit, visitAs, player } = setUpBrowser();
const DUELIST = { archetype: "duelist" };

const reminder = (page) => page.getByRole("complementary", { name: "Reminder" });
const titleOf = async (page) => (await page.title()).replace(/[\u2068\u2069]/g, "");

test("two tabs that start to play at once make one guest", async () => {
  const first = await visit();
  const second = await newTab(first, "/");
  const signUps = [];
  await first.context().route("**/v1/players", (route) => void signUps.push(route));
  for (const tab of [first, second]) await button(tab, "Challenge a friend").click();
  await second.locator('[aria-busy="true"]').waitFor();
  await signUps[0].continue();
  const onlooker = await player("Onlooker");
  const hosts = [];
  for (const tab of [first, second]) {
    await heading(tab, "Your challenge is ready").waitFor();
    hosts.push((await onlooker.match(matchIdOf(tab))).view.seats.a.player.id);
  }
  expect([signUps.length, hosts[0]]).toEqual([1, hosts[1]]);
});

test("a sign-in in one tab reaches the other, and outlives the player that it replaced", async () => {
  const [earlier, later] = [await player("Earlier"), await player("Later")];
  const stale = await visitAs(earlier, "/account", { expected: /status of 401/ });
  await link(stale, "Earlier").waitFor();
  await signIn(await newTab(stale, "/account"), later);
  await link(stale, "Later").waitFor();
  await earlier.deleteAccount();
  await stale.reload();
  await link(stale, "Later").waitFor();
});

test("two armouries keep each other's gear and name", async () => {
  // Without arms of their own, a player gets some from their random id, and one in six would be green already.
  const own = await player("Before", { tabard: { field: "gules" } });
  const first = await visitAs(own, "/armoury");
  const second = await newTab(first, "/armoury");
  await second.getByRole("group", { name: "Field" }).getByLabel("vert").check();
  await first.getByRole("textbox", { name: "Name" }).fill("After");
  await saveArchetype(first, "Bulwark");
  await expect.poll(() => second.getByRole("textbox", { name: "Name" }).inputValue()).toBe("After");
  await second.getByRole("radio", { name: "Arena" }).check();
  await second.getByLabel("Strength").press("End");
  await button(second, "Save and play").click();

  await waitForText(first, "Strength 40");
  await first.reload();
  await first.getByRole("radio", { name: "Joust" }).check();
  await waitForText(first, "Bulwark with");
  expect(await own.me()).toMatchObject({ name: "After", cosmetics: { tabard: { field: "vert" } } });
});

test("a search shows after a reload, on other screens and in other tabs, and ends at the match", async () => {
  const page = await visit();
  const other = await newTab(page, "/ladders");
  await button(page, "Find an opponent").click();
  await reminder(other).getByText("Looking for an opponent").waitFor();
  await button(other, /^Stop$/).click();
  await button(page, "Find an opponent").click();
  await button(page, "Stop looking").waitFor();
  await other.close();

  await page.reload();
  await button(page, "Stop looking").waitFor();
  await link(page, /^Armoury/).click();
  await expect.poll(() => titleOf(page)).toBe("Looking for an opponent · Armoury · Tiltyard");
  await checkScreen(page, "searching");
  const match = await (await player("Marfisa")).ladder.findMatch({ ladder: "joust", loadout: DUELIST });
  await waitForText(page, "This match is rated");
  expect(matchIdOf(page)).toBe(match.id);
});

test("a player who was paired while the page was closed is taken to the match", async () => {
  const [own, rival] = [await player("Away"), await player("Marfisa")];
  const request = { ladder: "normalized", loadout: DUELIST };
  const [match] = await Promise.all([own.ladder.findMatch(request), rival.ladder.findMatch(request)]);
  const page = await visitAs(own);
  await heading(page, "Pass 1 of 5").waitFor();
  expect(matchIdOf(page)).toBe(match.id);
});

test("a running clock shows on every screen and in the title, in a match too quick for the feed", async () => {
  const [own, rival] = [await player("Own"), await player("Red")];
  const page = await visitAs(own, "/ladders");
  const match = await rival.createMatch({ loadout: DUELIST, stepSeconds: 110, opponent: { player: own.id } });
  await expect.poll(() => titleOf(page)).toBe("● You are challenged · Ladders · Tiltyard");
  await link(page, "Go to that match").click();
  await button(page, "Accept the challenge").click();
  await expect.poll(() => titleOf(page)).toBe("● Your move · Own against Red · Tiltyard");
  await playStep(page);
  await expect.poll(() => titleOf(page)).toBe("Own against Red · Tiltyard");

  await link(page, "Account").click();
  await heading(page, "On this device").waitFor();
  expect(await reminder(page).textContent()).toBe("");
  await match.play("fast/coup-fort");
  await expect.poll(() => reminder(page).textContent()).toMatch(/^Your move against .Red.1:\d\d/);
  expect(await titleOf(page)).toBe("● Your move · Account · Tiltyard");
  await checkScreen(page, "reminder");

  await link(page, "Tiltyard").click();
  await button(page, "Joust now").click();
  await heading(page, "Pass 1 of 5").waitFor();
  await checkScreen(page, "reminder-in-match");
  await link(page, "Other match").click();
  await heading(page, "Pass 2 of 5").waitFor();
  await match.resign();
  await expect.poll(() => titleOf(page)).toBe("● Your move · Victory · Own against Red · Tiltyard");
});
