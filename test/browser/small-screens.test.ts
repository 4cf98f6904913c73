import { expect, test } from "vitest";
import { accept, beginBattle, crampedText, FIGHTER, offScreen, SQUAD } from "./game-setup.ts";
import { button, heading, setUpBrowser, waitForText } from "./setup.ts";

const { visit, player } = setUpBrowser();
const SIDEWAYS = { width: 844, height: 390 };
const NARROW = { width: 320, height: 568 };
const PHONE = { hasTouch: true, viewport: SIDEWAYS };

/** Sideways, all of `selector` is on screen at once. At either size, no labels run together. */
async function checkSizes(page, selector) {
  await page.setViewportSize(NARROW);
  expect.soft(await crampedText(page), `${selector}, narrow`).toEqual([]);
  await page.setViewportSize(SIDEWAYS);
  await page.evaluate(() => scrollTo(0, 0));
  expect.soft(await offScreen(page, selector), `${selector}, sideways`).toEqual([]);
  expect.soft(await crampedText(page), `${selector}, sideways`).toEqual([]);
}

test("the arena's floor and controls fit, and a fight waits for its countdown", async () => {
  const { match, page } = await accept(visit, await player("Red"), { game: "arena", loadout: FIGHTER }, PHONE);
  await button(page, "Ready").waitFor();
  await page.getByText("How to play").click();
  await waitForText(page, /Resist ends it for 4 stamina/);
  await waitForText(page, /escalation: .* up to 100% more/);
  await checkSizes(page, ".floor, .briefing button");

  await page.locator(".arena").evaluate((arena) => {
    window.callouts = new Set();
    const note = () => window.callouts.add(arena.querySelector(".callout")?.textContent);
    new MutationObserver(note).observe(arena, { subtree: true, characterData: true, childList: true });
  });
  // The page is ready first, so it cannot know when to count until the opponent is.
  await button(page, "Ready").tap();
  await waitForText(page, "Waiting for");
  const begun = match.play("ready");
  await button(page, /^Smash/).waitFor();
  await page.keyboard.down("d");
  await begun;
  await expect.poll(async () => (await match.refresh()).state.fighters.b.walk).toBe("w");
  const callouts = await page.evaluate(() => [...window.callouts]);
  expect(callouts.filter((text) => text?.startsWith("Fight in"))).toEqual(["Fight in 3", "Fight in 2", "Fight in 1"]);
  await checkSizes(page, ".floor, .corners, .pad, .controls button");

  await match.resign();
  const { timeline } = await match.transcript();
  const lastAt = (kind) => Date.parse(timeline.findLast(({ type }) => type === kind).at);
  expect(lastAt("move") - lastAt("commitment")).toBeGreaterThanOrEqual(2900);
  await heading(page, "Victory").waitFor();
  await checkSizes(page, ".result button, .result a");
});

test("a fight still starts if the page has forgotten its Ready", async () => {
  const { match, page } = await accept(visit, await player("Red"), { game: "arena", loadout: FIGHTER });
  await button(page, "Ready").click();
  await expect.poll(async () => (await match.refresh()).step.commitments.b).toBeDefined();
  await page.evaluate((id) => {
    for (const key of Object.keys(localStorage)) if (key.includes(id)) localStorage.removeItem(key);
  }, match.id);
  await page.reload();
  expect((await match.play("ready")).step.name).toBe("fight");
});

test("tactics shows its board and its orders together", async () => {
  const duel = await accept(visit, await player("Red"), { game: "tactics", loadout: SQUAD }, PHONE);
  const { page } = duel;
  await button(page, "Deploy").waitFor();
  await page.getByText("How to play").click();
  await waitForText(page, /psi gear drains 3 sanity.*rally itself/);
  await checkSizes(page, ".viewport, .panel button, .panel .choice");
  await beginBattle(duel, ["move/a2/-1,-1", "move/a2/5,-7", "shoot/a2/b2"]);
  await page.getByRole("radio", { name: "B2" }).check();
  await button(page, /^Rally/).waitFor();
  await checkSizes(page, ".viewport, .unit-details, .panel button, .panel .choice, .panel select");
  expect((await page.locator(".viewport").boundingBox()).height).toBeGreaterThan(350);
});

test("the joust shows its riders and every attack together", async () => {
  const terms = { ruleset: "expanded", loadout: { archetype: "duelist" } };
  const { match, page } = await accept(visit, await player("Red"), terms, PHONE);
  await heading(page, "Pass 1 of 5").waitFor();
  await page.getByText("How to play").click();
  await waitForText(page, "ends in exhaustion");
  await checkSizes(page, ".banners, .scene, .speeds .choice, .attack");
  await page.getByRole("radio", { name: "Slow" }).check();
  await button(page, /^Port de Lance/).tap();
  match.play("fast/coup-fort").catch(() => undefined);
  await heading(page, "Hold, or shift?").waitFor();
  await checkSizes(page, ".banners, .scene, .attack");
});

test("no labels run together in a narrow armoury", async () => {
  const page = await visit("/armoury", { viewport: NARROW });
  await page.getByLabel("Every slot").selectOption("giga");
  for (const game of ["Joust", "Arena", "Tactics"]) {
    await page.getByRole("radio", { name: game }).check();
    await page.locator(".loading").waitFor({ state: "detached" });
    await page.evaluate(() => scrollTo(0, 0));
    expect.soft(await crampedText(page), game).toEqual([]);
  }
});
