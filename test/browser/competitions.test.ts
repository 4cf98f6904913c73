import { expect, test } from "vitest";
import { announced, button, checkScreen, heading, link, matchIdOf, setUpBrowser, waitForText } from "./setup.ts";

const { visit, visitAs, player, organizer } = setUpBrowser();
const NAMES = ["Bradamante", "Roland", "Marfisa", "Ruggiero", "Astolfo", "Rinaldo of Montalbano"];

async function tournamentOf(format, size) {
  const club = await organizer();
  const { id } = await club.create({ name: "Spring Tilt", format });
  const players = await Promise.all(NAMES.slice(0, size).map((name) => player(name)));
  for (const each of players) await each.tournaments.enter(id);

  /** Seat b resigns each pairing that is under way. */
  async function playRound() {
    const playing = async () => (await club.get(id)).pairings.filter(({ status }) => status === "playing");
    await expect.poll(async () => (await playing()).every(({ matchIds }) => matchIds.length > 0)).toBe(true);
    const pairings = await playing();
    for (const { a, b, matchIds } of pairings) {
      const join = (playerId) => players.find((each) => each.id === playerId).joinMatch(matchIds.at(-1));
      await join(a);
      await (await join(b)).resign();
    }
    await expect
      .poll(async () => (await playing()).some((each) => pairings.some((old) => old.id === each.id)))
      .toBe(false);
  }
  return { club, id, playRound };
}

test("a bracket advances to its champion without a reload", async () => {
  const { club, id, playRound } = await tournamentOf("single-elimination", 6);
  const page = await visit(`/tournaments/${id}`);
  await button(page, "Enter the tournament").click();
  await waitForText(page, "You are entered");
  await checkScreen(page, "entry");
  await button(page, "Withdraw").click();
  await button(page, "Yes, withdraw").click();
  await button(page, "Enter the tournament").waitFor();

  await club.start(id);
  const finalists = () => page.locator(".round").last().locator("bdi").allTextContents();
  await heading(page, "Quarter-finals").waitFor();
  await playRound();
  expect(await finalists()).toEqual([]);
  await playRound();
  await expect.poll(finalists).toEqual(["Bradamante", "Roland"]);
  await checkScreen(page, "bracket");
  await playRound();
  await expect.poll(() => announced(page)).toMatch(/Bradamante. is the champion/);
});

test.each(["swiss", "double-elimination"])("a %s's table follows its results", async (format) => {
  const { club, id, playRound } = await tournamentOf(format, 4);
  await club.start(id);
  const page = await visit(`/tournaments/${id}`);
  await heading(page, "Standings").waitFor();
  await playRound();
  await expect.poll(() => page.getByRole("cell", { name: "1–0–0" }).count()).toBe(2);
  await checkScreen(page, format);
});

test("a sign-in link is used up only by its button, and leads to the entrant's next match", async () => {
  const club = await organizer();
  const { id } = await club.create({ name: "Club Night", format: "round-robin", entry: "invited" });
  const [first, second] = (await club.uploadRoster(id, "name\nBradamante\nRoland\n")).items;
  const preview = await visit(first.link, { expected: /status of 401/ });
  await button(preview, "Sign in").waitFor();
  await checkScreen(preview, "enter");

  const early = await visit(first.link);
  await button(early, "Sign in").click();
  await waitForText(early, "Club Night: no match is ready for you yet");
  expect(early.url()).not.toContain("tyl_");
  await checkScreen(early, "next");
  await button(preview, "Sign in").click();
  await waitForText(preview, "That link has been used");

  await club.start(id);
  await button(early, "Join the match").click();
  const late = await visit(second.link);
  await button(late, "Sign in").click();
  await button(late, "Join the match").click();
  await heading(early, "Pass 1 of 5").waitFor();
  await link(late, "See the tournament").click();
  await link(late, "Your match is ready").click();
  await heading(late, "Pass 1 of 5").waitFor();
  expect(matchIdOf(late)).toBe(matchIdOf(early));
});

test("where loadouts are chosen per match, an entrant may join with the armoury's", async () => {
  const [club, first, second] = [await organizer(), await player("Changer"), await player("Keeper")];
  const { id } = await club.create({ name: "Open Lists", format: "round-robin", loadouts: "per-match" });
  for (const each of [first, second]) await each.tournaments.enter(id, { loadout: { archetype: "charger" } });
  await club.start(id);
  const page = await visitAs(first);
  await button(page, "Join with the armoury's").click();
  await heading(page, /Waiting for .Keeper/).waitFor();
  expect((await first.match(matchIdOf(page))).view.loadout.archetype).toBe("duelist");
});

test("the ladder queue can be left, finds an opponent, and the result reaches ladder and profile", async () => {
  const page = await visit("/ladders");
  await waitForText(page, "Nobody has played in this bracket yet");
  await button(page, "Find an opponent").click();
  await button(page, "Stop looking").click();
  await button(page, "Find an opponent").click();
  await waitForText(page, "Looking for an opponent");

  const rival = await player("Marfisa");
  const match = await rival.ladder.findMatch({ ladder: "joust", loadout: { archetype: "charger" } });
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await heading(page, "Defeat").waitFor();
  expect(matchIdOf(page)).toBe(match.id);

  await expect.poll(async () => (await rival.ladder.page("joust")).items.length).toBe(2);
  await link(page, "The ladder").click();
  await waitForText(page, "You are ranked 2 of 2");
  await checkScreen(page, "ladder");
  await link(page, "Marfisa").click();
  await page.getByRole("img", { name: /Rating from 1500 to 16\d\d over 1 match/ }).waitFor();
  await link(page, "Won by resignation").waitFor();
  await checkScreen(page, "profile");
});

/** A tournament between the page's player and Red, whom the test plays. */
async function duelCup(options, others = []) {
  const [club, own, rival] = [await organizer(), await player("Own"), await player("Red")];
  const { id } = await club.create({ name: "Cup", format: "single-elimination", ...options });
  for (const each of [own, rival, ...others]) await each.tournaments.enter(id);
  return { club, id, own, rival };
}

test("an entrant is taken to each match of a series from any screen, and their pairing says to play", async () => {
  const { club, id, own, rival } = await duelCup({ bestOf: 3 });
  const page = await visitAs(own, "/ladders");
  await heading(page, "Ladders").waitFor();
  await club.start(id);
  await heading(page, /Your match against .Red/).waitFor();
  await link(page, "See the tournament").click();
  await link(page, "Play your match").click();
  await button(page, "Join the match").click();
  await heading(page, /Waiting for .Red/).waitFor();
  const firstId = matchIdOf(page);

  await link(page, "Account").click();
  const first = await rival.joinMatch(firstId);
  await heading(page, "Pass 1 of 5").waitFor();
  await first.resign();
  await link(page, "Your next match is ready").waitFor();
  await button(page, "Join the match").waitFor();
  expect((await club.get(id)).pairings[0].matchIds).toEqual([firstId, matchIdOf(page)]);
});

test("a call does not drop unsaved edits, and an entry is withdrawn only when confirmed", async () => {
  const { club, id, own } = await duelCup({});
  const page = await visitAs(own, `/tournaments/${id}`);
  await button(page, "Withdraw").click();
  await button(page, "Stay in").click();
  await link(page, /^Armoury/).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Edited");
  await club.start(id);
  await page.getByText(/Your match is ready, against .Red/).waitFor();
  await button(page, "Save and play").click();
  await button(page, "Join the match").waitFor();
  expect((await own.me()).name).toBe("Edited");
});

test("an overturned result changes the champion without a reload", async () => {
  const { club, id, own, rival } = await duelCup({});
  const [final] = (await club.start(id)).pairings;
  await club.rule(id, final.id, own.id);
  const page = await visit(`/tournaments/${id}`);
  await waitForText(page, /Own. is the champion/);
  await club.rule(id, final.id, rival.id);
  await waitForText(page, /Red. is the champion/);
});

test("players who never came are not named as winners", async () => {
  const { club, id } = await duelCup({ joinSeconds: 1 });
  await club.start(id);
  await waitForText(await visit(`/tournaments/${id}`), "It is over, with no champion");
});

test("the waiting screen promises nothing to a player who is out", async () => {
  const { club, id, own } = await duelCup({}, [await player("Third"), await player("Fourth")]);
  const { pairings } = await club.start(id);
  const page = await visitAs(own, "/next");
  await button(page, "Join the match").waitFor();
  const pairing = pairings.find(({ a }) => a === own.id);
  await club.rule(id, pairing.id, own.id);
  await heading(page, /Called off|Victory/).waitFor();
  await page.goto("/next");
  await waitForText(page, "no match is ready for you yet");
  await club.rule(id, pairing.id, pairing.b);
  await waitForText(page, "You are out of the tournament.");
  expect(await page.locator("main").textContent()).not.toContain("takes you there");
});
