import { expect, test } from "vitest";
import { accept, beginBattle, beginFight, FIGHTER, playTurn, SQUAD } from "./game-setup.ts";
import { button, heading, link, setUpBrowser, waitForText } from "./setup.ts";

const { visit, player, customRuleset } = setUpBrowser();
const RED = { name: "Red" };
const turnsOn = (page) => page.locator(".log-card", { hasText: "The turns" }).locator("details").count();
const details = (page) => page.locator(".unit-details").textContent();

test("tactics keeps every turn through a reload, offers a stunned unit one action, and replays true AP", async () => {
  const { host, ruleset } = await customRuleset({ base: "tactics-normal", changes: { stun: { range: 6 } } }, RED);
  const duel = await accept(visit, host, { ruleset, loadout: SQUAD });
  const { match, page } = duel;
  await beginBattle(duel, ["move/a2/-1,-1", "move/a2/5,-7"]);
  for (const [turn, moves] of [
    [2, []],
    [3, ["stun/a2/b2"]],
  ]) {
    await button(page, "End turn").click();
    await playTurn(match, moves);
    await heading(page, `Your turn, ${turn} of 20`).waitFor();
  }
  await page.reload();
  const stunned = page.getByRole("radio", { name: "B2 , stunned, one action left" });
  await stunned.check();
  expect(await page.locator(".choice", { has: stunned }).locator(".pips i").count()).toBe(1);
  await expect.poll(() => details(page)).toMatch(/−2 stunned.* AP, but only one action/);
  expect(await turnsOn(page)).toBe(5);

  const spectator = await visit(`/matches/${match.id}`);
  await waitForText(spectator, "This device missed 5 actions");
  await match.resign();
  await expect.poll(() => turnsOn(spectator)).toBe(5);
  expect(await details(spectator)).not.toContain("Next turn");

  await link(spectator, "Replay").click();
  await waitForText(spectator, "Verified in this browser");
  await spectator.getByRole("slider").fill("3");
  await expect.poll(() => details(spectator)).toMatch(/sanity4 base = 4 AP, 2 left$/);
  await spectator.getByRole("slider").press("End");
  await expect.poll(() => turnsOn(spectator)).toBe(5);
});

test("the arena keeps every blow through a reload, and a damaged stored log does no harm", async () => {
  const changes = { skills: { attack: { stamina: 0, recoveryTicks: 1 } } };
  const { host, ruleset } = await customRuleset({ base: "arena-core", changes }, RED);
  const duel = await accept(visit, host, { ruleset, loadout: FIGHTER });
  const { match, page } = duel;
  await beginFight(duel);
  const blows = () => page.locator(".blows li").count();
  for (let count = 1; count <= 9; count++) {
    await expect.poll(async () => (await match.refresh()).step.legal).toContain("attack");
    await match.play("attack");
    await expect.poll(blows).toBe(count);
  }
  await page.reload();
  await waitForText(page, "1 earlier blow");
  expect(await blows()).toBe(9);

  await page.evaluate(() => localStorage.setItem("tiltyard-page:logs", '[["x",[null]]]'));
  await page.reload();
  await waitForText(page, "This device missed 5 blows");
  await match.resign();
  await expect.poll(blows).toBe(9);
});

test("Why? adds up with guard penetration, and the replay says who held", async () => {
  const terms = { ruleset: "expanded", loadout: { archetype: "duelist" } };
  const { match, page } = await accept(visit, await player("Red"), terms);
  await page.getByRole("radio", { name: "Slow" }).check();
  await button(page, /^Bris de Garde/).click();
  match.play("fast/coup-fort").catch(() => undefined);
  await button(page, /^Hold/).click();
  await page.locator(".exchange").waitFor();
  await match.resign();
  await heading(page, "Victory").waitFor();
  await page.getByText("Why?").click();
  const own = async (label) => {
    const row = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: label, exact: true }) });
    return Number.parseFloat((await row.getByRole("cell").first().textContent()).replace("−", "-"));
  };
  const { impact } = await (await player("Onlooker")).ruleset("expanded");
  const sum =
    impact.momentum * (await own("Momentum")) +
    impact.accuracy * (await own("Accuracy")) -
    impact.opponentGuard * (await own("Guard it meets"));
  expect(await own("Guard penetration")).toBe(15);
  expect(Math.abs(sum - (await own("Impact")))).toBeLessThan(0.15);

  await link(page, "Replay").click();
  await page.getByRole("slider").fill("2");
  await waitForText(page, "You held.");
});
