import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { PROBLEMS } from "../../src/api/problems.ts";
import { crampedText } from "./game-setup.ts";
import { button, checkScreen, heading, link, matchIdOf, playStep, setUpBrowser, signIn, waitForText } from "./setup.ts";

describe("an open server", () => {
  const { visit, visitAs, player, operator, url } = setUpBrowser();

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
    await waitForText(page, "Strength 16");
    expect(await page.locator(".stats strong").allTextContents()).toEqual([
      "64",
      "57",
      "64",
      "53",
      "61",
      "Gear score 14",
      "Strength 16",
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

  test("a link to nothing says so, and a slash at the end does no harm", async () => {
    const page = await visit(null, { expected: /status of 404/ });
    for (const address of ["/nowhere/at/all", "/matches", "/players/x", "/tournaments/x", "/matches/missing"]) {
      await page.goto(address);
      await waitForText(page, "There is nothing at this address");
      await link(page, "Back to the lobby").waitFor();
    }
    await checkScreen(page, "missing");
    await page.goto("/tournaments/");
    await waitForText(page, "A private tournament has a link of its own");
    await page.goto("/account/");
    await heading(page, "On this device").waitFor();
    const api = await fetch(url("/v1/nowhere"), { headers: { accept: "text/html" } });
    expect(await api.json()).toMatchObject({ code: "not_found" });
  });

  test("no refusal reaches a player in the API's words", async () => {
    const page = await visitAs(await player("Refused"), "/", { expected: /status of/ });
    const detail = "body.stepSeconds is wrong; GET /v1/players/me lists them.";
    // The client answers these by trying again.
    const retried = ["rate_limited", "unavailable"];
    const codes = [...Object.keys(PROBLEMS), "not_invented_yet"].filter((code) => !retried.includes(code));
    let code = null;
    await page.route("**/v1/matches", (route) => route.fulfill({ status: 422, json: { code, detail } }));
    // A game words `illegal_move` itself.
    for (code of codes.filter((each) => each !== "illegal_move")) {
      const answered = page.waitForResponse("**/v1/matches");
      await button(page, "Joust now").dispatchEvent("click");
      await answered;
      expect(await page.locator(".notice.bad").textContent(), code).toMatch(/^[A-Z][A-Za-z ,.']+\.$/);
    }
  });

  test("a screen whose code does not arrive can be tried again", async () => {
    const page = await visit("/", { expected: /ERR_FAILED/ });
    await page.route("**/page/account-*.js", (route) => route.abort(), { times: 1 });
    await link(page, "Account").click();
    await waitForText(page, "Something went wrong");
    await button(page, "Try again").click();
    await heading(page, "On this device").waitFor();
  });

  test("the header fits 320 pixels, with room for a finger on each link", async () => {
    const page = await visit("/", { viewport: { width: 320, height: 568 } });
    await button(page, "Joust now").waitFor();
    const boxes = await Promise.all((await page.locator("header a").all()).map((each) => each.boundingBox()));
    expect(boxes.filter(({ width, height }) => width >= 44 && height >= 44)).toHaveLength(4);
    for (const [at, { x, width }] of boxes.entries()) expect(x + width).toBeLessThan((boxes[at + 1]?.x ?? 324) - 4);
    expect(await crampedText(page)).toEqual([]);
  });

  test("Chromium finds nothing in the way of installing the page", async () => {
    const page = await visit();
    const devtools = await page.context().newCDPSession(page);
    const { errors, data } = await devtools.send("Page.getAppManifest");
    const { display, icons } = JSON.parse(data);
    expect([errors, display]).toEqual([[], "standalone"]);
    for (const { src, sizes } of icons) {
      const png = Buffer.from(await (await fetch(url(src))).arrayBuffer());
      expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
    }
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    // A test's windows are private ones.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  });

  test("a banned player is told why and until when, and is not signed out", async () => {
    const client = await player("Rogue");
    await operator().ban(client.id, { reason: "Rude name", until: new Date(Date.now() + 86_400_000).toISOString() });
    // Once the token has expired, only its renewal tells of the ban.
    const page = await visit("/account", { expected: /status of 403/ });
    await page.getByLabel("Recovery key").fill(await client.refreshToken());
    await button(page, "Sign in").click();
    await waitForText(page, /You are banned from playing until .*Rude name/);

    await operator().liftBan(client.id);
    await signIn(page, client);
    await operator().ban(client.id, { reason: "Rude again" });
    await page.reload();
    await waitForText(page, /You are banned from playing until the people.*Rude again/);
    await page.clock.setFixedTime(Date.now() + 86_400_000);
    await page.reload();
    await waitForText(page, /You are banned.*Rude again/);
    expect(await page.locator("main").textContent()).not.toContain("signed out");
    await operator().liftBan(client.id);
    await page.reload();
    await waitForText(page, "Rogue");
  });

  test("a deleted player's name and arms do not pass to the next guest", async () => {
    const page = await visit("/armoury");
    await page.getByRole("textbox", { name: "Name" }).fill("Forget Me");
    await button(page, "Save and play").click();
    await button(page, "Challenge a friend").click();
    await heading(page, "Your challenge is ready").waitFor();
    await link(page, "Account").click();
    await button(page, "Delete this account").click();
    await button(page, "Yes, delete it").click();
    await waitForText(page, "Nobody is signed in");
    await page.goto("/");
    await button(page, "Challenge a friend").click();
    await heading(page, "Your challenge is ready").waitFor();
    const { view } = await (await player("Onlooker")).match(matchIdOf(page));
    expect(view.seats.a.player.name).toMatch(/^(Red|Blue|Purple|Black|Tawny) /);
  });

  test("a player blocks and reports another, unblocks them, and downloads their own data", async () => {
    const [own, pest] = [await player("Weary"), await player("Pest")];
    const challenge = () => pest.createMatch({ loadout: { archetype: "duelist" }, opponent: { player: own.id } });
    const page = await visitAs(own, `/players/${pest.id}`);
    await button(page, "Block").click();
    await button(page, "Yes, block").click();
    await waitForText(page, "You have blocked this player");
    await expect(challenge()).rejects.toMatchObject({ code: "forbidden" });
    await page.getByText("Report this player").click();
    await page.getByLabel("Reason").selectOption("Unwanted challenges");
    await page.getByLabel("What happened?").fill("Ten a day.");
    await checkScreen(page, "report");
    await button(page, "Send the report").click();
    await waitForText(page, "Your report has gone");

    await link(page, "Account").click();
    await link(page, "Pest").waitFor();
    await checkScreen(page, "blocked-players");
    const download = page.waitForEvent("download");
    await button(page, "Download my data").click();
    expect(JSON.parse(readFileSync(await (await download).path(), "utf8"))).toMatchObject({
      blocks: [expect.anything()],
      reports: [{ playerId: pest.id, reason: "spam", text: "Ten a day." }],
    });
    await button(page, "Unblock").click();
    await link(page, "Pest").waitFor({ state: "detached" });
    expect((await challenge()).view.status).toBe("open");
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
