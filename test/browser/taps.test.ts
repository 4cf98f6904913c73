import { expect, test } from "vitest";
import { CONTACT } from "../support/push.ts";
import { FIGHTER, REFUSED, SQUAD } from "./game-setup.ts";
import { button, doubleTap, heading, link, matchIdOf, saveArchetype, setUpBrowser } from "./setup.ts";

const { visit, visitAs, player, organizer } = setUpBrowser({ env: { TILTYARD_WEB_PUSH_CONTACT: CONTACT } });
const DUELIST = { archetype: "duelist" };

/** Returns a function that double-taps a button, and checks that it sent exactly these requests. */
function tapperFor(page) {
  const sent = new Map();
  page.on("request", (request) => {
    const { pathname } = new URL(request.url());
    if (["GET", "HEAD"].includes(request.method()) && !pathname.endsWith("/export")) return;
    const name = `${request.method()} ${pathname.slice(3).replace(/[\w-]{20,}/g, "ID")}`;
    // A move that is slow to be confirmed is sent again unchanged.
    if (pathname.includes("/steps/")) sent.set(pathname + request.postData(), "a move");
    else sent.set(request, name);
  });
  return async (control, outcome, ...requests) => {
    const before = sent.size;
    await doubleTap(page, button(page, control), outcome);
    await page.evaluate(() => fetch("/icon.svg"));
    expect([...sent.values()].slice(before), String(control)).toEqual(requests);
  };
}

test("every button that sends something sends it once when double-tapped", async () => {
  const [own, rival, club] = [await player("Own"), await player("Red"), await organizer()];
  const page = await visit("/account", { expected: REFUSED });
  const twice = tapperFor(page);
  const text = (words) => page.locator("main").getByText(words).first();
  const confirm = async (label, yes, outcome, ...requests) => {
    await twice(label, button(page, yes));
    await twice(yes, outcome, ...requests);
  };
  const resign = () => confirm("Resign", "Yes, resign", heading(page, "Defeat"), "POST /matches/ID/resign");
  const challenge = async (terms) => {
    const match = await rival.createMatch({
      loadout: DUELIST,
      stepSeconds: 600,
      opponent: { player: own.id },
      ...terms,
    });
    await page.goto(`/matches/${match.id}`);
    return match;
  };

  await page.getByLabel("Recovery key").fill(await own.refreshToken());
  await twice("Sign in", button(page, "Joust now"), "POST /tokens");
  await twice("Joust now", heading(page, "Pass 1 of 5"), "POST /matches");
  await twice(/^Coup de Pointe/, heading(page, "Hold, or shift?"), "a move");
  await twice(/^Hold/, heading(page, /Pass 2|Melee/), "a move");
  await resign();
  await twice("Rematch", heading(page, "Pass 1 of 5"), "POST /matches");
  await resign();

  await page.goto("/");
  await twice("Find an opponent", button(page, "Stop looking"), "POST /tickets");
  await twice("Stop looking", button(page, "Find an opponent"), "DELETE /tickets/ID");
  await button(page, "Find an opponent").click();
  await twice(/^Stop$/, button(page, "Find an opponent"), "DELETE /tickets/ID");
  await twice("Challenge a friend", heading(page, "Your challenge is ready"), "POST /matches");
  await link(page, "Change that").click();
  await page.getByRole("radio", { name: "Bulwark" }).check();
  await page.getByRole("textbox", { name: "Name" }).fill("Renamed");
  await twice("Save and play", button(page, "Use the new loadout"), "PATCH /players/me");
  const replaced = page.locator(".terms", { hasText: "Bulwark" });
  await confirm("Use the new loadout", "Yes, replace", replaced, "POST /matches", "POST /matches/ID/resign");
  await confirm("Withdraw", "Yes, call it off", heading(page, "Called off"), "POST /matches/ID/resign");
  await challenge({});
  await confirm("Decline", "Yes, call it off", heading(page, "Called off"), "POST /matches/ID/resign");

  const fight = await challenge({ game: "arena", loadout: FIGHTER });
  await twice("Accept the challenge", button(page, "Ready"), "POST /matches/ID/join");
  await fight.refresh();
  const ready = fight.play("ready");
  const fighting = page.locator('button[data-skill="defense"]:not(.unready)');
  await doubleTap(page, button(page, "Ready"), fighting);
  await ready;
  await fight.resign();
  const { timeline } = await fight.transcript();
  expect(timeline.filter(({ type }) => type === "input")).toEqual([]);
  await fight.rematch();
  await twice("Accept the rematch", button(page, "Ready"), "POST /matches/ID/rematch");
  await resign();

  const battle = await challenge({ game: "tactics", loadout: SQUAD });
  await button(page, "Accept the challenge").click();
  const passing = (async () => {
    for (let step = await battle.turn(); step; step = await battle.turn())
      await battle.play(step.name === "deploy" ? "line" : "end");
  })();
  await twice("Deploy", heading(page, "Your turn, 1 of"), "a move");
  const nearestHex = page.locator("option", { hasText: /^Hex/ }).first();
  await page.getByLabel("Target or hex").selectOption(await nearestHex.getAttribute("value"));
  await twice(/^Move B. here/, text(/B\d moved/), "a move");
  await twice("End turn", heading(page, "Your turn, 2 of"), "a move");
  await resign();
  await passing;

  const { id } = await club.create({ name: "Cup", format: "round-robin" });
  await page.goto(`/tournaments/${id}`);
  await twice("Enter the tournament", button(page, "Withdraw"), "POST /tournaments/ID/entrants");
  await confirm("Withdraw", "Yes, withdraw", button(page, "Enter the"), "DELETE /tournaments/ID/entrants/me");
  await button(page, "Enter the tournament").click();
  await link(page, "Change that").click();
  await saveArchetype(page, "Charger");
  const updated = page.locator(".terms", { hasText: "Charger" });
  await twice("Use the armoury's loadout", updated, "POST /tournaments/ID/entrants");
  const [entrant] = (await club.uploadRoster(id, "name\nBradamante\n")).items;
  await club.start(id);
  await twice("Join the match", heading(page, "Waiting for"), "POST /matches/ID/join");
  await club.cancel(id);

  await page.goto(`/players/${rival.id}`);
  await confirm(/^Block/, "Yes, block", button(page, "Unblock"), "PUT /players/me/blocks/ID");
  await twice("Unblock", button(page, /^Block/), "DELETE /players/me/blocks/ID");
  await page.getByText("Report this player").click();
  await twice("Send the report", text("Your report has gone"), "POST /reports");
  await page.goto("/account");
  await twice("Download my data", page.locator('[aria-busy="false"]:text("Download")'), "GET /players/me/export");
  await confirm("Delete this account", "Yes, delete it", text("Nobody is signed in"), "DELETE /players/me");
  await page.goto(entrant.link);
  await twice("Sign in", link(page, "Bradamante"), "POST /sign-in-links");
}, 240_000);

test("a quick tap elsewhere counts at once, and a key that is pressed twice counts once", async () => {
  const own = await player("Quick");
  const match = await own.createMatch({
    game: "tactics",
    loadout: SQUAD,
    opponent: { bot: "novice" },
    stepSeconds: 600,
  });
  await match.play("line");
  const page = await visitAs(own, null);
  await page.clock.install();
  await page.goto(`/matches/${match.id}`);
  await button(page, "End turn").click({ trial: true });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 600);

  await button(page, "End turn").press("Enter");
  await heading(page, "Your turn, 2 of").waitFor();
  await button(page, "End turn").press("Enter");
  // The page's clock stands still, so each of these follows the last with no gap.
  await button(page, "End turn").click();
  await heading(page, "Your turn, 3 of").waitFor();
  await button(page, "Zoom in").click();
  await button(page, "Zoom out").waitFor();
  expect((await match.refresh()).state.turn).toBe(3);
});

test("a tap aimed at a step that has just closed presses nothing in what follows", async () => {
  const [own, rival] = [await player("Slow"), await player("Red")];
  const match = await rival.createMatch({ loadout: DUELIST, stepSeconds: 600 });
  await own.joinMatch(match.id, DUELIST);
  const page = await visitAs(own, null);
  await page.clock.install();
  await page.goto(`/matches/${match.id}`);
  await heading(page, "Pass 1 of 5").waitFor();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 600);
  await match.resign();
  await button(page, "Rematch").click({ force: true });
  await page.clock.resume();
  await link(page, "Replay").click();
  await heading(page, /^Replay$/).waitFor();
  expect([matchIdOf(page), (await match.refresh()).rematchId]).toEqual([match.id, null]);
});
