// A server where players may use only the items that they own.
import { describe, expect, test } from "vitest";
import { button, checkScreen, heading, link, matchIdOf, setUpBrowser, waitForText } from "./setup.ts";

const env = { TILTYARD_GEAR: "owned" };
const offered = (page, label) => page.getByLabel(label).locator("option").allTextContents();

describe("the joust", () => {
  const { visit, visitAs, player, operator, organizer } = setUpBrowser({ env });
  const gearIn = async (client, page) => (await client.match(matchIdOf(page))).view.loadout.gear;

  test("a visitor owns nothing, and plays at the first tap", async () => {
    const page = await visit("/armoury");
    await waitForText(page, "you own none yet");
    expect(await offered(page, "Lance rarity")).toEqual(["None owned"]);
    expect(await offered(page, "Every slot")).toEqual(["Empty"]);
    await page.goto("/");
    await button(page, "Joust now").click();
    await heading(page, "Pass 1 of 5").waitFor();
  });

  test("the armoury offers what is owned, and follows grants and revocations", async () => {
    const own = await player("Own");
    const change = (request) => operator().inventory.grant(own.id, request);
    await change({ grant: ["lance/common", "lance/epic"] });
    const page = await visitAs(own, "/armoury");
    await waitForText(page, "You own 2 pieces of gear");
    expect(await offered(page, "Lance rarity")).toEqual(["Empty", "Common", "Epic"]);
    await change({ grant: ["helm/giga"] });
    await waitForText(page, "You own 3 pieces of gear");
    await page.getByLabel("Every slot").selectOption("best");
    await checkScreen(page, "armoury-owned");
    await button(page, "Save and play").click();
    await waitForText(page, "Duelist with 2 pieces of gear");

    await change({ revoke: ["helm/giga"] });
    await waitForText(page, "Duelist with 1 piece of gear");
    await link(page, "Visit the armoury").click();
    await waitForText(page, "so it has been taken off");
    await button(page, "Save and play").click();
    await button(page, "Joust now").click();
    await heading(page, "Pass 1 of 5").waitFor();
    expect(await gearIn(own, page)).toEqual({ lance: expect.objectContaining({ rarity: "epic" }) });
  });

  test.each([
    ["locked", "but for what you no longer own"],
    ["fixed", "The loadout that the organizer has chosen"],
  ])("an entrant who loses an item still joins a tournament whose loadouts are %s", async (loadouts, shown) => {
    const [club, own, rival] = [await organizer(), await player("Own"), await player("Red")];
    await operator().inventory.grant(own.id, { grant: ["lance/rare"] });
    const { id } = await club.create({ name: "Cup", format: "single-elimination", loadouts });
    await rival.tournaments.enter(id, loadouts === "fixed" ? {} : { loadout: { archetype: "charger" } });
    const page = await visitAs(own, `/tournaments/${id}`);
    await button(page, "Enter the tournament").click();
    await waitForText(page, "You are entered");
    await operator().inventory.grant(own.id, { revoke: ["lance/rare"] });
    await club.start(id);
    await waitForText(page, shown);
    await button(page, "Join the match").click();
    await heading(page, /Waiting for/).waitFor();
    expect(await gearIn(own, page)).toEqual({});
  });
});

describe("a game with generic screens", () => {
  const { visitAs, player, operator } = setUpBrowser({ env, games: ["auction"] });

  test("its armoury lists what is owned, and a refusal names what is not", async () => {
    const own = await player("Own");
    await operator().inventory.grant(own.id, { grant: ["purse/3"] });
    const page = await visitAs(own, "/", { expected: /status of 422/ });
    await button(page, "Play now").click();
    await waitForText(page, "You do not own purse/5");
    await link(page, "Change it in the armoury").click();
    await waitForText(page, "You own 1 of this game's 11");
    await page.getByLabel("Your loadout").fill('{"purse": 3}');
    await checkScreen(page, "generic-armoury-owned");
    await button(page, "Save and play").click();
    await button(page, "Play now").click();
    await heading(page, "Step 1: Bid").waitFor();
  });
});
