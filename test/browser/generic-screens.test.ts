import { expect, test } from "vitest";
import { sign } from "../../src/rules/referee/signature.ts";
import {
  announced,
  button,
  checkScreen,
  doubleTap,
  heading,
  link,
  matchIdOf,
  setUpBrowser,
  signIn,
  waitForText,
} from "./setup.ts";

const { visit, player, organizer, url } = setUpBrowser({ games: ["riddle", "auction", "race", "awkward", "tug"] });
const PURSE = { purse: 5 };

const chooseGame = (page, name) => page.getByRole("radio", { name }).check();
const state = (page) => page.getByRole("region", { name: "The state of the match" });
/** The text of each row's cells, without the marks that isolate a name's direction. */
const rows = (scope) =>
  scope
    .locator("tr")
    .evaluateAll((all) =>
      all.map((row) => [...row.cells].map((cell) => cell.textContent.replace(/[\u2068\u2069]/g, ""))),
    );

/** A browser at seat b, against a client at seat a that the test plays. */
async function duel(terms, options = {}) {
  const match = await (await player("Red")).createMatch({ loadout: {}, stepSeconds: 600, ...terms });
  const page = await visit(`/matches/${match.id}`, options);
  await button(page, "Accept the challenge").click();
  await heading(page, /^Step 1/).waitFor();
  return { match, page };
}

async function send(page, text) {
  await page.getByLabel("Type your move").fill(text);
  await button(page, "Send").click();
}

test("the lobby offers a ladder for every game, and bots only for a game that has them", async () => {
  const page = await visit();
  const offers = () =>
    Promise.all(["Play now", "Challenge a friend", "Find an opponent"].map((name) => button(page, name).count()));
  await heading(page, "Riddle").waitFor();
  await expect.poll(offers).toEqual([0, 1, 1]);
  await checkScreen(page, "generic-lobby-no-bots");
  await chooseGame(page, "Sealed Auction");
  await heading(page, "Sealed Auction").waitFor();
  expect(await offers()).toEqual([1, 1, 1]);
  expect(
    await page
      .getByRole("group", { name: /Against a bot/ })
      .getByRole("radio")
      .count(),
  ).toBe(1);
  await checkScreen(page, "generic-lobby");
});

test("a match against a bot is played, checked without its rules, listed in the profile and played again", async () => {
  const page = await visit();
  await chooseGame(page, "Sealed Auction");
  await button(page, "Play now").click();
  await button(page, "A Fortune").click();
  await heading(page, "Step 2: Bid").waitFor();
  await expect.poll(() => announced(page)).toMatch(/^You chose .A Fortune.*chose .A Pittance.*Step 2: Bid/);
  expect(await rows(state(page))).toEqual([
    ["", "You", "Novice bot"],
    ["Purse", "5", "5"],
    ["Lots won", "1", "0"],
    ["", "Winner", "Price"],
    ["1", "You", "A Fortune"],
  ]);
  expect(await page.getByRole("timer").textContent()).toMatch(/^\d+:\d\d$/);
  await checkScreen(page, "generic-sealed");
  await button(page, "A Fair Price").click();
  await heading(page, "Step 3: Bid").waitFor();
  await button(page, "A Pittance").click();
  await waitForText(page, "You won (Most lots).");
  await checkScreen(page, "generic-result");
  const id = matchIdOf(page);

  await link(page, "Replay").click();
  await waitForText(page, "Checked in this browser");
  await waitForText(page, "Not checked");
  expect(await rows(page.locator(".move-table"))).toEqual([
    ["Step", "You", "Novice bot"],
    ["1. Bid", "A Fortune", "A Pittance"],
    ["2. Bid", "A Fair Price", "A Pittance"],
    ["3. Bid", "A Pittance", "A Pittance"],
  ]);
  expect(await page.getByLabel("To check everything").inputValue()).toBe(
    `npx tiltyard verify ${url(`/v1/matches/${id}`)}`,
  );
  expect(await link(page, "Download the transcript").getAttribute("href")).toBe(`/v1/matches/${id}/transcript`);
  await checkScreen(page, "generic-recorded-moves");

  await link(page, "Your profile").click();
  await waitForText(page, "Sealed Auction ·");
  await link(page, "Won (Most lots)").click();
  await button(page, "Rematch").click();
  await heading(page, "Step 1: Bid").waitFor();
  expect(matchIdOf(page)).not.toBe(id);
});

test("two browsers play typed and listed moves, with a refusal and a reload, while a third watches", async () => {
  const host = await visit("/", { expected: /status of 422/ });
  await button(host, "Challenge a friend").click();
  const address = await host.getByLabel("Send this link").inputValue();
  const friend = await visit(address);
  await heading(friend, "challenges you").waitFor();
  await checkScreen(friend, "generic-invitation");
  await button(friend, "Accept the challenge").click();

  await send(host, "r2d2");
  await waitForText(host, "A word has no digits.");
  expect(await host.getByLabel("Type your move").inputValue()).toBe("r2d2");
  await checkScreen(host, "generic-typed");
  await send(host, "lantern ");
  await heading(host, "Waiting for").waitFor();
  await host.reload();
  await waitForText(host, "Your choice is sealed.");
  const spectator = await visit(address);
  await heading(spectator, "Watching live").waitFor();
  expect(await spectator.locator("main").textContent()).not.toContain("lantern");
  await send(friend, "constructor");

  await host.getByLabel("Search the 2000 moves").waitFor();
  expect(await button(host, /^Guess/).count()).toBe(60);
  await button(host, "Show more").click();
  await button(host, "Guess 120").waitFor();
  await checkScreen(host, "generic-long-list");
  await host.getByLabel("Search the 2000 moves").fill("guess 1987");
  await waitForText(host, "1 move found.");
  await button(host, "Guess 1987").click();
  await state(spectator).getByText("Guess 1987").waitFor();
  expect((await rows(spectator.locator(".move-table")))[1]).toEqual(["1", "lantern", "constructor"]);
  await checkScreen(spectator, "generic-watching");

  await heading(friend, "Step 3: Retort").waitFor();
  expect(await friend.getByLabel("Type your move").inputValue()).toBe("");
  await send(friend, "wrong");
  await Promise.all([heading(friend, "Victory").waitFor(), heading(host, "Defeat").waitFor()]);
  await heading(spectator, "The match is over").waitFor();
});

test("without escrow, the player is warned that a typed move cannot be checked in time", async () => {
  const { match, page } = await duel({ game: "riddle", escrow: false });
  await waitForText(page, "an illegal one loses the match");
  await send(page, "candle");
  expect((await match.play("lantern")).state.words).toEqual({ a: "lantern", b: "candle" });
});

test("a live step takes inputs, explains a refusal, and keeps its buttons in place", async () => {
  const { match, page } = await duel({ game: "race" }, { expected: /status of 422/ });
  await match.play("wave");
  await button(page, "stride").click();
  await button(page, "stride").click();
  await button(page, "dive").waitFor();
  expect(await page.locator(".move-buttons button").allTextContents()).toEqual(["stride", "wave", "dive"]);
  await button(page, "stride").click();
  await waitForText(page, "Choose one of: wave, dive.");
  await expect.poll(() => page.getByRole("timer", { name: "Time played" }).textContent()).not.toBe("0:00");
  await checkScreen(page, "generic-live");
  await page.reload();
  await button(page, "dive").click();
  await heading(page, "Victory").waitFor();
  await link(page, "Replay").click();
  await waitForText(page, "Checked in this browser");
  expect((await rows(page.locator(".move-table"))).slice(1)).toEqual([
    ["1. Run", "", "wave"],
    ["1. Run", "stride", ""],
    ["1. Run", "stride", ""],
    ["1. Run", "dive", ""],
  ]);
});

test("a double tap plays nothing in the following step", async () => {
  const { match, page } = await duel({ game: "auction", loadout: PURSE });
  const red = (async () => {
    while (await match.turn()) await match.play("low");
  })();
  const inStep = (number, name) =>
    page.locator(".generic-moves", { hasText: `Step ${number}` }).getByRole("button", { name });
  await doubleTap(page, inStep(1, "A Fortune"), inStep(2, "A Fortune"));
  await inStep(2, "A Fair Price").click();
  await doubleTap(page, inStep(3, "A Pittance"), button(page, "Rematch"));
  await red;
  await link(page, "Replay").click();
  await heading(page, "Recorded moves").waitFor();
  const { reveals, rematchId } = await match.refresh();
  expect(reveals.filter(({ seat }) => seat === "b").map(({ move }) => move)).toEqual(["high", "middle", "low"]);
  expect(rematchId).toBe(null);
});

test("a second tab follows the first, and a move made offline says that it is unsent until it arrives", async () => {
  const { match, page } = await duel({ game: "auction", loadout: PURSE }, { expected: /ERR_INTERNET_DISCONNECTED/ });
  const second = await page.context().newPage();
  await second.goto(page.url());
  await heading(second, "Step 1: Bid").waitFor();
  await button(page, "A Fortune").click();
  await waitForText(second, "Your choice is sealed.");
  await match.play("low");
  await heading(second, "Step 2: Bid").waitFor();
  await second.close();

  await heading(page, "Step 2: Bid").waitFor();
  await page.context().setOffline(true);
  await button(page, "A Fair Price").click();
  await page.getByText("The connection is lost").waitFor();
  await heading(page, "Not sent yet").waitFor();
  await page.context().setOffline(false);
  await heading(page, /Waiting for .Red/).waitFor();
  expect((await match.play("low")).state.sales.map(({ price }) => price)).toEqual(["high", "middle"]);
});

test("the armoury refuses bad JSON, shows the server's refusal, and saves a good loadout", async () => {
  const page = await visit("/armoury", { expected: /status of 422/ });
  await chooseGame(page, "Sealed Auction");
  const editor = page.getByLabel("Your loadout, as JSON");
  await expect.poll(async () => JSON.parse(await editor.inputValue())).toEqual(PURSE);
  await editor.fill('{"purse": ');
  await button(page, "Save and play").click();
  await waitForText(page, "This is not valid JSON.");

  await editor.fill('{"purse": 11}');
  await chooseGame(page, "Riddle");
  await button(page, "Save and play").click();
  await waitForText(page, "The server refused your loadout.");
  expect(await page.getByRole("alert").getByRole("listitem").allTextContents()).toEqual([
    "Purse: A purse holds at most 10 coins",
  ]);
  await expect.poll(async () => JSON.parse(await editor.inputValue())).toEqual({ purse: 11 });
  expect(await page.evaluate(() => localStorage["tiltyard-page:loadouts"])).toBe("{}");
  await checkScreen(page, "generic-armoury");

  await button(page, "Use the standard loadout").click();
  expect(JSON.parse(await editor.inputValue())).toEqual(PURSE);
  await editor.fill('{"purse": 9}');
  await button(page, "Save and play").click();
  await waitForText(page, "Your own loadout");
  await button(page, "Play now").click();
  await heading(page, "Step 1: Bid").waitFor();
  expect((await rows(state(page)))[1]).toEqual(["Purse", "9", "9"]);
});

test("a view of any shape stays text, and is cut to size", async () => {
  const { page } = await duel({ game: "constructor" });
  const field = (name) => state(page).locator(`dt:text-is("${name}") + dd`);
  expect(await field("Markup").textContent()).toBe("<img src=x onerror=alert(1)>");
  expect(await field("To string").textContent()).toBe("valueOf");
  expect(await rows(field("Board"))).toEqual([
    ["x", "–", "o"],
    ["–", "x", "–"],
  ]);
  expect(await field("Deep").textContent()).toBe(`${"Inner".repeat(5)}Too much to show`);
  expect(await field("Essay").textContent()).toBe(`${"word ".repeat(100)}…`);
  expect(await field("Long").textContent()).toMatch(/^0, 1, .*, 99 and 150 more$/);
  expect(await field("Huge").locator("tbody td").count()).toBeLessThan(3000);
  expect(await field("Score").textContent()).toBe("42");
  expect(await state(page).textContent()).not.toMatch(/[{}[\]"]/);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});

test("the ladder has the game's own brackets, and its queue finds a match", async () => {
  const page = await visit("/ladders/geared");
  await waitForText(page, "Rated matches of Sealed Auction.");
  const brackets = page.getByRole("navigation", { name: "Brackets" }).getByRole("link");
  await expect.poll(() => brackets.allTextContents()).toEqual(["Poor", "High rollers"]);
  await button(page, "Find an opponent").click();
  const rival = await player("Marfisa");
  const match = await rival.ladder.findMatch({ ladder: "geared", loadout: PURSE });
  await heading(page, "Step 1: Bid").waitFor();
  await match.resign();
  await expect.poll(async () => (await rival.ladder.page("poor")).items.length).toBe(2);
  await link(page, "The ladder").click();
  await waitForText(page, "You are ranked 1 of 2");
  await checkScreen(page, "generic-ladder");
  await link(page, "Marfisa").click();
  await link(page, "Poor").waitFor();
  await checkScreen(page, "generic-profile");
});

test("a tournament is entered and won on the page", async () => {
  const [club, entrant, rival] = [await organizer(), await player("Entrant"), await player("Rival")];
  const { id } = await club.create({ name: "Auction Night", format: "single-elimination", game: "auction" });
  await rival.tournaments.enter(id, { loadout: PURSE });
  const page = await visit("/account");
  await signIn(page, entrant);
  await page.goto(`/tournaments/${id}`);
  await waitForText(page, /Sealed Auction, .* rules · Single elimination/);
  await button(page, "Enter the tournament").click();
  await waitForText(page, "You are entered");
  await club.start(id);
  await button(page, "Join the match").click();
  const match = await rival.joinMatch(matchIdOf(page));
  await heading(page, "Step 1: Bid").waitFor();
  await match.resign();
  await link(page, "Back to the tournament").click();
  await waitForText(page, /Entrant. is the champion/);
});

test("a record that was altered, or signed by an unknown key, is not shown", async () => {
  const match = await (await player("Red")).createMatch({
    game: "auction",
    loadout: PURSE,
    opponent: { bot: "novice" },
  });
  await match.resign();
  const page = await visit(null);
  const forged = { ...(await match.transcript()), rated: true };
  await page.route("**/transcript", (route) => route.fulfill({ json: forged }));
  await page.goto(`/matches/${match.id}/replay`);
  await waitForText(page, /fails verification.*The signature does not match/);
  await page.unrouteAll();
  await page.route("**/signing-keys", (route) => route.fulfill({ json: { items: [], next: null } }));
  await button(page, "Try again").click();
  await waitForText(page, "signed by a key that is not this server's");
});

test("a signed record whose loadout breaks its commitment is not shown", async () => {
  const match = await (await player("Red")).createMatch({
    game: "auction",
    loadout: PURSE,
    opponent: { bot: "novice" },
  });
  await match.resign();
  const { signature: _, ...record } = await match.transcript();
  record.seats.b.loadout = { purse: 10 };
  const forged = sign(record, "01".repeat(32));
  const page = await visit(null);
  await page.route("**/transcript", (route) => route.fulfill({ json: forged }));
  await page.route("**/signing-keys", (route) => route.fulfill({ json: { items: [forged.signature], next: null } }));
  await page.goto(`/matches/${match.id}/replay`);
  await waitForText(page, "Seat b's loadout does not match its commitment.");
});

test("a game with three seats gets a room, and shows every seat's moves and its team's result", async () => {
  const page = await visit("/");
  await chooseGame(page, "Tug");
  await button(page, "Open a room").click();
  await button(page, "Add a bot to seat B").click();
  await heading(page, "Waiting for 1 more player").waitFor();
  const ally = await (await player("Blue")).joinMatch(matchIdOf(page), {});
  await button(page, "hold").click();
  await heading(page, /^Waiting for .Blue.…/).waitFor();
  await checkScreen(page, "generic-teams");
  await ally.play("heave");
  await heading(page, "Victory").waitFor();
  await waitForText(page, /^You and .Blue. won/);
  const moves = [
    ["Step", "You", "Blue", "Novice bot B"],
    [expect.stringMatching(/^1/), "hold", "heave", "hold"],
  ];
  expect(await rows(page.locator(".move-table"))).toEqual(moves);
  await link(page, "Replay").click();
  await waitForText(page, "So does the secret of the dice.");
  expect(await rows(page.locator(".move-table"))).toEqual(moves);
});
