// Ladders for every game, seasons, voided matches and no-shows, as a player meets them.
import { describe, expect, test } from "vitest";
import { FIGHTER } from "./game-setup.ts";
import { button, checkScreen, heading, link, matchIdOf, setUpBrowser, waitForText } from "./setup.ts";

const DUELIST = { archetype: "duelist" };
const tabs = (page, name) => page.getByRole("navigation", { name, exact: true }).getByRole("link");
const queueChoice = (page) => page.getByRole("combobox", { name: "Ladder" });
const ranked = (page) => page.locator(".ranking tbody th").allTextContents();

async function pair(ladder, ...players) {
  return Promise.all(players.map((each) => each.ladder.findMatch({ ladder, loadout: DUELIST })));
}

describe("ladders", () => {
  const { visit, visitAs, player, asOperator, customRuleset } = setUpBrowser({
    env: { TILTYARD_RATED_PER_PAIR_PER_DAY: "20" },
  });

  /** Resolves with the match's id, once the standings count it. */
  async function beat(ladder, winner, loser, bracket = ladder) {
    const played = async () => (await winner.ladder.page(bracket)).items.reduce((sum, each) => sum + each.played, 0);
    const before = await played();
    const [, match] = await pair(ladder, winner, loser);
    await match.resign();
    await expect.poll(played, { timeout: 15_000 }).toBe(before + 2);
    return match.id;
  }

  test("bots, challenges and the queue start on the fairest ruleset, and a choice of another is kept", async () => {
    const own = await player("Own");
    const page = await visitAs(own);
    const ruleset = async () => (await own.match(matchIdOf(page))).view.ruleset;
    await waitForText(page, "Joust, Tourney rules");
    expect(await queueChoice(page).locator("option").allTextContents()).toEqual([
      "Joust, no gear",
      "Joust Geared, with gear",
      "Normalized, no gear",
      "Geared, with gear",
    ]);
    await checkScreen(page, "lobby-ladders");
    for (const [start, shown] of [
      ["Joust now", "Pass 1 of 5"],
      ["Challenge a friend", "Your challenge is ready"],
    ]) {
      await button(page, start).click();
      await heading(page, shown).waitFor();
      expect(await ruleset()).toBe("tourney");
      await page.goto("/");
    }
    await page.getByLabel("Ruleset").selectOption("classic");
    await queueChoice(page).selectOption("geared");
    await page.reload();
    await waitForText(page, "You meet players with similar gear");
    expect(await page.getByLabel("Ruleset").inputValue()).toBe("classic");
  });

  test("the geared ladder shows a rider's strength, and the head start only once the gear is uncovered", async () => {
    const page = await visitAs(await player("Light"), "/armoury");
    await page.getByLabel("Every slot").selectOption("rare");
    await waitForText(page, "bracket, on a ladder with head starts");
    await checkScreen(page, "armoury-strength");
    await button(page, "Save and play").click();
    await page.waitForFunction(() => Object.values(localStorage).some((each) => each.includes("gauntlets")));
    await page.goto("/ladders/joust-geared");
    await waitForText(page, "The weaker rider gets a head start");
    const asked = page.waitForRequest(
      (request) => request.url().includes("/v1/tickets") && request.method() === "POST",
    );
    await button(page, "Find an opponent").click();
    const { loadout } = (await asked).postDataJSON();
    const gear = { ...loadout.gear, shield: { ...loadout.gear.shield, rarity: "epic" } };
    const rival = await player("Heavy");
    const match = await rival.ladder.findMatch({ ladder: "joust-geared", loadout: { ...loadout, gear } });
    await waitForText(page, "It joins the score once the gear is uncovered");
    expect(await page.locator(".score").allTextContents()).toEqual(["0", "0"]);
    expect(await page.locator(".banners").textContent()).not.toContain("Head start");
    await match.resign();
    await waitForText(page, /You had weaker gear, and a head start of \d+ points?\./);
    const [own] = await page.locator(".score").allTextContents();
    expect(await page.locator(".banner").first().textContent()).toContain(`Head start ${own}`);
    await page.reload();
    await waitForText(page, "You had weaker gear");
    await checkScreen(page, "head-start");
  });

  test("each game has a ladder and a queue, and the first addresses still work", async () => {
    const page = await visit("/ladders/normalized");
    await heading(page, "Normalized").waitFor();
    await page.goto("/ladders/rare");
    await heading(page, "Geared").waitFor();
    expect(await tabs(page, "Brackets").and(page.locator("[aria-current]")).textContent()).toBe("Rare");
    await page.goto("/ladders/nonsense");
    await waitForText(page, "There is no such ladder");
    await page.goto("/ladders/joust/seasons/9");
    await waitForText(page, "This ladder has had no such season");

    expect(await tabs(page, "Games").allTextContents()).toEqual(["Joust", "Arena", "Tactics"]);
    await link(page, "Arena").click();
    await waitForText(page, "Rated matches of Arena");
    await button(page, "Find an opponent").click();
    await button(page, "Stop looking").waitFor();
    await link(page, "Tactics").click();
    await waitForText(page, "Looking for an opponent on Arena");
    const match = await (await player("Red")).ladder.findMatch({ ladder: "arena", loadout: FIGHTER });
    await button(page, "Ready").waitFor();
    expect(matchIdOf(page)).toBe(match.id);
    await match.resign();
    await waitForText(page, "Your rating went from 1500 to 1662");
    await link(page, "The ladder").click();
    await waitForText(page, "Rated matches of Arena");
  });

  test("a past season keeps its dates and standings, and a profile shows each rating's season", async () => {
    const name = "<b>Winter</b> cup";
    const [own, rival] = [await player("Own"), await player("Red")];
    await asOperator("POST", "/v1/ladders", { id: "winter", name, ruleset: "scaled", gear: "geared" });
    const old = await beat("winter", own, rival, "winter-common");
    await beat("joust", rival, own);
    await asOperator("POST", "/v1/ladders/winter/seasons", { ruleset: "expanded" });
    const startsAt = `${new Date().getUTCFullYear() + 1}-06-01T12:00:00Z`;
    await asOperator("POST", "/v1/ladders/winter/seasons", { startsAt });
    await beat("winter", rival, await player("Blue"), "winter-common");

    const page = await visitAs(own, "/ladders/winter", { locale: "en-GB", timezoneId: "Asia/Tokyo" });
    await heading(page, name).waitFor();
    await waitForText(page, /Season 2 ends 1 Jun \d+, 21:00/);
    await expect.poll(() => ranked(page)).toEqual(["Red", "Blue"]);
    await checkScreen(page, "ladder-season");
    await link(page, "Season 1").click();
    await heading(page, "Season 1: final standings").waitFor();
    await waitForText(page, /^Began .* Ended .* Joust, Scaled rules/);
    await waitForText(page, "You finished at rank 1 of 2");
    await expect.poll(() => ranked(page)).toEqual(["Own", "Red"]);
    await checkScreen(page, "ladder-past-season");
    await link(page, /^Rare$/).click();
    await waitForText(page, "Nobody played in this bracket");

    await link(page, "Your profile").click();
    await page.getByRole("img", { name: /Rating from 1500 to 1662/ }).waitFor();
    expect(await page.locator("li:has(.headline) .outcome").allTextContents()).toEqual([
      "JoustJoust · Season 1",
      `${name}, CommonJoust · Season 1, ended`,
    ]);
    await checkScreen(page, "profile-seasons");
    await link(page, name).click();
    await heading(page, "Season 1: final standings").waitFor();
    await page.goto(`/matches/${old}`);
    await waitForText(page, "Your rating went from 1500 to 1662");
  });

  test("closing a ladder ends a search on it, and leaves it to be read", async () => {
    const { ruleset } = await customRuleset({ base: "balanced", changes: { passes: 3 } }, { name: "Studio" });
    await asOperator("POST", "/v1/ladders", { id: "short", name: "Short", ruleset, stepSeconds: 86_400 });
    await beat("short", await player("First"), await player("Second"));
    const [page, stale] = [await visit(), await visit("/ladders/short", { expected: /status of 409/ })];
    await button(stale, "Find an opponent").waitFor();
    await queueChoice(page).selectOption("short");
    await waitForText(page, "Joust, Balanced rules with changes. 1 day for each choice");
    await button(page, "Find an opponent").click();
    await button(page, "Stop looking").waitFor();

    await asOperator("PATCH", "/v1/ladders/short", { closed: true });
    await button(stale, "Find an opponent").click();
    await waitForText(stale, "That ladder is closed");
    expect(await button(stale, "Find an opponent").count()).toBe(0);
    expect(await ranked(stale)).toEqual(["First", "Second"]);
    await checkScreen(stale, "ladder-closed");
    await page.getByText("That ladder has closed, so the search stopped").waitFor({ timeout: 40_000 });
    expect(await queueChoice(page).inputValue()).toBe("joust");
    expect(await queueChoice(page).textContent()).not.toContain("Short");
  });

  test("a voided match is marked on its result and in history, and leaves the chart", async () => {
    const [own, rival] = [await player("Own"), await player("Cheat")];
    await beat("normalized", own, rival);
    const id = await beat("normalized", rival, own);
    const page = await visitAs(own, `/matches/${id}`);
    await waitForText(page, "Your rating went from 1662");
    await asOperator("POST", `/v1/matches/${id}/void`);
    await waitForText(page, "have voided it");
    await page.reload();
    await waitForText(page, "have voided it");
    await expect.poll(async () => (await own.player(own.id)).ratings.normalized.played, { timeout: 15_000 }).toBe(1);
    await link(page, "Your profile").click();
    await page.getByRole("img", { name: "Rating from 1500 to 1662 over 1 match" }).waitFor();
    await waitForText(page, "Voided");
    expect(await page.locator(".list .outcome").allTextContents()).toEqual([
      expect.stringMatching(/^Lost .*Voided/),
      expect.stringMatching(/^Won .*Rated/),
    ]);
    await checkScreen(page, "profile-voided");
  });
});

describe("with quotas on", () => {
  const { visitAs, player, asOperator } = setUpBrowser({ rateLimits: true });

  test("a no-show's wait ends at a time on the player's own clock", async () => {
    await asOperator("POST", "/v1/ladders", { id: "blitz", ruleset: "balanced", stepSeconds: 1, reserveSeconds: 0 });
    const [own, rival] = [await player("Away"), await player("Red")];
    await pair("blitz", own, rival);
    await expect.poll(async () => (await own.me()).matches, { timeout: 15_000 }).toEqual([]);
    const refusal = await own.ladder.queue({ ladder: "joust", loadout: DUELIST }).catch((error) => error);
    const end = Math.ceil(Date.parse(/until (\S+Z)/.exec(refusal.message)[1]) / 60_000) * 60_000;
    const inIndia = new Date(end + 5.5 * 3_600_000).toISOString().slice(11, 16);

    const page = await visitAs(own, "/", { locale: "en-GB", timezoneId: "Asia/Kolkata", expected: /status of 429/ });
    await button(page, "Find an opponent").click();
    expect(await page.getByRole("alert").textContent()).toMatch(
      new RegExp(`^You did not turn up for a ladder match.* from \\d+ \\w+ \\d{4}, ${inIndia}\\.`),
    );
    await checkScreen(page, "no-show");
  });
});
