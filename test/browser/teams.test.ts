import { expect, test } from "vitest";
import { enterKey, press, shows } from "./console-setup.ts";
import { FIGHTER, NO_COUNTDOWN, pressUntil, REFUSED } from "./game-setup.ts";
import { button, checkScreen, heading, link, matchIdOf, setUpBrowser, waitForText } from "./setup.ts";

const OPERATOR_KEY = "the-operator-key-of-the-teams-tests-0123456789";
const { visit, visitAs, player, customRuleset } = setUpBrowser({ env: { TILTYARD_OPERATOR_KEY: OPERATOR_KEY } });
const options = { expected: REFUSED };

/** Without the marks that isolate each name. */
const plain = async (locator) => (await locator.first().innerText()).replace(/[\u2068\u2069]/g, "");

test("a room from the lobby shows its teams, and is called off for everyone", async () => {
  const host = await visit("/", options);
  await host.getByRole("radio", { name: "Arena" }).check();
  await host.getByLabel("Ruleset").selectOption("arena-boss");
  await button(host, "Open a room").click();
  await heading(host, "Waiting for 3 more players").waitFor();
  expect(await host.locator(".room h3").allTextContents()).toEqual(["The boss", "The heroes"]);
  const friend = await player("Blue");
  const match = await friend.joinMatch(matchIdOf(host), FIGHTER, "c");
  expect(match.view.options.evenDelay).toBe(true);
  await heading(host, "Waiting for 2 more players").waitFor();
  await checkScreen(host, "room");
  await button(host, "Call it off").click();
  await waitForText(host, "called off for everyone");
  await button(host, "Yes, call it off").click();
  await heading(host, "Called off").waitFor();
  expect((await match.refresh()).status).toBe("aborted");
});

test("a host who chose the heroes gives the boss's seat to a bot, and a duel afterwards asks for no side", async () => {
  const host = await visit("/", options);
  await host.getByRole("radio", { name: "Arena" }).check();
  await host.getByLabel("Ruleset").selectOption("arena-boss");
  await host.getByLabel("Your side").selectOption("The heroes");
  await checkScreen(host, "lobby-heroes");
  await button(host, "Open a room").click();
  for (const seat of "ACD") await button(host, `Add a bot to seat ${seat}`).click();
  await button(host, "Ready").waitFor();
  const seats = await host.locator(".corner").evaluateAll((all) => all.map(({ dataset }) => dataset.seat).join(""));
  expect(seats).toBe("bcda");

  await host.goto("/");
  expect(await host.getByLabel("Your side").inputValue()).toBe("b");
  await host.getByLabel("Ruleset").selectOption("arena-core");
  await host.getByLabel("Your side").waitFor({ state: "detached" });
  await button(host, "Challenge a friend").click();
  await host.waitForURL(/matches/);
});

test("three people and a bot fight, and one who leaves watches their team win", async () => {
  // Attack reaches everyone and breaks any guard. It fells with any strength, and the host and their bot have none.
  const changes = {
    fightTicks: 6000,
    health: 1000,
    damage: { base: 1, strengthDivisor: 1 },
    control: { stunTicks: 1, knockdownTicks: 1 },
    skills: { attack: { range: 3000, cooldownTicks: 60, intoDefense: "broken", intoCounter: "broken" } },
    teamFight: { friendlyFire: false },
  };
  const { host, ruleset } = await customRuleset({ base: "arena-teams", changes }, { name: "Red" });
  const match = await host.createMatch({
    ruleset,
    loadout: { strength: 0, dexterity: 20, focus: 40 },
    ...NO_COUNTDOWN,
  });
  const address = `/matches/${match.id}`;
  const red = await visitAs(host, address, options);
  const [blue, green] = await Promise.all(
    ["Blue", "Green"].map(async (name) => visitAs(await player(name), address, options)),
  );
  await button(blue, "Take seat C").click();
  await heading(blue, "Waiting for 2 more players").waitFor();
  await button(red, "Add a bot to seat D").click();
  await waitForText(green, "Novice bot D");
  await expect.poll(() => button(green, /^Take seat/).allTextContents()).toEqual(["Take seat B"]);
  await button(green, "Take seat B").click();
  for (const page of [red, blue, green]) await button(page, "Ready").click();

  await pressUntil(red, "j", red.getByText(/Your Attack at .Green. /));
  await pressUntil(green, "n", green.locator('.duellist.own .tell[data-skill="defense"]'));
  // Each player's own team is on the left, and they are first in it.
  const banners = (page) =>
    page.locator(".corner").evaluateAll((all) => all.map(({ dataset }) => dataset.seat).join(""));
  expect(await Promise.all([red, blue, green].map(banners))).toEqual(["acbd", "cabd", "bdac"]);
  await blue.locator('.tap-to-target[data-seat="b"]').dispatchEvent("pointerdown");
  await expect
    .poll(async () => (await match.refresh()).state.fighters.c)
    .toMatchObject({ target: "b", targetChosen: true });

  await button(red, "Resign").click();
  await button(red, "Yes, resign").click();
  await waitForText(red, "You are out of this match");
  expect(await red.locator(".controls").or(button(red, "Resign")).count()).toBe(0);
  await expect.poll(() => red.title()).not.toContain("Your move");
  await blue.locator('.corner[data-seat="a"]').getByText("Out").waitFor();

  await pressUntil(blue, "j", blue.locator(".result"));
  for (const [page, headline, detail] of [
    [red, "Victory", "You and Blue won by knockout."],
    [blue, "Victory", "You and Red won by knockout."],
    [green, "Defeat", "Red and Blue won by knockout."],
  ]) {
    await heading(page, headline).waitFor();
    expect(await plain(page.locator(".result > p"))).toBe(detail);
  }
});

test("a match with teams has a replay, a place in the history and the console, and a rematch", async () => {
  const [red, blue, green] = await Promise.all(["Red", "Blue", "Green"].map((name) => player(name)));
  const match = await red.createMatch({ ruleset: "arena-teams", loadout: FIGHTER, ...NO_COUNTDOWN });
  await match.seatBot("c", "novice");
  const losers = [await blue.joinMatch(match.id, FIGHTER, "b"), await green.joinMatch(match.id, FIGHTER, "d")];
  await Promise.all([match, ...losers].map((each) => each.play("ready")));
  for (const loser of losers) await loser.resign();
  const address = `/matches/${match.id}`;

  const page = await visitAs(green, `${address}/replay`, options);
  await waitForText(page, "Verified in this browser");
  expect(await page.locator(".duellist").count()).toBe(4);

  await link(page, "Back to the result").click();
  await button(page, "Rematch").click();
  await heading(page, "Waiting for 2 more players").waitFor();
  const seats = /Red\s+Invited\s+Novice bot C\s+Team 2\s+Blue\s+Invited\s+Green\s+You/;
  expect(await plain(page.locator(".teams"))).toMatch(seats);
  const invited = await visitAs(blue, address, options);
  await waitForText(invited, /A rematch is offered by .Green.\./);
  await button(invited, "Accept the rematch").click();
  await heading(page, "Waiting for 1 more player").waitFor();
  await invited.close();

  await expect.poll(async () => (await green.history(green.id)).items.length).toBe(1);
  await link(page, "Your profile").click();
  const history = page.locator("section", { has: heading(page, "Matches") }).locator(".list");
  expect(await plain(history)).toMatch(/With\s+Blue\s+Against\s+Red\s+Novice bot\s+Lost by resignation/);

  await page.goto(`/console#${address}`);
  await enterKey(page, OPERATOR_KEY);
  await shows(page, "Left: resignation");
  expect(await plain(page.locator("h1"))).toBe("Red and Novice bot against Blue and Green");
  expect(await plain(page.locator("main"))).toContain("Red and Novice bot won");
});

test("a hero sees their revival under way", async () => {
  const changes = {
    health: 100,
    skills: { attack: { range: 3000 } },
    boss: { reviveRange: 3000, reviveTicks: 600 },
  };
  const { host, ruleset } = await customRuleset({ base: "arena-boss", changes }, { name: "Red" });
  const boss = await host.createMatch({ ruleset, loadout: FIGHTER, ...NO_COUNTDOWN });
  const heroes = await Promise.all(["Blue", "Green", "Black"].map((name) => player(name)));
  const joined = await Promise.all(heroes.map((hero, index) => hero.joinMatch(boss.id, FIGHTER, "bcd"[index])));
  await Promise.all([boss, ...joined].map((match) => match.play("ready")));
  const page = await visitAs(heroes[0], `/matches/${boss.id}`, options);
  await button(page, /^Smash/).waitFor();
  expect(await button(page, /^Devastate/).count()).toBe(0);
  await boss.play("target/b");
  await boss.play("attack");
  await waitForText(page, /Reviving you: \d+ s/);
  await waitForText(page, "You have fallen.");
  expect(await page.locator(".skills button:not(.unready)").count()).toBe(0);
  expect(await page.locator(".revival").count()).toBe(1);
});

test("the console offers a ladder no ruleset with four seats", async () => {
  const page = await visit("/console#/ladders");
  await enterKey(page, OPERATOR_KEY);
  await press(page, "New ladder");
  const choice = page.getByLabel("Game and ruleset");
  await choice.waitFor();
  const offered = await choice.locator("option").evaluateAll((all) => all.map(({ value }) => value));
  expect(offered).toContain("arena-wager");
  expect(offered.filter((id) => ["arena-boss", "arena-teams"].includes(id))).toEqual([]);
});
