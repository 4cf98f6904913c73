// These tests do not depend on timing: opponents stand idle until told, and each wait is for a lasting state.
import { expect, test } from "vitest";
import { announced, button, checkScreen, heading, link, matchIdOf, setUpBrowser, waitForText } from "./setup.ts";

const { visit, player, customRuleset } = setUpBrowser();
const EVEN = { strength: 20, dexterity: 20, focus: 20 };
/** Until its socket is open the page sends by HTTP, where Chromium logs a refusal. */
const REFUSED = /status of 4\d\d/;
const SHORT_PHONE = { width: 390, height: 664 };

const label = (page, text) => page.locator(".floor .label", { hasText: text });
const healths = (page) => page.locator(".corner strong").allTextContents();
const fighters = async (match) => (await match.refresh()).state.fighters;
const gap = async (match) => {
  const { a, b } = await fighters(match);
  return Math.hypot(a.position.x - b.position.x, a.position.y - b.position.y);
};

/** The page takes seat b, against a seat that the test plays. Guards and the fight last as long as they may. */
async function duel(changes, options) {
  const slow = { fightTicks: 6000, skills: { defense: { holdTicks: 600 } }, ...changes };
  const red = { name: "Red", cosmetics: { tabard: { field: "gules", charge: "lion" } } };
  const { host, ruleset } = await customRuleset({ base: "arena-full", changes: slow }, red);
  const match = await host.createMatch({ ruleset, loadout: EVEN, stepSeconds: 600 });
  const page = await visit(`/matches/${match.id}`, { expected: REFUSED, reducedMotion: "no-preference", ...options });
  await waitForText(page, "In real time");
  await button(page, "Accept the challenge").click();
  await button(page, "Ready").click();
  await match.play("ready");
  await button(page, /^Smash/).waitFor();
  return { match, page };
}

test("the armoury keeps to 60 points, and its fighter meets a bot from the lobby", async () => {
  const page = await visit("/armoury", { expected: REFUSED });
  await page.getByRole("radio", { name: "Arena" }).check();
  await page.getByLabel("Strength").press("End");
  await waitForText(page, "A plain blow deals 6,");
  await page.getByLabel("Focus").press("Home");
  await checkScreen(page, "arena-armoury");
  await button(page, "Save and play").click();
  await waitForText(page, "Strength 40, dexterity 20, focus 0");
  await page.getByLabel("Ruleset").selectOption("arena-core");
  await checkScreen(page, "arena-lobby");
  await button(page, "Duel now").click();
  await heading(page, "Before you fight").waitFor();
  expect(await page.locator(".briefing li").count()).toBe(7);
  await checkScreen(page, "arena-ready");
  await button(page, "Ready").click();
  await waitForText(page, /Novice bot.* dealing/);
  const match = await (await player("Onlooker")).match(matchIdOf(page));
  expect((await fighters(match)).a.health).toBeLessThan(15_000);
});

test("by keyboard, a Smash breaks a Defense, a reload resumes, and the knockout is replayed", async () => {
  const { match, page } = await duel({ health: 1200 });
  const { keyboard } = page;
  // Seat b sees the floor turned round, so its right is the west.
  await keyboard.down("d");
  await expect.poll(() => gap(match)).toBeLessThan(130);
  expect((await fighters(match)).b.walk).toBe("w");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await expect.poll(async () => (await fighters(match)).b.walk).toBe(null);
  await keyboard.up("d");

  await keyboard.down("k");
  await keyboard.down("k"); // As the key repeats.
  await label(page, "Smash!").waitFor();
  await match.play("defense");
  await label(page, "Defense up").waitFor();
  await keyboard.up("k");
  await waitForText(page, "Your Smash broke Defense, dealing 7.5.");
  await expect.poll(() => healths(page)).toEqual(["12 health", "4.5 health"]);

  // Whether or not the recovery is over yet, a key that stays down begins its charge.
  await keyboard.down("l");
  await label(page, "Windmill!").waitFor();
  await expect.poll(async () => (await match.refresh()).step.legal).toContain("devastate");
  await match.play("devastate");
  await label(page, "Devastate").waitFor();
  await expect.poll(() => announced(page)).toBe("Devastate is coming.");
  await checkScreen(page, "arena-fight");
  const spectator = await visit(`/matches/${match.id}`);
  await heading(spectator, "Watching live").waitFor();
  await label(spectator, "Windmill!").waitFor();
  await checkScreen(spectator, "arena-watching");
  await spectator.context().close();

  await page.reload();
  await label(page, "Windmill!").waitFor();
  expect(await healths(page)).toEqual(["12 health", "4.5 health"]);
  await keyboard.up("l");
  await keyboard.press("l");
  await heading(page, "Victory").waitFor();
  await waitForText(page, "You won by knockout.");
  const { timeline } = await match.transcript();
  const sent = timeline.filter(({ type, seat }) => type === "input" && seat === "b").map(({ move }) => move);
  expect(sent).toEqual(["walk/w", "stop", "smash", "release", "windmill", "release"]);

  await link(page, "Replay").click();
  await waitForText(page, "Verified in this browser");
  expect(await healths(page)).toEqual(["12 health", "12 health"]);
  const slider = page.getByRole("slider");
  await slider.press("End");
  await waitForText(page, "You won by knockout.");
  await checkScreen(page, "arena-replay");
  await slider.fill(String((await slider.getAttribute("max")) - 1000));
  await label(page, "Windmill!").or(label(page, "Devastate")).first().waitFor();
  expect(await healths(page)).toEqual(["12 health", "4.5 health"]);
  await button(page, "Play").click();
  await waitForText(page, "You won by knockout.");
  await expect.poll(() => healths(page)).toEqual(["12 health", "0 health"]);
});

test("on a short phone everything fits, two thumbs walk and charge at once, and a finisher ends it", async () => {
  const changes = { control: { knockdownTicks: 600 }, finisher: { healthPercent: 100, ticks: 10 } };
  const { match, page } = await duel(changes, { hasTouch: true, isMobile: true, viewport: SHORT_PHONE });
  const { y, height } = await page.locator(".controls").boundingBox();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect(y + height).toBeLessThanOrEqual(SHORT_PHONE.height);

  // Raw touches do not wait for the double-tap guard, as this does.
  await button(page, /^Smash/).tap({ trial: true });
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  const thumbOn = async (id, target, across) => {
    const box = await target.boundingBox();
    return { id, x: box.x + across * box.width, y: box.y + box.height / 2 };
  };
  const left = await thumbOn(0, page.locator(".pad"), 0.9);
  const right = await thumbOn(1, button(page, /^Smash/), 0.5);
  await touch("touchStart", left);
  await touch("touchStart", left, right);
  await label(page, "Smash!").waitFor();
  await expect.poll(() => gap(match)).toBeLessThan(130);
  await touch("touchEnd", left);
  await expect.poll(async () => (await fighters(match)).b).toMatchObject({ walk: null, action: { phase: "charged" } });
  expect(await button(page, "Finisher").count()).toBe(0);
  await touch("touchEnd");
  await waitForText(page, "Your Smash hit, dealing 7.5.");
  await expect.poll(async () => (await fighters(match)).b.action).toBe(null);
  await button(page, "Finisher").tap();
  await heading(page, "Victory").waitFor();
});
