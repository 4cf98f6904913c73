// Servers that mix built-in games with others, and whose games change between deployments.
import { expect, test } from "vitest";
import { button, checkScreen, heading, link, setUpBrowser, signIn, waitForText } from "./setup.ts";

const { visit, player, deploy } = setUpBrowser({ games: ["riddle"] });
const PURSE = { purse: 5 };
const BOT = { opponent: { bot: "novice" }, stepSeconds: 600 };

test("a built-in game keeps its screens and its ladder beside a studio's game", async () => {
  await deploy(["riddle", "joust"]);
  const page = await visit();
  await heading(page, "Riddle").waitFor();
  await waitForText(page, "Riddle, Plain riddle rules");
  await page.getByRole("radio", { name: "Riddle" }).press("ArrowRight");
  await waitForText(page, "Joust, Tourney rules");
  expect(await page.evaluate(() => document.activeElement.name)).toBe("game");
  await button(page, "Joust now").click();
  await heading(page, "Pass 1 of 5").waitFor();
});

test("a studio's own joust gets the generic screens, even with a loadout saved for the built-in one", async () => {
  await deploy(["ownJoust"]);
  const page = await visit("/account", { expected: /status of 422/ });
  await heading(page, "Account").waitFor();
  await page.evaluate(() =>
    localStorage.setItem("tiltyard-page:loadouts", '{"joust":{"archetype":"duelist","gear":{}}}'),
  );
  await page.goto("/");
  await button(page, "Find an opponent").waitFor();
  expect(await page.getByLabel("Ladder").locator("option").allTextContents()).toEqual(["Joust", "Normalized"]);
  await button(page, "Play now").click();
  await waitForText(page, "The server refused your loadout.");
  await link(page, "Change it in the armoury").click();
  await button(page, "Use the standard loadout").click();
  await button(page, "Save and play").click();
  await button(page, "Play now").click();
  await button(page, "A Fortune").click();
  await link(page, "Replay").click();
  await waitForText(page, "Checked in this browser");
  await link(page, "Ladders").click();
  await waitForText(page, "Rated matches of Joust.");
  expect(await page.getByRole("navigation", { name: "Brackets" }).count()).toBe(0);
});

test("a newer version of a built-in game gets the generic screens", async () => {
  await deploy(["arenaVersion2", "arena"]);
  const page = await visit();
  await button(page, "Play now").click();
  await heading(page, "Step 1: Ready").waitFor();
  await checkScreen(page, "generic-arena");
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await link(page, "Replay").click();
  await waitForText(page, "cannot replay version 2 of this game");
});

test("a built-in game whose views were changed falls back to the generic screens", async () => {
  await deploy(["changedTactics"]);
  const red = await player("Red");
  const match = await red.createMatch({ loadout: (await red.rulesets()).items[0].exampleLoadout, stepSeconds: 600 });
  const page = await visit(`/matches/${match.id}`, { expected: /TypeError/ });
  await button(page, "Accept the challenge").click();
  await waitForText(page, "fog");
  await button(page, "Wedge").click();
  expect((await match.play("line")).reveals).toContainEqual(expect.objectContaining({ seat: "b", move: "wedge" }));
});

test("when games are removed, finished matches keep their results and unfinished ones are called off", async () => {
  await deploy(["auction", "joust"]);
  const client = await player("Veteran");
  const finished = await client.createMatch({ game: "auction", loadout: PURSE, ...BOT });
  while (await finished.turn()) await finished.play("high");
  const unfinished = await client.createMatch({ game: "auction", loadout: PURSE, ...BOT });
  await unfinished.play("high");
  const jousted = await client.createMatch({ game: "joust", loadout: { archetype: "duelist" }, ...BOT });
  await jousted.resign();
  await expect.poll(async () => (await client.history(client.id)).items.length).toBe(2);
  const page = await visit("/account", { expected: /ERR_|WebSocket/ });
  await signIn(page, client);
  await page.goto(`/matches/${unfinished.id}`);
  await heading(page, "Step 2: Bid").waitFor();

  await deploy(["riddle"]);
  await waitForText(page, "The server has removed the version of the game");
  await page.reload();
  await heading(page, "Called off").waitFor();
  await checkScreen(page, "retired");
  await link(page, "Replay").click();
  await waitForText(page, "Checked in this browser");
  await page.getByRole("row", { name: "1. Bid high low" }).waitFor();

  await link(page, "Your profile").click();
  await link(page, "Won (Most lots)").click();
  await heading(page, "Victory").waitFor();
  await page.getByRole("row", { name: "Lots won 3 0" }).waitFor();
  expect(await button(page, "Rematch").count()).toBe(0);
  await page.goto(`/matches/${jousted.id}`);
  await waitForText(page, "won by resignation");
  await checkScreen(page, "unhosted-joust");
});

test("a finished match keeps its result when only its ruleset is removed", async () => {
  await deploy(["joust"]);
  const loadout = { archetype: "duelist" };
  const match = await (await player("Red")).createMatch({ ruleset: "scaled", loadout, ...BOT });
  await match.resign();
  await deploy(["ownJoust"]);
  const page = await visit(`/matches/${match.id}`, { expected: /status of 404/ });
  await waitForText(page, "won by resignation");
});

test("a match that reaches the limit on its length says so", async () => {
  await deploy(["auction"]);
  const match = await (await player("Red")).createMatch({ loadout: PURSE, ...BOT });
  // Playing to the limit takes minutes, so the view of a shorter match is edited.
  const json = { ...(await match.resign()), status: "aborted", result: null, abortReason: "too-long" };
  const page = await visit(null);
  await page.route(`**/v1/matches/${match.id}`, (route) => route.fulfill({ json }));
  await page.goto(`/matches/${match.id}`);
  await page.getByRole("row", { name: "Lots won 0 0" }).waitFor();
  await waitForText(page, "It reached the most moves that a match may have");
});
