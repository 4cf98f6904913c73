import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { Tiltyard } from "../../src/client/index.ts";
import { workbook } from "../support/rosters.ts";
import { check, confirm, dialogOf, enterKey, field, follow, press, recordChanges, shows } from "./console-setup.ts";
import { setUpBrowser } from "./setup.ts";

const OPERATOR_KEY = "the-operator-key-of-the-console-tests-0123456789";
const { visit, url } = setUpBrowser({ env: { TILTYARD_OPERATOR_KEY: OPERATOR_KEY } });

const MARKUP = "<img src=x onerror=alert(1)>";
const ROSTER = workbook({
  Entries: [
    ["Spring sign-ups"],
    ["Name", "Known as", "Seed", "Ref", "Sead"],
    ["B. of Clermont", "Bradamante", 1, "007"],
    ["R. of Anjou", "Roland, Count of Anjou and of Brittany", 2, "B-12"],
    ["M. of India", "Marfisa", 3],
    ["A. Nonymous", MARKUP, 4],
    ["A. of England", "Astolfo", 5],
  ].map((row) => row.map((cell) => (typeof cell === "string" ? cell.replaceAll("<", "&lt;") : cell))),
  Notes: [["Bring lances"]],
});

async function organizer(scopes = ["tournaments", "webhooks"], expected = null) {
  const { key } = await new Tiltyard({ url: url(""), key: OPERATOR_KEY }).keys.create({ name: "Club", scopes });
  const page = await visit("/console", { expected });
  await enterKey(page, key);
  return { page, key, club: new Tiltyard({ url: url(""), key }) };
}

const choose = (page, name, content) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(content)], fileName));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.locator(".drop-zone").dispatchEvent("drop", { dataTransfer });
}

async function rule(page, button, winner) {
  await press(page, button);
  await dialogOf(page).getByRole("radio", { name: winner }).check();
  await confirm(page, "Make the ruling");
}

test("an organizer runs an event from a workbook to a champion", async () => {
  const { page, club } = await organizer();
  const changes = recordChanges(page);
  await follow(page, "New event");
  await field(page, "Name").fill("Spring Tilt");
  await field(page, "Minutes of check-in").fill("30");
  await check(page, "new-event");
  await press(page, "Create the event", { clicks: 2 });

  await follow(page, "Upload a roster");
  await page.locator(".drop-zone").waitFor();
  await drop(page, "sign-ups.xlsx", ROSTER);
  await shows(page, "B. of Clermont");
  await field(page, "Name column").selectOption("Known as");
  await shows(page, MARKUP);
  expect(await page.locator(".facts").last().textContent()).toMatch(/ignored.*Name.*Sead/);
  expect(await page.locator(".warnings").textContent()).toContain("Notes");
  await check(page, "roster");
  const [{ id }] = (await club.tournaments.list()).items;
  expect((await club.tournaments.get(id)).entrants).toEqual([]);
  await press(page, "Enter 5 players", { clicks: 2 });

  const players = {};
  for (const name of ["Bradamante", "Roland"]) {
    players[name] = new Tiltyard({ url: url("") });
    const link = await page.getByLabel(new RegExp(`^Link for .${name}`)).inputValue();
    expect((await players[name].signInWithLink(link)).name).toContain(name);
  }
  const marfisasLink = page.getByLabel(/^Link for .Marfisa/);
  const lost = await marfisasLink.inputValue();
  await press(page, "New link: Marfisa");
  await confirm(page, "Make a new link");
  await expect.poll(() => marfisasLink.inputValue()).not.toBe(lost);
  await check(page, "links");

  await follow(page, "Pairings");
  await shows(page, "Round 3");
  await check(page, "preview");
  await follow(page, "Entrants");
  await players.Bradamante.tournaments.checkIn(id);
  await shows(page, "1 checked in");
  for (const name of ["Roland", "Marfisa", "<img"]) await press(page, new RegExp(`^Check in: ${name}`), { clicks: 2 });
  await shows(page, "4 checked in");
  await check(page, "check-in");

  await press(page, "Start");
  await shows(page, /Dropped.*Astolfo/);
  await check(page, "start");
  await confirm(page, "Start now", { clicks: 2 });
  await press(page, /^Rule: Bradamante/);
  await check(page, "ruling");
  await confirm(page, "Go back");
  await rule(page, /^Rule: Bradamante/, "Bradamante");

  await follow(page, "Entrants");
  await press(page, "Disqualify: Marfisa");
  await confirm(page, "Disqualify");
  await press(page, "Reinstate: Marfisa");
  await confirm(page, "Reinstate");
  await follow(page, "Pairings");
  await rule(page, /^Rule: Roland.* against Marfisa/, "Roland");
  await page.getByRole("button", { name: /^Rule: Bradamante against Roland/ }).waitFor();
  await check(page, "pairings");

  const final = async () => (await club.tournaments.get(id)).pairings.at(-1).matchIds.at(-1);
  await expect.poll(final).toBeDefined();
  await players.Bradamante.joinMatch(await final());
  await (await players.Roland.joinMatch(await final())).resign();
  await shows(page, /Bradamante. is the champion/);
  await follow(page, "Results");
  await check(page, "results");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export standings")]);
  expect(download.suggestedFilename()).toBe("Spring Tilt standings.csv");
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^\ufeffrank,player,name,ref.*\r\n1,\w+,Bradamante,007/);

  expect(changes.map((each) => each.split("/").at(-1))).toEqual([
    ...["tournaments", "roster", "link", "check-in", "check-in", "check-in", "start"],
    ...["ruling", "disqualify", "reinstate", "ruling"],
  ]);
  await follow(page, "Events");
  await shows(page, "Finished");
  await check(page, "events");
  await follow(page, "Audit log");
  await shows(page, "Disqualify");
});

test("an edit sends only what changed, and a refusal names its cause", async () => {
  const { page, club } = await organizer(["tournaments"], /status of 4(00|03|04|22)/);
  const { id } = await club.tournaments.create({ name: "Autumn", format: "swiss", rounds: 3, checkInSeconds: 100 });
  await page.goto(`/console#/events/${id}/options`);
  expect(await field(page, "Minutes of check-in").inputValue()).toBe("1.67");
  await field(page, "Most entrants").fill("1");
  await press(page, "Save");
  await expect.poll(() => page.getByRole("alert").textContent()).toMatch(/^Most entrants: .*2/);
  await check(page, "options");
  await club.tournaments.change(id, { bestOf: 3 });
  await field(page, "Most entrants").fill("16");
  await field(page, "Format").selectOption("groups");
  await press(page, "Save");
  await shows(page, "The options are saved.");
  const saved = { format: "groups", rounds: null, maxEntrants: 16, bestOf: 3, checkInSeconds: 100 };
  expect(await club.tournaments.get(id)).toMatchObject(saved);

  await follow(page, "Roster");
  await choose(page, "huge.csv", "x".repeat(1024 * 1024 + 1));
  await shows(page, /larger than a roster may be/);
  await choose(page, "odd.csv", "Who,Town\nIda,Ely\nBo,Rye\n");
  await shows(page, /no header that is known/);
  await check(page, "roster-refused");
  await field(page, "Name column").fill("Who");
  await field(page, "Name column").press("Enter");
  await press(page, "Enter 2 players");
  await shows(page, "Sign-in links");

  await press(page, "Delete");
  await confirm(page, "Delete the event");
  await shows(page, "This key has no events yet.");
  await follow(page, "Webhooks");
  await shows(page, 'This key lacks the scope "webhooks".');
});

test("a webhook delivery can be seen and replayed", async () => {
  const received = [];
  const receiver = createServer((request, response) => {
    received.push(request.headers["webhook-id"]);
    response.end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => receiver.close());
  await once(receiver, "listening");
  const hook = `http://127.0.0.1:${receiver.address().port}/hook`;

  const { page } = await organizer();
  await follow(page, "Webhooks");
  await press(page, "Add an endpoint");
  await field(page, "URL").fill(hook);
  await press(dialogOf(page), "Add");
  expect(await field(page, "Signing secret").inputValue()).toMatch(/^whsec_/);
  await confirm(page, "Close");
  await check(page, "webhooks");
  await follow(page, hook);
  await press(page, "Send a test");
  await expect.poll(() => received.length).toBe(1);
  await press(page, /^Replay/);
  await confirm(page, "Send again");
  await expect.poll(() => received).toEqual([received[0], received[0]]);
  await press(page, "Refresh");
  await shows(page, "Last answer: 200");
  await check(page, "deliveries");
});

test("the key is in no address or storage, and a reload asks for it again", async () => {
  const { page, key } = await organizer(["tournaments"], /status of 401/);
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  await follow(page, "Audit log");
  await shows(page, "Nothing has been recorded.");
  expect([page.url(), ...addresses, await page.content()].join()).not.toContain(key);
  expect(await page.context().storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);

  await page.reload();
  await field(page, "Key").fill(`${key}x`);
  await press(page, "Open the console");
  await page.getByRole("alert").waitFor();
  await check(page, "key");
  await enterKey(page, key);
  await shows(page, "Nothing has been recorded.");
  await press(page, "Forget the key");
  expect(await field(page, "Key").inputValue()).toBe("");
});
