import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { INPUTS } from "../../src/rules/games/arena/objections.ts";
import { arena, isResult } from "../../src/rules/index.ts";
import { accept, beginFight, FIGHTER } from "./game-setup.ts";
import { button, heading, setUpBrowser, waitForText } from "./setup.ts";

const { visit, customRuleset } = setUpBrowser();

test("a control looks ready exactly when the rules accept it", async () => {
  vi.stubGlobal("matchMedia", () => ({}));
  const { isReady, KEYS } = await import("../../web/src/games/arena/skills.ts");
  const controls = Object.keys(KEYS).filter((control) => control !== "toward");
  const full = arena.rulesets[0].rules;
  const rules = {
    ...full,
    ground: { ...full.ground, startGap: 200 },
    finisher: { ...full.finisher, healthPercent: 100 },
  };
  const input = fc.constantFrom(...INPUTS.filter((each) => !/^walk\/.{1,2}$/.test(each)), "release", "release");
  const beats = fc.array(fc.record({ wait: fc.nat(15), a: input, b: input }), { minLength: 150, maxLength: 150 });
  const seenReady = new Set();
  const agrees = fc.property(beats, (script) => {
    let state = arena.play(arena.start(rules, { a: FIGHTER, b: FIGHTER }), {});
    for (const beat of script) {
      state = arena.live.advance(state, state.tick + beat.wait);
      if (isResult(arena.next(state))) return;
      const { a, b } = arena.view(state, "a", false).fighters;
      const ready = controls.filter((control) => isReady(rules, control, a, b));
      expect(ready).toEqual(controls.filter((control) => !arena.objection(state, "a", control)));
      for (const control of ready) seenReady.add(control);
      for (const seat of ["a", "b"]) {
        if (!arena.objection(state, seat, beat[seat])) state = arena.play(state, { [seat]: beat[seat] });
      }
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 60 });
  expect(seenReady).toEqual(new Set(controls));
});

test("an unaimed shot is no hit, Finisher waits for its range, and states end with the match", async () => {
  const changes = {
    ground: { startGap: 200 },
    control: { knockdownTicks: 600 },
    finisher: { healthPercent: 100, range: 150 },
    // So slow to aim, and so weak, that any quick release does no damage.
    skills: { ranged: { chargeTicks: 600, damagePercent: 1 }, smash: { chargeTicks: 1 } },
  };
  const { host, ruleset } = await customRuleset({ base: "arena-full", changes }, { name: "Red" });
  const duel = await accept(visit, host, { ruleset, loadout: FIGHTER });
  const { match, page } = duel;
  await beginFight(duel);
  const recovered = () => page.locator('button[data-skill="smash"]:not(.unready)').waitFor();

  await page.keyboard.press("i");
  await waitForText(page, "Your Ranged was not aimed, and did no damage.");
  await recovered();
  await page.keyboard.press("k");
  await waitForText(page, "Your Smash hit");
  await recovered();
  const finisher = button(page, "Finisher");
  expect(await finisher.getAttribute("class")).toBe("unready");
  await page.keyboard.down("e");
  await expect.poll(() => finisher.getAttribute("class")).toBe("primary");

  expect(await page.locator(".states .tag").allTextContents()).toEqual(["Knocked Down"]);
  await match.resign();
  await heading(page, "Victory").waitFor();
  expect(await page.locator(".states .tag, .stars, .flash").count()).toBe(0);
});
