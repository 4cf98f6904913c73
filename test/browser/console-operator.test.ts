import { expect, test } from "vitest";
import { Operator, Tiltyard } from "../../src/client/index.ts";
import { check, confirm, dialogOf, enterKey, field, follow, press, recordChanges, shows } from "./console-setup.ts";
import { setUpBrowser } from "./setup.ts";

const OPERATOR_KEY = "the-operator-key-of-the-console-tests-0123456789";
const { visit, player, url } = setUpBrowser({ env: { TILTYARD_OPERATOR_KEY: OPERATOR_KEY } });

const LOADOUT = { archetype: "duelist" };

async function open(address = "", expected = null) {
  const page = await visit(`/console${address}`, { expected });
  await enterKey(page, OPERATOR_KEY);
  return page;
}

/** Both move once, and then `loser` resigns. It returns when the ratings have changed. */
async function ratedMatch(winner, loser, ladder = "normalized") {
  const matches = await Promise.all([
    winner.ladder.findMatch({ ladder, loadout: LOADOUT }),
    loser.ladder.findMatch({ ladder, loadout: { archetype: "charger" } }),
  ]);
  await Promise.all(matches.map(async (match, at) => match.play((await match.turn()).legal[at])));
  await matches[1].resign();
  for (const each of [winner, loser])
    await expect.poll(async () => (await each.player(each.id)).ratings[ladder]?.played).toBe(1);
  return matches[0].id;
}

test("an operator handles a report", async () => {
  const [cheat, victim] = [await player("Ganelon <b>the False</b>"), await player("Oliver")];
  const matchId = await ratedMatch(cheat, victim);
  const text = "<script>alert(1)</script>\nHe knew my moves.";
  await victim.report({ player: cheat.id, reason: "cheating", matchId, text });
  const unfinished = await cheat.createMatch({ loadout: LOADOUT, opponent: { bot: "novice" }, stepSeconds: 600 });

  const page = await open();
  const changes = recordChanges(page);
  expect(await page.locator("blockquote").textContent()).toBe(text);
  await check(page, "reports");
  await follow(page, "The match");
  await press(page, "Void");
  await confirm(page, "Go back");
  expect(changes).toEqual([]);
  await check(page, "match");
  await press(page, "Void");
  await press(dialogOf(page), "Void the match", { clicks: 2 });
  await shows(page, /Oliver. goes from \d+ to 1500/);
  await confirm(page, "Close");

  await follow(page, /^Ganelon/);
  await follow(page, /^Match [0-9a-f]{8}/);
  await press(page, "Abort");
  await confirm(page, "Abort the match");
  await unfinished.refresh();
  expect(unfinished.view.status).toBe("aborted");

  await follow(page, /^Ganelon/);
  await press(page, "Rename");
  await field(page, "New name").fill("Rider 4711");
  await page.getByLabel("Lock the name").check();
  await confirm(page, "Save the name");
  await press(page, "Ban");
  await field(page, "Reason").fill("Cheating");
  await check(page, "ban");
  await confirm(page, "Ban the player", { clicks: 2 });
  await shows(page, "Banned until the ban is lifted");
  expect(await cheat.me()).toMatchObject({ name: "Rider 4711", nameLocked: true, ban: { reason: "Cheating" } });
  await check(page, "player");
  await press(page, /^Close: report/);
  await field(page, "Note").fill("Banned.");
  await confirm(page, "Close the report");
  await shows(page, "No open reports.");

  await follow(page, "Players");
  await page.getByRole("searchbox").fill("rider 47");
  await press(page, "Search");
  await shows(page, "Name locked");
  await check(page, "search");
  await follow(page, "Rider 4711");
  await press(page, "Lift the ban");
  await confirm(page, "Lift it");
  expect((await cheat.me()).ban).toBeFalsy();

  const sent = [...changes].reverse();
  const { items } = await new Operator({ url: url(""), key: OPERATOR_KEY }).audit({ limit: 6 });
  expect(sent).toHaveLength(6);
  expect(items.map(({ method }) => method)).toEqual(sent.map((each) => each.split(" ")[0]));
  await follow(page, "Audit log");
  await shows(page, "Void match");
  await check(page, "audit");
  await follow(page, "Reports");
  await follow(page, "Closed");
  await shows(page, "Banned.");
  await follow(page, "Matches");
  await check(page, "match-search");
  await page.getByRole("textbox").fill(url(`/matches/${matchId}/replay`));
  await press(page, "Open");
  await shows(page, "Voided");
});

test("an operator makes a ladder, reads its figures, voids a player's matches and starts a season", async () => {
  const page = await open("#/ladders");
  await press(page, "New ladder");
  await field(page, "Name").fill("Winter cup");
  await field(page, "Id").fill("winter");
  await check(page, "new-ladder");
  await confirm(page, "Create the ladder");
  await shows(page, "This season has no rated matches.");

  const winner = await player("Marfisa");
  await ratedMatch(winner, await player("Astolfo"), "winter");
  const operator = new Operator({ url: url(""), key: OPERATOR_KEY });
  await expect.poll(async () => (await operator.figures("winter")).sample.sides).toBe(2);
  await follow(page, "Ladders");
  await check(page, "ladders");
  await follow(page, "Winter cup");
  await expect.poll(() => page.getByRole("row", { name: /^Duelist/ }).textContent()).toMatch(/\(1\)50%100%/);
  await check(page, "ladder");

  await page.goto(`/console#/players/${winner.id}`);
  await press(page, "Void recent matches");
  await press(dialogOf(page), "Void the matches");
  await shows(page, "Voided 1 match.");
  await confirm(page, "Close");

  await page.goto("/console#/ladders/winter");
  await press(page, "Next season");
  await confirm(page, "Start the season", { clicks: 2 });
  await field(page, "Figures for").waitFor();
  await press(page, "Next season");
  await field(page, "Starts at").fill(new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 16));
  await confirm(page, "Start the season");
  await press(page, "Call off: season 3");
  await confirm(page, "Call it off");
  await press(page, "Change settings");
  await field(page, "Seconds for each move").fill("45");
  await confirm(page, "Save");
  await press(page, "Close the ladder");
  await confirm(page, "Close it");
  const winter = (await winner.ladder.list({ closed: true })).find(({ id }) => id === "winter");
  expect(winter).toMatchObject({ season: 2, seasonEndsAt: null, closed: true, options: { stepSeconds: 45 } });
});

test("an operator grants and revokes an item", async () => {
  const buyer = await player("Rinaldo");
  const owned = async () => (await buyer.inventory.owned()).items.map(({ id }) => id);
  const page = await open(`#/players/${buyer.id}`);
  await press(page, "Grant");
  const item = await field(page, "Item").inputValue();
  await field(page, "Reason").fill("A lost receipt");
  await confirm(page, "Grant the item");
  await expect.poll(() => page.locator(".owned").textContent()).toBe(item);
  expect(await owned()).toEqual([item]);
  await page.getByText("Ledger").click();
  await shows(page, "A lost receipt");
  await check(page, "inventory");
  await press(page, "Revoke");
  await confirm(page, "Revoke the item");
  expect(await owned()).toEqual([]);
});

test("an operator makes, rotates and revokes a key", async () => {
  const works = (key) =>
    new Tiltyard({ url: url(""), key }).tournaments.list().then(
      () => true,
      () => false,
    );
  const page = await open("#/keys");
  await press(page, "New key");
  await field(page, "Name").fill("Spring league");
  await check(page, "new-key");
  await press(dialogOf(page), "Create the key");
  const first = await field(page, "The new key").inputValue();
  await check(page, "secret");
  await confirm(page, "Close");
  await check(page, "keys");
  expect(await works(first)).toBe(true);

  await press(page, "Rotate: Spring league");
  await page.getByLabel("Hours for which").fill("0");
  await press(dialogOf(page), "Rotate the key");
  const second = await field(page, "The new key").inputValue();
  await confirm(page, "Close");
  expect([await works(first), await works(second)]).toEqual([false, true]);
  await press(page, "Revoke: Spring league");
  await confirm(page, "Revoke the key");
  expect(await works(second)).toBe(false);
});
