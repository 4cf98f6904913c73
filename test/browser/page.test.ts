import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { button, checkScreen, heading, link, matchIdOf, playStep, setUpBrowser, signIn, waitForText } from "./setup.ts";

describe("an open server", () => {
  const { visit, player, url } = setUpBrowser();

  test("everything fetched up to the first choice of a match is under 100 KB gzipped, and holds no zod", async () => {
    const page = await visit(null);
    const finished = [];
    page.on("requestfinished", (request) => finished.push(request));
    await page.goto("/");
    await button(page, "Joust now").click();
    await heading(page, "Pass 1 of 5").waitFor();
    const loaded = await Promise.all(finished.map(async (request) => (await request.response()).body()));
    const bytes = loaded.reduce((sum, body) => sum + gzipSync(body).length, 0);
    console.log(`First load: ${bytes} bytes gzipped, in ${loaded.length} replies`);
    expect(loaded.join()).toContain("Joust now");
    expect(loaded.join()).not.toContain("ZodError");
    expect(bytes).toBeLessThan(100_000);
  });

  test("every address is served under the strict policy, and other paths are still the API's", async () => {
    for (const path of ["/", "/enter", "/armoury", "/ladders/rare", "/matches/x/replay", "/tournaments/x"]) {
      const response = await fetch(url(path), { redirect: "manual" });
      const policy = response.headers.get("content-security-policy");
      expect([path, response.status, policy]).toEqual([path, 200, expect.stringMatching(/^default-src 'none'; /)]);
      expect(policy).not.toMatch(/unsafe|\*|data:|http/);
      expect(await response.text()).not.toMatch(/<style|style=|<script(?![^>]* src=)/);
    }
    expect(await (await fetch(url("/nowhere"))).json()).toMatchObject({ code: "not_found" });
    expect((await fetch(url("/docs"))).headers.get("content-security-policy")).not.toContain("default-src 'none'");
  });

  test("a name that looks like markup stays text", async () => {
    const name = "<img src=x onerror=alert(1)>";
    const rogue = await player(name);
    const match = await rogue.createMatch({ loadout: { archetype: "duelist" } });
    const page = await visit(`/matches/${match.id}`);
    await heading(page, name).waitFor();
    await button(page, "Accept the challenge").click();
    await link(page, name).waitFor();
    expect(await page.locator("img").count()).toBe(0);
    await link(page, name).click();
    await waitForText(page, "No rating yet");
    expect([await page.locator("h1").textContent(), await page.locator("img").count()]).toEqual([name, 0]);
  });

  test("the armoury's stats follow its gear, and the match uses what was saved there", async () => {
    const page = await visit("/armoury");
    await page.getByRole("radio", { name: "Bulwark" }).check();
    await page.getByLabel("Every slot").selectOption("giga");
    await waitForText(page, "Gear score 297");
    await page.getByLabel("Every slot").selectOption("none");
    await page.getByLabel("Lance rarity").selectOption("epic");
    await page.getByLabel("Lance secondary").selectOption("initiative");
    expect(await page.locator(".stats strong").allTextContents()).toEqual([
      "64",
      "55",
      "72",
      "50",
      "65",
      "Gear score 14",
    ]);
    await page.getByLabel("Ruleset").selectOption("scaled");
    await page.getByRole("textbox", { name: "Name" }).fill("The Green Knight");
    await page.getByRole("group", { name: "Field" }).getByLabel("vert").check();
    await page.getByRole("radio", { name: "Lion" }).check();
    await checkScreen(page, "armoury");
    await button(page, "Save and play").click();
    await button(page, "Joust now").click();
    await playStep(page);
    await button(page, "Resign").click();
    await button(page, "Yes, resign").click();
    await heading(page, "Defeat").waitFor();

    const { view } = await (await player("Onlooker")).match(matchIdOf(page));
    expect(view).toMatchObject({
      ruleset: "scaled",
      seats: { a: { player: { name: "The Green Knight", cosmetics: { pennon: { field: "vert", charge: "lion" } } } } },
      state: { riders: { a: { archetype: "bulwark", gear: { lance: { rarity: "epic", secondary: "initiative" } } } } },
    });
  });

  test("a recovery key brings a player and their match to another device, until it is revoked", async () => {
    const client = await player("Wanderer");
    await client.createMatch({ loadout: { archetype: "duelist" }, opponent: { bot: "novice" }, stepSeconds: 600 });
    const page = await visit("/account", { expected: /status of 401/ });
    await page.getByLabel("Recovery key").fill("tyr_wrong");
    await button(page, "Sign in").click();
    await waitForText(page, "That key signs nobody in");
    await checkScreen(page, "account");
    await signIn(page, client);
    await link(page, "Your move").click();
    await heading(page, "Pass 1 of 5").waitFor();

    await client.signOutEverywhere();
    await page.reload();
    await waitForText(page, "This device was signed out");
    await heading(page, "Watching live").waitFor();
  });

  test("an account is deleted only when its player has been asked twice", async () => {
    const client = await player("Leaver");
    const page = await visit("/account");
    await signIn(page, client);
    await page.goto("/account");
    await button(page, "Delete this account").click();
    await button(page, "Keep it").click();
    expect((await client.me()).name).toBe("Leaver");
    await button(page, "Delete this account").click();
    await button(page, "Yes, delete it").click();
    await waitForText(page, "Nobody is signed in");
    await expect(client.me()).rejects.toMatchObject({ code: "unauthenticated" });
  });

  test("a link to nothing says so", async () => {
    const page = await visit("/matches/missing", { expected: /status of 404/ });
    await waitForText(page, "There is nothing at this address");
    await checkScreen(page, "missing");
  });
});

describe("a server without guests", () => {
  const { visit } = setUpBrowser({ env: { TILTYARD_GUESTS: "off" } });

  test("says how to get in", async () => {
    const page = await visit("/", { expected: /status of 403/ });
    await button(page, "Joust now").click();
    await waitForText(page, "This server takes no guests");
    await link(page, "sign in with a recovery key").click();
    await heading(page, "Account").waitFor();
  });
});
