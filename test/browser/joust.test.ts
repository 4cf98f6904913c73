import { expect, test } from "vitest";
import {
  announced,
  button,
  checkScreen,
  heading,
  link,
  matchIdOf,
  playOut,
  playStep,
  setUpBrowser,
  waitForText,
} from "./setup.ts";

const { visit, player } = setUpBrowser();
const DUELIST = { archetype: "duelist" };

/** A browser at seat b, against a client at seat a that the test plays. */
async function duel(options = {}, terms = {}) {
  const match = await (await player("Red")).createMatch({ loadout: DUELIST, stepSeconds: 600, ...terms });
  const page = await visit(`/matches/${match.id}`, options);
  await button(page, "Accept the challenge").click();
  await heading(page, "Pass 1 of 5").waitFor();
  return { match, page };
}

test("one tap starts a match against a bot, which is played to its end, replayed and played again", async () => {
  const page = await visit();
  await button(page, "Joust now").waitFor();
  await checkScreen(page, "lobby");
  await button(page, "Joust now").click();
  await waitForText(page, "Filled slots show after 2 more exchanges");
  await checkScreen(page, "declare");
  await playOut(page);

  const { view } = await (await player("Onlooker")).match(matchIdOf(page));
  await heading(page, { a: "Victory", b: "Defeat" }[view.result.winner] ?? "A draw").waitFor();
  await expect.poll(() => announced(page)).toMatch(/won|drawn/);
  expect(await page.locator(".exchange").count()).toBe(view.state.passes.length + view.state.rounds.length);
  await page.getByText("Why?").first().click();
  await waitForText(page, "The margin was");
  await checkScreen(page, "result");

  await link(page, "Replay").click();
  await waitForText(page, "Verified in this browser");
  expect(await page.locator(".exchange").count()).toBe(0);
  await button(page, "Next").click();
  await waitForText(page, "Step 1 of");
  await page.getByRole("slider").press("End");
  await waitForText(page, / won | drawn /);
  expect(await page.locator(".exchange").count()).toBe(view.state.passes.length + view.state.rounds.length);
  await checkScreen(page, "replay");

  await link(page, "Back to the result").click();
  await link(page, "Your habits").click();
  await waitForText(page, "would have been foreseen");
  await checkScreen(page, "habits");

  await page.goBack();
  await button(page, "Rematch").click();
  await heading(page, "Pass 1 of 5").waitFor();
  expect(matchIdOf(page)).not.toBe(view.id);
});

test("two browsers play a challenge with a reload in the middle, while a third watches", async () => {
  const host = await visit();
  await button(host, "Challenge a friend").click();
  const address = await host.getByLabel("Send this link").inputValue();
  await checkScreen(host, "challenge");
  const friend = await visit(address);
  await heading(friend, "challenges you").waitFor();
  await checkScreen(friend, "invitation");
  await button(friend, "Accept the challenge").click();
  await playStep(host);
  await waitForText(host, "You chose Standard Coup Fort");

  await host.reload();
  await heading(host, "Waiting for").waitFor();
  await checkScreen(host, "waiting");
  const spectator = await visit(address);
  await heading(spectator, "Watching live").waitFor();
  await checkScreen(spectator, "watching");
  await button(friend, /^Coup de Pointe/).click();
  await heading(friend, "Hold, or shift?").waitFor();
  await friend.reload();
  await waitForText(friend, "declared Standard Coup Fort");
  await checkScreen(friend, "shift");

  await Promise.all([playOut(host), playOut(friend)]);
  const headlines = await Promise.all([host, friend].map((page) => page.locator(".result h2").textContent()));
  expect(headlines.sort()).toEqual(["Defeat", "Victory"]);
  await heading(spectator, "The match is over").waitFor();

  await button(host, "Rematch").click();
  await button(friend, "Accept the rematch").click();
  await Promise.all([host, friend].map((page) => heading(page, "Pass 1 of 5").waitFor()));
});

test("a move committed without escrow is revealed after a reload", async () => {
  const { match, page } = await duel({}, { escrow: false });
  await playStep(page);
  await expect.poll(async () => (await match.refresh()).step.commitments.b).toBeDefined();
  await page.reload();
  const { reveals } = await match.play("fast/coup-fort");
  expect(reveals).toContainEqual(expect.objectContaining({ seat: "b", move: "standard/coup-fort" }));
});

test("a move made while the connection is down arrives when it is back", async () => {
  const { match, page } = await duel({ expected: /ERR_INTERNET_DISCONNECTED/ });
  await page.context().setOffline(true);
  await playStep(page);
  await page.getByText("The connection is lost").waitFor();
  const played = match.play("fast/coup-fort");
  await page.context().setOffline(false);
  await heading(page, "Pass 2 of 5").waitFor();
  expect((await played).state.passes[0].b.attack).toBe("coup-fort");
  expect(await page.getByText("The connection is lost").count()).toBe(0);
});

test("a pass is played by keyboard alone, animated, and announced", async () => {
  const { match, page } = await duel({ reducedMotion: "no-preference" });
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await page.evaluate(() =>
    addEventListener(
      "animationstart",
      (event) => (document.body.dataset[event.animationName.replaceAll("-", "")] = "seen"),
    ),
  );
  await expect.poll(focused).toBe("Pass 1 of 5");
  for (const key of ["Tab", "ArrowRight", "Tab", "Enter"]) await page.keyboard.press(key);
  const { state } = await match.play("fast/coup-fort");
  expect(state.passes[0].b).toMatchObject({ speed: "fast", attack: "coup-fort" });
  await expect.poll(focused).toBe("Pass 2 of 5");
  await expect.poll(() => announced(page)).toContain("Pass 1: You struck harder");
  await page.locator("body[data-run][data-flash]").waitFor();
});

test("a fall leads to the melee, and the rival's gear is revealed on the way", async () => {
  const helm = { helm: { rarity: "epic", secondary: "control" } };
  const { match, page } = await duel({}, { loadout: { archetype: "bulwark", gear: helm } });
  const rivalsGear = () => page.locator(".gear-list").last().textContent();
  // Red tires itself out, while the browser rides slowly and stays fresh.
  const red = (async () => {
    for (let step = await match.turn(); step; step = await match.turn()) {
      await match.play({ declare: "fast/coup-fort", shift: "hold", melee: "guard-high" }[step.name]);
    }
  })();
  await page.getByRole("radio", { name: "Slow" }).check();
  const uncovered = [];
  for (let pass = 1; !(await heading(page, "Melee").isVisible()); pass++) {
    uncovered.push(await rivalsGear());
    await button(page, /^Course de Lance/).click();
    await button(page, /^Hold/).click();
    await heading(page, new RegExp(`Pass ${pass + 1} of|Melee`)).waitFor();
  }
  expect([uncovered[1], uncovered[2], await rivalsGear()]).toEqual([
    expect.stringContaining("Helm?"),
    "Helm",
    "Epic Helm + control",
  ]);
  await waitForText(page, "You unseated");
  await checkScreen(page, "melee");
  await Promise.all([red, playOut(page)]);
  await heading(page, "Victory").waitFor();
  await checkScreen(page, "on-foot");
});

test("a bot that acts on a read says what it expected", async () => {
  const reader = await player("Creature of habit");
  let match = null;
  // The boss remembers earlier matches, so the same move soon gives it a read.
  while (!match?.view.bot.reads.some(({ expected }) => expected === "standard/port-de-lance")) {
    match = await reader.createMatch({ loadout: DUELIST, opponent: { bot: "boss" } });
    for (let step = await match.turn(); step; step = await match.turn()) {
      await match.play(step.name === "declare" ? "standard/port-de-lance" : step.legal[0]);
    }
  }
  const page = await visit(`/matches/${match.id}`);
  await heading(page, "The match is over").waitFor();
  await expect
    .poll(() => page.locator(".match-log").textContent())
    .toContain("it expected Standard Port de Lance (rightly)");
});

test("a replay refuses a record that was altered, or signed by an unknown key", async () => {
  const match = await (await player("Red")).createMatch({ loadout: DUELIST, opponent: { bot: "novice" } });
  await match.resign();
  const page = await visit(null);
  const forged = { ...(await match.transcript()), result: { winner: "a", reason: "points" } };
  await page.route("**/transcript", (route) => route.fulfill({ json: forged }));
  await page.goto(`/matches/${match.id}/replay`);
  await waitForText(page, /fails verification.*The replay disagrees/);

  await page.unrouteAll();
  await page.route("**/signing-keys", (route) => route.fulfill({ json: { items: [], next: null } }));
  await button(page, "Try again").click();
  await waitForText(page, "signed by a key that is not this server's");
});
