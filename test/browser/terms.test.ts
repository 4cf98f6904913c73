// What the page says of a match before the player agrees to it, and after.
import { expect, test } from "vitest";
import { button, checkScreen, heading, link, matchIdOf, saveArchetype, setUpBrowser, waitForText } from "./setup.ts";

const DUELIST = { archetype: "duelist" };
const LADDER = { ladder: "joust", loadout: DUELIST };

const terms = (page) => page.locator(".terms dd").allTextContents();

const { visit, visitAs, player, organizer } = setUpBrowser({ env: { TILTYARD_RATED_PER_PAIR_PER_DAY: "1" } });
const viewOf = async (client, page) => (await client.match(matchIdOf(page))).view;

async function finishedMatch() {
  const [own, rival] = [await player("Own"), await player("Red")];
  const match = await rival.createMatch({ loadout: DUELIST });
  await own.joinMatch(match.id, DUELIST);
  await match.resign();
  return { own, rival, match, page: await visitAs(own, `/matches/${match.id}`) };
}

test("a challenge gives its ruleset, every clock and the loadout, and says that it is unrated", async () => {
  const options = { ruleset: "scaled", stepSeconds: 60, reserveSeconds: 120 };
  const match = await (await player("Red")).createMatch({ loadout: DUELIST, ...options });
  const page = await visit(`/matches/${match.id}`);
  await heading(page, "challenges you").waitFor();
  expect(await terms(page)).toEqual([
    "Unrated. Joust, Scaled rules.",
    "1 minute for each choice, plus 2 minutes of reserve for the whole match. " +
      "5 minutes for the first move, or the match is called off.",
    expect.stringMatching(/^Duelist with \d pieces? of gear, as .*Change that$/),
  ]);
});

test("an open challenge says that it has the earlier loadout, and can be replaced", async () => {
  const own = await player("Own");
  const page = await visitAs(own);
  await button(page, "Challenge a friend").click();
  await heading(page, "Your challenge is ready").waitFor();
  const first = await own.match(matchIdOf(page));
  await link(page, /^Armoury/).click();
  await saveArchetype(page, "Bulwark");
  await link(page, "Review the challenge").click();
  await waitForText(page, "This challenge keeps your earlier loadout");
  await checkScreen(page, "outdated-challenge");
  await button(page, "Use the new loadout").click();
  await button(page, "Yes, replace it").click();
  await page.locator(".terms", { hasText: "Bulwark" }).waitFor();
  expect(await viewOf(own, page)).toMatchObject({ loadout: { archetype: "bulwark" }, options: first.view.options });
  expect((await first.refresh()).status).toBe("aborted");
});

test("a tournament's entry says that it has the earlier loadout, and can be changed", async () => {
  const [club, own, rival] = [await organizer(), await player("Own"), await player("Red")];
  const { id } = await club.create({ name: "Cup", format: "swiss", rounds: 3, ruleset: "scaled", joinSeconds: 600 });
  const page = await visitAs(own, `/tournaments/${id}`);
  await waitForText(page, "Joust, Scaled rules · Swiss · 3 rounds");
  await waitForText(page, "10 minutes to join, and as long for the first move, or you forfeit.");
  await button(page, "Enter the tournament").click();
  await waitForText(page, "You are entered");
  await link(page, /^Armoury/).click();
  await saveArchetype(page, "Bulwark");
  await link(page, "Review the entry").click();
  await button(page, "Use the armoury's loadout").click();
  await page.locator(".terms", { hasText: "Bulwark" }).waitFor();

  await rival.tournaments.enter(id);
  await club.start(id);
  await waitForText(page, /Bulwark with .* as entered\. It is locked/);
  await button(page, "Join the match").click();
  await heading(page, "Waiting for").waitFor();
  expect((await viewOf(own, page)).loadout.archetype).toBe("bulwark");
});

test("a rematch uses the armoury's loadout, and can be offered again once withdrawn or played", async () => {
  const { own, rival, match, page } = await finishedMatch();
  const result = `/matches/${match.id}`;
  await waitForText(page, "Unrated match.");
  await link(page, "Change that").click();
  await saveArchetype(page, "Bulwark");
  await button(page, "Rematch").click();
  await heading(page, "Waiting for").waitFor();
  expect((await viewOf(own, page)).loadout.archetype).toBe("bulwark");
  await page.goBack();
  await waitForText(page, "You have offered a rematch");
  await link(page, "Go to the rematch").click();
  await button(page, "Withdraw").click();
  await button(page, "Yes, call it off").click();
  await heading(page, "Called off").waitFor();

  const theirs = await visitAs(rival, result);
  await button(theirs, "Rematch").click();
  await heading(theirs, "Waiting for").waitFor();
  await page.goto(result);
  await waitForText(page, /Red. offers a rematch/);
  await link(page, "Go to the rematch").click();
  await button(page, "Accept the challenge").click();
  await heading(theirs, "Pass 1 of 5").waitFor();
  const played = await rival.match(matchIdOf(theirs));
  await page.goto(result);
  await waitForText(page, "Your rematch is under way");
  await played.resign();
  await button(page, "Rematch").click();
  await button(theirs, "Accept the rematch").click();
  await heading(page, "Pass 1 of 5").waitFor();
  expect(matchIdOf(page)).toBe((await played.refresh()).rematchId);
});

test("a rematch against a bot is a new match, with both equipped from the armoury", async () => {
  const own = await player("Own");
  const match = await own.createMatch({ loadout: { archetype: "charger" }, opponent: { bot: "nash" } });
  await match.resign();
  await (await match.rematch()).resign();
  const page = await visitAs(own, `/matches/${match.id}`);
  await button(page, "Rematch").click();
  await heading(page, "Pass 1 of 5").waitFor();
  const riders = { a: DUELIST, b: DUELIST };
  expect(await viewOf(own, page)).toMatchObject({ bot: { level: "nash" }, state: { riders } });
});

test("a rated result shows the change of rating, and an unrated ladder match says so", async () => {
  const [own, rival] = [await player("Own"), await player("Red")];
  const page = await visitAs(own);
  await waitForText(page, "Joust, Tourney rules. 30 seconds for each choice, plus 1 minute of reserve");
  await button(page, "Find an opponent").click();
  const first = await rival.ladder.findMatch(LADDER);
  expect(first.view.options).toMatchObject({ stepSeconds: 30, reserveSeconds: 60 });
  await waitForText(page, "This match is rated");
  await first.resign();
  await waitForText(page, "Your rating went from 1500 to 1662 (+162).");
  await checkScreen(page, "rated-result");
  await page.reload();
  await waitForText(page, "Your rating went from 1500 to 1662 (+162).");

  await link(page, "Back to the lobby").click();
  await button(page, "Find an opponent").click();
  const second = await rival.ladder.findMatch(LADDER);
  await waitForText(page, "This match is unrated");
  await second.resign();
  await waitForText(page, "Unrated match.");
});
