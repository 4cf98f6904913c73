// Each variant against a bot, with its own controls. The rulesets are the built-in ones, with longer rounds and clocks.
import { expect, test } from "vitest";
import { arena } from "../../src/rules/index.ts";
import { crampedText, FIGHTER, NO_COUNTDOWN, offScreen, pressUntil, REFUSED } from "./game-setup.ts";
import { button, checkScreen, heading, link, setUpBrowser, waitForText } from "./setup.ts";

const { visit, visitAs, player, customRuleset } = setUpBrowser();
const SIDEWAYS = { width: 844, height: 390 };
const SHORT_PHONE = { width: 390, height: 664 };
/** The bot starts out of every skill's range, and takes minutes to come near. */
const FAR_APART = { fightTicks: 6000, ground: { radius: 5000, startGap: 10_000, walkSpeed: 1 } };
/** A step with a default move does not draw on the reserve. */
const TIME_TO_CHOOSE = { stepSeconds: 600 };

const descriptionOf = (id) => arena.rulesets.find(({ rules }) => rules.id === id).description;
const row = (page) => page.locator(".variant-row");
const control = (page, id) => page.locator(`.controls button[data-skill="${id}"]`);
const choice = (page, id) => page.locator(`.skill-choice button[data-skill="${id}"]`);
const whenReady = (page, id) => page.locator(`.controls button[data-skill="${id}"]:not(.unready)`).waitFor();
const skillButtons = (page) =>
  page.locator(".skills button").evaluateAll((buttons) => buttons.map(({ dataset }) => dataset.skill).sort());
const stateOf = async (match) => (await match.refresh()).state;

async function againstBot(base, changes = FAR_APART, clocks = NO_COUNTDOWN) {
  const description = descriptionOf(base);
  const { host, ruleset } = await customRuleset({ base, changes, description }, { name: "Red" });
  const match = await host.createMatch({ ruleset, loadout: FIGHTER, opponent: { bot: "novice" }, ...clocks });
  const page = await visitAs(host, `/matches/${match.id}`, { expected: REFUSED, hasTouch: true });
  await page.locator(".briefing").getByText(description).waitFor();
  await button(page, "Ready").tap();
  return { match, page };
}

/** The variant's row, the floor and every control are on screen at once, on a short phone and sideways. */
async function checkFit(page) {
  for (const viewport of [SIDEWAYS, SHORT_PHONE]) {
    await page.setViewportSize(viewport);
    await page.evaluate(() => scrollTo(0, 0));
    expect.soft(await offScreen(page, ".variant-row, .floor, .panel button"), `at ${viewport.width}`).toEqual([]);
  }
}

test("the lobby describes and explains all ten", async () => {
  const page = await visit("/");
  await page.getByRole("radio", { name: "Arena" }).check();
  const variants = arena.rulesets.filter(({ rules }) => !["arena-core", "arena-full"].includes(rules.id));
  expect(variants).toHaveLength(10);
  const explanations = new Set();
  for (const { description } of variants) {
    await button(page, description).dispatchEvent("click");
    await page.locator(".hero").getByText(description).waitFor();
    explanations.add(
      await page
        .locator("section", { has: heading(page, "How to play") })
        .locator(".notice")
        .innerText(),
    );
  }
  expect(explanations.size).toBe(10);
  expect([...explanations].join()).not.toMatch(/undefined|NaN/);
  expect(await crampedText(page)).toEqual([]);
});

test("roulette: only the dealt skill can be started, and the replay checks the draws", async () => {
  const { match, page } = await againstBot("arena-roulette", {
    ...FAR_APART,
    roulette: { roundTicks: 600 },
  });
  await row(page).locator("p").first().getByText("Due").waitFor();
  const dealt = (await stateOf(match)).variants.roulette.dealt.a;
  await whenReady(page, dealt);
  expect(await page.locator(".skills button:not(.unready)").count()).toBe(1);
  await control(page, dealt).tap();
  await row(page).locator("p").first().getByText("Used").waitFor();
  await match.resign();
  await link(page, "Replay").click();
  await waitForText(page, "Every draw of the dice (20 in all)");
});

test("mirror: a skill that both start together curses them, and is barred", async () => {
  const { page: practice } = await againstBot("arena-mirror");
  await whenReady(practice, "smash");
  expect(await row(practice).innerText()).toMatch(/0 curses/);

  // No bot can be made to mirror, so two clients do, and the page shows one of them.
  const changes = { ...FAR_APART, clashTicks: 10, mirror: { barTicks: 600 } };
  const { host, ruleset } = await customRuleset({ base: "arena-mirror", changes }, { name: "Red" });
  const red = await host.createMatch({ ruleset, loadout: FIGHTER, ...NO_COUNTDOWN });
  const blue = await (await player("Blue")).joinMatch(red.id, FIGHTER);
  await Promise.all([red.play("ready"), blue.play("ready")]);
  const page = await visitAs(host, `/matches/${red.id}`, { expected: REFUSED });
  await whenReady(page, "attack");
  await expect
    .poll(async () => {
      const { fighters, variants } = await stateOf(red);
      const canTry = variants.mirror.curses === 0 && !fighters.a.action && !fighters.b.action;
      if (canTry) await Promise.allSettled([red.play("attack"), blue.play("attack")]);
      return variants.mirror.curses;
    })
    .toBe(1);
  await waitForText(page, "You mirrored Attack, and lost 5 to the curse.");
  await row(page).getByText("1 curse").waitFor();
  expect(await control(page, "attack").innerText()).toMatch(/\d+ s/);
});

test("combo breaker: its button waits for the losing streak, and floors the bot", async () => {
  // The player loses an exchange when their Defense breaks.
  const skills = { attack: { intoDefense: "broken" }, defense: { holdTicks: 600, chargeTicks: 1, stamina: 0 } };
  const changes = { fightTicks: 6000, health: 100_000, ground: { startGap: 150 }, skills, comboBreaker: { losses: 1 } };
  const { page } = await againstBot("arena-combo-breaker", changes);
  await row(page).getByText("Lost 0 of 1").first().waitFor();
  expect(await control(page, "combo-breaker").getAttribute("class")).toBe("unready");
  await pressUntil(page, "n", row(page).locator("p").first().getByText("Earned"));
  await whenReady(page, "combo-breaker");
  await page.keyboard.press("c");
  await waitForText(page, /You broke the combo, and knocked .Novice bot. down\./);
  await checkFit(page);
});

test("draft: bans and picks by tap and by key leave four skills", async () => {
  const { match, page } = await againstBot("arena-draft", FAR_APART, TIME_TO_CHOOSE);
  const first = page.locator(".skill-choice button").first();
  await heading(page, "Ban a skill: 1 of 2").waitFor();
  expect(await page.locator(".skill-choice button").count()).toBe(11);
  await checkFit(page);
  await choice(page, "smash").tap();
  await heading(page, "Ban a skill: 2 of 2").waitFor();
  await waitForText(page, "You banned Smash.");
  await page.reload();
  await first.tap();
  const picks = [];
  for (const count of [1, 2, 3]) {
    await heading(page, `Pick a skill: ${count} of 3`).waitFor();
    picks.push(await first.getAttribute("data-skill"));
    const key = await first.getAttribute("aria-keyshortcuts");
    // Keys are ignored for the first moment of a step.
    const pressUntilPicked = async () => {
      await page.keyboard.press(`Key${key}`);
      return (await stateOf(match)).variants.draft.picks.a;
    };
    if (count === 1) await expect.poll(pressUntilPicked).toEqual(picks);
    else await first.tap();
  }
  await whenReady(page, "attack");
  expect(await skillButtons(page)).toEqual(["attack", ...picks].sort());
});

test("prediction: a guess is shown to its owner, and a round leads to the next guess", async () => {
  const { match, page } = await againstBot("arena-prediction", {
    ...FAR_APART,
    prediction: { seconds: 60, roundTicks: 100 },
  });
  await heading(page, "Guess their first skill").waitFor();
  await checkFit(page);
  await choice(page, "windmill").tap();
  await row(page).getByText("Round 2/60").waitFor();
  expect(await row(page).locator("p").first().innerText()).toMatch(/Windmill/);
  // The fight's clock carries on from the first round, although each round's live step starts at tick 0.
  expect(await page.locator(".corners .clock").innerText()).toBe("4:55");
  await page.locator(".corners .clock").evaluate((clock) => {
    window.shown = new Set();
    new MutationObserver(() => window.shown.add(clock.textContent)).observe(clock, {
      subtree: true,
      characterData: true,
    });
  });
  await button(page, "No guess").tap();
  await expect.poll(() => page.evaluate(() => window.shown.size)).toBeGreaterThan(0);
  expect(await page.evaluate(() => [...window.shown].filter((time) => !/^4:5[0-4]$/.test(time)))).toEqual([]);
  const { reveals } = await match.refresh();
  expect(reveals.filter(({ seat }) => seat === "a").map(({ move }) => move)).toEqual(["ready", "windmill", "none"]);
});

test("quantum: three strikes are chosen, and a charge shows none of them", async () => {
  const { match, page } = await againstBot("arena-quantum", FAR_APART, TIME_TO_CHOOSE);
  for (const strike of ["lunge", "windmill", "attack"]) await choice(page, strike).tap();
  // A fourth replaces the first.
  await choice(page, "smash").tap();
  await checkScreen(page, "arena-quantum-choice");
  await button(page, "Fight with these").tap();
  await whenReady(page, "quantum");
  expect(await skillButtons(page)).toEqual(["counter", "defense", "quantum"]);
  expect((await stateOf(match)).variants.quantum.strikes.a).toEqual(["attack", "smash", "windmill"]);
  await page.keyboard.down("k");
  await page.locator('.duellist.own .tell.charged[data-skill="quantum"]').waitFor();
  await page.keyboard.up("k");
  await waitForText(page, /Your (Attack|Smash|Windmill) missed/);
});

test("permadeath: a skill that has been started is used up", async () => {
  const { page } = await againstBot("arena-permadeath");
  const left = () => row(page).getByRole("img").first().getAttribute("aria-label");
  await whenReady(page, "attack");
  expect(await left()).toContain("Attack");
  await control(page, "attack").tap();
  await control(page, "attack").getByText("Used").waitFor();
  await whenReady(page, "smash");
  expect(await control(page, "attack").getAttribute("class")).toContain("unready");
  expect(await left()).toBe("Lunge, Ranged, Smash, Windmill, Defense, Counter");
  await checkFit(page);
});

test("wager: a bet is made on the slider, and shown through its round", async () => {
  const { page } = await againstBot("arena-wager", { ...FAR_APART, wager: { seconds: 60, roundTicks: 600 } });
  await heading(page, "Bet on round 1").waitFor();
  await checkFit(page);
  await page.getByRole("slider").fill("100");
  await button(page, "Bet all 100").waitFor();
  await page.getByRole("slider").fill("40");
  await button(page, "Bet 40").tap();
  await row(page).locator("p").first().getByText("Bet 40, dealt 0").waitFor();
});

test.each([
  ["arena-boss", "devastate", ["b", "c", "d"]],
  ["arena-teams", "smash", ["b", "d"]],
])("%s: against three bots, Target goes through the enemies", async (base, skill, enemies) => {
  const { match, page } = await againstBot(base);
  await whenReady(page, skill);
  expect(await page.locator(".duellist").count()).toBe(4);
  expect(await page.locator(".team-ring.enemy").count()).toBe(enemies.length);
  const own = async () => (await stateOf(match)).fighters.a;
  const nearest = (await own()).target;
  const next = enemies[(enemies.indexOf(nearest) + 1) % enemies.length];
  await button(page, "Target").tap();
  await page.locator(`.target.chosen[data-seat="${next}"]:not([data-pending])`).waitFor({ state: "attached" });
  expect(await own()).toMatchObject({ target: next, targetChosen: true });
  await checkFit(page);
  if (base === "arena-boss") await checkScreen(page, base);
});
