import { expect, test } from "vitest";
import { button, heading, link, setUpBrowser, signIn, waitForText } from "./setup.ts";

const { visit, player, customRuleset } = setUpBrowser();
const radio = (page, name) => page.getByRole("radio", { name });
const question = (page) => heading(page, "Leave without saving?");

test("a link, Back and a reload each ask before dropping edits, and only if there are some", async () => {
  const page = await visit("/");
  await link(page, /^Armoury$/).click();
  await radio(page, "Bulwark").check();

  await link(page, "Ladders").click();
  await button(page, "Keep editing").click();
  await page.evaluate(() => history.back());
  await button(page, "Keep editing").click();
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
  expect(await radio(page, "Bulwark").isChecked()).toBe(true);

  await page.evaluate(() => history.back());
  await button(page, "Discard changes").click();
  await button(page, "Joust now").waitFor();

  await link(page, /^Armoury$/).click();
  expect(await radio(page, "Bulwark").isChecked()).toBe(false);
  const name = page.getByRole("textbox", { name: "Name" });
  const saved = await name.inputValue();
  await name.fill("Someone else");
  await name.fill(saved);
  await page.evaluate(() => history.back());
  await button(page, "Joust now").waitFor();

  await link(page, /^Armoury$/).click();
  await name.fill("Someone else");
  await link(page, "Ladders").click();
  await question(page).waitFor();
  await button(page, "Discard changes").click();
  await page.waitForURL("/ladders");
});

test("painting changes only the cloth and the part that were meant", async () => {
  const client = await player("Herald", {
    caparison: { field: "gules", charge: "lion" },
    pennon: { field: "azure" },
    tabard: { field: "sable" },
  });
  const page = await visit("/account");
  await signIn(page, client);
  async function paint(steps) {
    await link(page, /^Armoury$/).click();
    await steps();
    await button(page, "Save and play").click();
    await page.waitForURL("/");
    return (await client.me()).cosmetics;
  }
  expect(await paint(() => page.getByRole("group", { name: "Field" }).getByLabel("vert").check())).toMatchObject({
    caparison: { field: "gules", charge: "lion" },
    pennon: { field: "azure" },
    tabard: { field: "vert" },
  });
  const allWithStars = await paint(async () => {
    await radio(page, "All three").check();
    await radio(page, "Mullet").check();
  });
  expect(allWithStars).toMatchObject({
    caparison: { field: "gules", charge: "mullet" },
    pennon: { field: "azure", charge: "mullet" },
    tabard: { field: "vert", charge: "mullet" },
  });
});

test("opened from a challenge, it shows the numbers of that challenge's ruleset", async () => {
  const changes = { archetypes: { charger: { momentum: 91 } } };
  const { host, ruleset } = await customRuleset({ base: "classic", changes }, { name: "Red" });
  const page = await visit(null);
  for (const [id, momentum] of [
    ["balanced", 74],
    [ruleset, 91],
  ]) {
    const match = await host.createMatch({ ruleset: id, loadout: { archetype: "duelist" } });
    await page.goto(`/armoury?for=${match.id}`);
    await radio(page, `Charger ${momentum} momentum`).check();
    await page.getByLabel("Every slot").selectOption("none");
    await waitForText(page, "The numbers are for your match");
    expect(await page.locator(".stats strong").first().textContent()).toBe(String(momentum));
    await button(page, "Save and play").click();
    await button(page, "Accept the challenge").waitFor();
    await waitForText(page, /Charger with/);
  }
});
