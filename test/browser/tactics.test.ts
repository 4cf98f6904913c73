import { expect, test } from "vitest";
import { announced, button, checkScreen, heading, link, matchIdOf, setUpBrowser, waitForText } from "./setup.ts";

const { visit, player } = setUpBrowser();
const SQUAD = { units: Array(3).fill({ armor: "medium", speed: 12 }) };

const radio = (page, name) => page.getByRole("radio", { name });
const piece = (page, tag) => page.locator(".piece:not(.ghost)", { hasText: tag }).locator(".rim");
const focused = (page) => page.evaluate(() => document.activeElement.textContent);
const unitOf = async (match, id) => (await match.refresh()).state.units.find((unit) => unit.id === id);

/** Touches the screen where seat a sees a hex, or seat b its mirror image. */
async function touch(page, q, r) {
  const [x, y] = await page.locator(".hexes").evaluate(
    (svg, point) => {
      const { x, y } = new DOMPoint(...point).matrixTransform(svg.getScreenCTM());
      return [x, y];
    },
    [17.32 * (q + r / 2), 15 * r],
  );
  await page.touchscreen.tap(x, y);
}

/** Performs an action, and waits until the page shows the view that follows it. */
async function waitForAction(page, act) {
  const logText = () => page.locator(".log-card").last().textContent();
  const before = await logText();
  await act();
  await expect.poll(logText).not.toBe(before);
}

test("a turn is played by touch, the bot answers, and the match is resigned and replayed", async () => {
  const page = await visit("/", { hasTouch: true });
  await radio(page, "Tactics").tap();
  await checkScreen(page, "tactics-lobby");
  await button(page, "Fight now").tap();
  await heading(page, "Choose a formation").waitFor();
  const inLine = await piece(page, "A2").boundingBox();
  await radio(page, "Wedge").tap();
  await expect.poll(async () => (await piece(page, "A2").boundingBox()).x).toBeGreaterThan(inLine.x);
  await checkScreen(page, "tactics-deploy");
  await button(page, "Deploy").tap();
  await heading(page, "Your turn, 1 of 20").waitFor();
  const match = await (await player("Onlooker")).match(matchIdOf(page));

  await touch(page, -2, 6);
  await waitForText(page, "4 base +1 psi gear = 5 AP, 5 left");
  await touch(page, -1, 3);
  await button(page, "Move A2 here").waitFor();
  expect((await unitOf(match, "a2")).at).toEqual({ q: -2, r: 6 });
  await touch(page, -1, 3);
  await waitForText(page, "5 AP, 4 left");
  expect((await unitOf(match, "a2")).at).toEqual({ q: -1, r: 3 });

  // The bot's formation varies, so walk towards it by the list of hexes, which is sorted nearest first.
  const shoot = button(page, /^Shoot/);
  const advance = async () => {
    const nearest = await page.locator("option", { hasText: /^Hex/ }).first().getAttribute("value");
    await page.getByLabel("Target or hex").selectOption(nearest);
    await waitForAction(page, () => button(page, /^Move A. here/).tap());
  };
  while (!(await shoot.isVisible())) await advance();
  const [, target, damage] = /Shoot (B\d) −(\d+) health/.exec(await shoot.textContent());
  const { left } = (await unitOf(match, "a2")).ap;
  await waitForAction(page, () => shoot.tap());
  expect((await unitOf(match, target.toLowerCase())).health).toBe(100 - damage);
  await radio(page, `A2 , ${left - 1} of 5 AP`).waitFor();

  await button(page, "End turn").tap();
  await heading(page, "Your turn, 2 of 20").waitFor();
  const answer = (await match.refresh()).state.actions.filter(({ seat }) => seat === "b");
  expect(await page.locator(".traces polyline").count()).toBe(answer.length);
  await expect.poll(() => announced(page)).toMatch(/B\d .*Turn 2: you to act/);
  await checkScreen(page, "tactics-fight");

  await button(page, "Resign").tap();
  await button(page, "Yes, resign").tap();
  await heading(page, "Defeat").waitFor();
  await link(page, "Replay").tap();
  await waitForText(page, "Verified in this browser");
  await button(page, "Next").tap();
  await button(page, "Next").tap();
  await waitForText(page, /A2 moved \d hexes/);
  await page.getByRole("slider").press("End");
  await waitForText(page, "won by resignation");
  await checkScreen(page, "tactics-replay");
});

test("seat b sees its own side nearest, plays by keyboard alone, and is watched", async () => {
  const match = await (await player("Red")).createMatch({
    ruleset: "tactics-normal",
    loadout: SQUAD,
    stepSeconds: 600,
  });
  const page = await visit(`/matches/${match.id}`);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await button(page, "Accept the challenge").press("Enter");
  await expect.poll(() => focused(page)).toBe("Choose a formation");
  await press("Tab", "Tab", "Enter");
  for (const move of ["line", "move/a2/-1,-1", "move/a2/5,-7"]) await match.play(move);
  await waitForText(page, /A2 moved \d hexes/);
  await match.play("shoot/a2/b2");
  const ended = match.play("end");
  // This waits for the browser's turn. If the test fails before then, its rejection must not go unhandled.
  ended.catch(() => {});
  await expect.poll(() => focused(page)).toBe("Your turn, 1 of 20");
  const [own, theirs] = [await piece(page, "B1").boundingBox(), await piece(page, "A1").boundingBox()];
  expect(own.y).toBeGreaterThan(theirs.y);

  await press("Shift+Tab", "ArrowUp", "ArrowLeft");
  await expect.poll(() => announced(page)).toMatch(/^9,-7: 4 from A2, out of sight/);
  await button(page, "Move B1 here").waitFor();
  await checkScreen(page, "tactics-preview");
  await press("Enter");
  await waitForText(page, "B1 moved 2 hexes");
  expect((await unitOf(match, "b1")).at).toEqual({ q: 9, r: -7 });

  await press("Tab", "ArrowRight");
  await waitForText(page, "Orders for B2");
  await press("Tab", "Enter");
  await waitForText(page, "B2 shot A2");
  expect(await focused(page)).toMatch(/^Shoot A2/);
  await press("Tab", "Enter");
  await waitForText(page, "B2 suppressed A2");
  expect(await page.evaluate(() => document.activeElement.closest(".orders") !== null)).toBe(true);

  const spectator = await visit(`/matches/${match.id}`);
  await heading(spectator, "Watching live").waitFor();
  await piece(spectator, "A2").click({ force: true });
  await waitForText(spectator, /suppressed.*Next turn: 4 base = 4 AP/);
  await checkScreen(spectator, "tactics-watching");
  await button(page, "End turn").press("Enter");
  expect((await ended).state.turn).toBe(2);
});

test("on a short phone the board zooms, the controls stay in view, and the bot's turn is animated", async () => {
  const page = await visit("/", {
    hasTouch: true,
    reducedMotion: "no-preference",
    viewport: { width: 390, height: 664 },
  });
  await radio(page, "Tactics").tap();
  await button(page, "Fight now").tap();
  await button(page, "Deploy").tap();
  await heading(page, "Your turn, 1 of 20").waitFor();
  const inView = (selector) =>
    page.locator(selector).evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= -1 && bottom <= innerHeight + 1;
    });
  const fits = async () => [await inView(".viewport"), await inView(".panel")];
  await expect.poll(fits).toEqual([true, true]);
  const width = async () => (await page.locator(".ground").boundingBox()).width;
  const whole = await width();
  await button(page, "Zoom in").tap();
  await expect.poll(width).toBeGreaterThan(1.9 * whole);

  await page.locator(".caption").evaluate((caption) => {
    window.captions = [];
    const note = () => window.captions.push(caption.textContent);
    new MutationObserver(note).observe(caption, { subtree: true, characterData: true, childList: true });
  });
  await button(page, "End turn").tap();
  await heading(page, "Your turn, 2 of 20").waitFor();
  await expect.poll(fits).toEqual([true, true]);
  const captions = await page.evaluate(() => window.captions);
  expect([captions[0], captions.at(-1)]).toEqual([expect.stringMatching(/^B\d /), expect.stringMatching(/actions?, /)]);
});

test("the armoury offers only what the budget allows, and its squad is the one that fights", async () => {
  const page = await visit("/armoury");
  await radio(page, "Tactics").check();
  await waitForText(page, "12 of 12 points spent");
  const [first, second] = [1, 2].map((number) => page.getByRole("group", { name: `Unit ${number}` }));
  expect(await first.getByLabel("Leader").isDisabled()).toBe(true);
  await second.getByLabel("Psi gear").uncheck();
  await waitForText(page, "6 of 12 points spent");
  expect(await first.getByLabel("Leader").isDisabled()).toBe(true);
  await second.getByLabel("Light armor").check();
  await first.getByLabel("Leader").check();
  await waitForText(page, "12 of 12 points spent");
  await checkScreen(page, "tactics-armoury");
  await button(page, "Save and play").click();
  await button(page, "Fight now").click();
  await button(page, "Deploy").click();
  await radio(page, "A2").check();
  await waitForText(page, "4 base +1 leader = 5 AP");
});
