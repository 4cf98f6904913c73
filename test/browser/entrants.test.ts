// A tournament as its entrants and spectators see it, on the page and embedded in another site.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { button, checkScreen, heading, link, setUpBrowser, waitForText } from "./setup.ts";

const { visit, visitAs, player, organizer, url } = setUpBrowser();
const NAMES = ["Bradamante", "Roland", "Marfisa", "Ruggiero", "Astolfo", "Rinaldo of Montalbano"];
const MARKUP = "<img src=x onerror=alert(1)>";
const HOUR_MS = 3_600_000;

async function tournamentOf(size, options) {
  const club = await organizer();
  const { id } = await club.create({ name: "Spring Tilt", format: "single-elimination", ...options });
  const players = await Promise.all(NAMES.slice(0, size).map((name) => player(name)));
  for (const each of players) await each.tournaments.enter(id);

  /** Gives the better seed each pairing that passes `test`, as they come into play. */
  async function decide(test) {
    for (;;) {
      const next = (await club.get(id)).pairings.find((each) => each.status === "playing" && test(each));
      if (!next) return;
      await club.rule(id, next.id, players.find((each) => [next.a, next.b].includes(each.id)).id);
    }
  }
  return { club, id, players, decide };
}

const namesIn = (part) => part.locator("bdi").allTextContents();

test("a visitor finds a full tournament, waits for a place, previews it and checks in", async () => {
  const description = `Bring a lance.\n${MARKUP}`;
  const options = { name: `Cup ${MARKUP}`, listed: true, description, maxEntrants: 4, checkInSeconds: 600 };
  const { club, id, players } = await tournamentOf(5, options);
  await club.create({ name: "Private Cup", format: "swiss" });
  await club.cancel((await club.create({ name: "Rained Off", format: "swiss", listed: true })).id);

  const page = await visit("/");
  await link(page, "Browse tournaments").click();
  await link(page, "Rained Off").waitFor();
  expect(await namesIn(page.locator(".events"))).toEqual(["Rained Off", options.name]);
  await waitForText(page, "Full, with a waiting list");
  await checkScreen(page, "tournaments");
  await link(page, "Not started").click();
  await expect.poll(() => namesIn(page.locator(".events"))).toEqual([options.name]);

  await link(page, options.name).click();
  await button(page, "Join the waiting list").click();
  await waitForText(page, "You are number 2 on the waiting list");
  await waitForText(page, "4 of 4 places taken · 2 waiting");
  expect(await page.locator(".description").innerText()).toBe(description);
  await button(page, "Preview the pairings").click();
  const seats = () => namesIn(page.locator(".bracket"));
  await expect.poll(seats).toEqual(["Bradamante", "Ruggiero", "Roland", "Marfisa"]);
  await checkScreen(page, "waiting-list");

  await players[3].tournaments.withdraw(id);
  await waitForText(page, "You are number 1 on the waiting list");
  await expect.poll(seats).toEqual(["Bradamante", "Astolfo", "Roland", "Marfisa"]);
  await button(page, "Check in").click();
  await waitForText(page, "You are checked in");
  await link(page, "Tiltyard").click();
  await waitForText(page, "Number 1 on the waiting list · Checked in");

  await players[0].tournaments.checkIn(id);
  await club.start(id);
  await heading(page, /Your match against .Bradamante/).waitFor();
});

test("an invited entrant sees their loadout, and is reminded on any screen once check-in opens", async () => {
  const startsAt = new Date(Date.now() + 2 * HOUR_MS).toISOString();
  const { club, id } = await tournamentOf(0, { entry: "invited", startsAt, checkInSeconds: 3600 });
  const own = await player("Own");
  await club.enter(id, { player: own.id, loadout: { archetype: "bulwark" } });
  const page = await visitAs(own, null);
  await page.clock.install();
  await page.goto(`/tournaments/${id}`);
  await waitForText(page, "Check-in opens on");
  await page.locator(".terms", { hasText: "Bulwark" }).waitFor();
  await link(page, "Tiltyard").click();
  await waitForText(page, /Starts .* · Check-in opens/);
  expect(await button(page, "Check in").count()).toBe(0);

  // Only the browser's clock moves, so the server is told to open check-in too.
  await page.clock.fastForward(1.5 * HOUR_MS);
  await button(page, "Check in").waitFor();
  await club.change(id, { checkInSeconds: 3 * 3600 });
  expect(await page.title()).toContain("● Check in");
  await checkScreen(page, "check-in-reminder");
  await link(page, "Tournaments").last().click();
  await heading(page, "Public tournaments").waitFor();
  await checkScreen(page, "own-tournaments");
  await button(page, "Check in").click();
  await button(page, "Check in").waitFor({ state: "detached" });
  expect((await own.tournaments.ownEntry(id)).checkedIn).toBe(true);
});

test("a player enters a Swiss late, until its last round is paired", async () => {
  const { club, id, decide } = await tournamentOf(4, { format: "swiss", rounds: 2, lateEntry: true });
  await club.start(id);
  const [page, tooLate] = [await visit(`/tournaments/${id}`), await visit(`/tournaments/${id}`)];
  await waitForText(page, "paired from the next round");
  await checkScreen(page, "late-entry");
  await button(page, "Enter late").click();
  await waitForText(page, "You entered with: Duelist");
  await waitForText(tooLate, "5 entrants");
  await button(tooLate, "Enter late").waitFor();
  await decide(({ round }) => round === 1);
  await button(tooLate, "Enter late").waitFor({ state: "detached" });
});

test("groups lead to playoffs, where a beaten semi-finalist still has third place to play for", async () => {
  const { club, id, players, decide } = await tournamentOf(6, { format: "groups", groupSize: 3, thirdPlace: true });
  const page = await visit(`/tournaments/${id}`);
  await button(page, "Preview the pairings").click();
  const groups = [
    ["Bradamante", "Ruggiero", "Astolfo"],
    ["Roland", "Marfisa", "Rinaldo of Montalbano"],
  ];
  await expect.poll(() => namesIn(page.locator(".group .entrant-list"))).toEqual(groups.flat());
  await club.start(id);
  await page.locator(".group table").first().waitFor();
  await checkScreen(page, "groups");

  await decide(({ side }) => side === "group");
  await heading(page, "Playoffs").waitFor();
  expect(await namesIn(page.locator(".group table"))).toEqual(groups.flat());
  const qualified = page.locator("tr", { hasText: "Reached the playoffs" });
  expect(await namesIn(qualified)).toEqual(["Bradamante", "Ruggiero", "Roland", "Marfisa"]);
  await waitForText(await visitAs(players[4], "/next"), "You are out of the tournament");

  await decide(({ side, a }) => side === "main" && a === players[0].id);
  await waitForText(await visitAs(players[2], "/next"), "no match is ready for you yet");
  await decide(({ side, round }) => side === "main" && round === 1);
  await expect.poll(() => namesIn(page.locator(".third-place"))).toEqual(["Marfisa", "Ruggiero"]);
  await checkScreen(page, "playoffs");
  await decide(() => true);
  await waitForText(page, /Bradamante. is the champion/);
});

test("a spectator is told of the delay, and a player is not", async () => {
  const { club, id, players } = await tournamentOf(2, { spectatorDelaySeconds: 120 });
  await club.start(id);
  const own = await visitAs(players[0], "/");
  await waitForText(own, /Duelist .* as entered/);
  const page = await visit(`/tournaments/${id}`);
  await waitForText(page, "Spectators see each match 2 minutes behind");
  await link(page, "Watch").click();
  await waitForText(page, "Spectators see this match 2 minutes behind");
  await checkScreen(page, "delayed");
  expect(await own.locator("main").textContent()).not.toContain("Spectators");
});

test("an embedded bracket is live, has nothing to click, and uses nobody's sign-in", async () => {
  const { club, id, players, decide } = await tournamentOf(5, { name: MARKUP, thirdPlace: true });
  const page = await visitAs(players[0], null, { expected: /status of 404/ });
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await page.goto(`/embed/tournaments/${id}`);
  await heading(page, MARKUP).waitFor();
  await waitForText(page, "A preview");
  await club.start(id);
  await decide(({ round }) => round === 1);
  await waitForText(page, "Ruling");
  await checkScreen(page, "embed");
  await decide(() => true);
  await waitForText(page, /Bradamante. is the champion/);
  expect(await page.locator("a, button, input, .own").count()).toBe(0);
  const calls = requests.filter((request) => request.url().includes("/v1/"));
  const made = calls.map((call) => [call.method(), new URL(call.url()).pathname, call.headers().authorization].join());
  expect(new Set(made)).toEqual(new Set([`GET,/v1/tournaments/${id},`, `GET,/v1/tournaments/${id}/preview,`]));

  await page.goto("/embed/tournaments/missing");
  await heading(page, "There is no such tournament").waitFor();
});

test("another site can frame the embedded bracket, and no other screen", async () => {
  const { id } = await tournamentOf(2, {});
  const refused = [
    "/",
    "/account",
    "/enter",
    `/tournaments/${id}`,
    "/docs",
    "/v1/rulesets",
    "/embed",
    `/embed/tournaments/${id}/x`,
  ];
  const frames = [`/embed/tournaments/${id}`, ...refused].map((path) => `<iframe src="${url(path)}"></iframe>`);
  const site = createServer((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(frames.join("")),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => site.close().closeAllConnections());

  const origin = `http://127.0.0.1:${site.address().port}`;
  const page = await visit(null, { expected: /frame-ancestors|X-Frame-Options/, otherOrigin: origin });
  const blocked = [];
  page.on("requestfailed", (request) => blocked.push(request.failure().errorText));
  await page.goto(origin);
  await heading(page.locator("iframe").first().contentFrame(), "Spring Tilt").waitFor();
  await expect.poll(() => blocked).toEqual(refused.map(() => "net::ERR_BLOCKED_BY_RESPONSE"));
});
