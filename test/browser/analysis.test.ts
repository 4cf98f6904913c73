import { expect, test } from "vitest";
import { button, checkScreen, heading, link, setUpBrowser, waitForText } from "./setup.ts";

const { visitAs, player, customRuleset } = setUpBrowser();
const WORKER = "**/page/worker-*.js";
const loadout = { archetype: "duelist" };

/** A joust of three passes that seat a resigns after these steps. Returns seat b's player, and the replay's address. */
async function joustOf(steps) {
  const { host, ruleset } = await customRuleset({ base: "classic", changes: { passes: 3 } }, { name: "<b>Red</b>" });
  const guest = await player("Blue");
  const a = await host.createMatch({ ruleset, loadout, stepSeconds: 600 });
  const seats = { a, b: await guest.joinMatch(a.id, loadout) };
  for (const [i, moves] of steps.entries()) {
    for (const [seat, move] of Object.entries(moves)) {
      await seats[seat].refresh();
      // This waits for the seat's next turn, which may never come.
      seats[seat].play(move).catch(() => undefined);
    }
    await expect.poll(async () => (await a.refresh()).step.number, { timeout: 20_000 }).toBe(i + 2);
  }
  await a.resign();
  return { guest, address: `/matches/${a.id}/replay` };
}

const section = (page, title) => page.locator(".analysis section", { has: heading(page, title) });
const status = (page) => page.locator(".analysis div[role=status]").textContent();

test("the replay finds a planted blunder, tells it from a wrong guess, and loads nothing until asked", async () => {
  const { guest, address } = await joustOf([
    { a: "standard/coup-en-passant", b: "standard/port-de-lance" },
    { a: "hold", b: "hold" },
    { a: "standard/coup-en-passant", b: "fast/coup-fort" },
  ]);
  const page = await visitAs(guest, null);
  const asked = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await page.goto(address);
  await waitForText(page, "Verified in this browser");
  expect(asked.join()).not.toMatch(/page\/(analysis|worker)-/);

  await button(page, "Analyse this match").dblclick();
  await waitForText(page, "The match ended early");
  expect(asked.filter((path) => path.startsWith("/page/worker-"))).toHaveLength(1);
  expect(await status(page)).toMatch(/^At the start.*You 50%.*<b>Red<\/b>.* 50%/);
  const worst = section(page, "Bad choices that cost most").getByRole("listitem").first();
  expect(await worst.textContent()).toMatch(
    /^Blunder You: Fast Coup Fort\. It gave up 80 percentage points.*Perfect play/,
  );
  const guesses = await section(page, "Sound, but outguessed").getByRole("listitem").allTextContents();
  expect(guesses).toEqual([expect.stringMatching(/^Outguessed .*Red.*Coup en Passant\. A sound choice.* by 30 /)]);

  await button(worst, "Show Pass 2").click();
  await waitForText(page, "Step 3 of 4");
  expect(await status(page)).toMatch(/^After step 3: pass 2You 0%.*Blunder You.*Sound .*Red/);
  await page.getByText("Every step", { exact: true }).click();
  await waitForText(page, "know each other's gear");
  await checkScreen(page, "analysis");

  await page.locator(".chances-graph").click({ position: { x: 30, y: 50 } });
  await waitForText(page, "At the start");
  await expect.poll(() => page.workers(), { timeout: 20_000 }).toEqual([]);
});

test("it shows progress, and leaving stops the worker", async () => {
  const { guest, address } = await joustOf([]);
  const page = await visitAs(guest, address);
  // A worker that never finishes, so that the test cannot lose a race with the real one.
  await page.route(WORKER, (route) =>
    route.fulfill({ contentType: "text/javascript", body: "onmessage = () => postMessage(0.4);" }),
  );
  await button(page, "Analyse this match").click();
  await page.locator('progress[value="0.4"]').waitFor();
  await checkScreen(page, "analysis-progress");
  expect(page.workers()).toHaveLength(1);

  await link(page, "Back to the result").click();
  await expect.poll(() => page.workers(), { timeout: 20_000 }).toEqual([]);
});

test("a worker that fails to load can be tried again, here on a match with no steps", async () => {
  const { guest, address } = await joustOf([]);
  const page = await visitAs(guest, address, { expected: /ERR_FAILED/ });
  await page.route(WORKER, (route) => route.abort(), { times: 1 });
  await button(page, "Analyse this match").click();
  await waitForText(page, "The analysis could not be run");
  await button(page, "Try again").click();
  await waitForText(page, "Every figure is solved exactly");
  expect(await status(page)).toMatch(/^At the startYou 50%/);
});
