import { afterAll, beforeAll, expect, test } from "vitest";
import { Tiltyard } from "../../src/client/index.ts";
import { conformingFetch } from "../support/conformance.ts";
import { startServer } from "../support/server.ts";

let server = null;
let client = null;
let tournaments = null;
beforeAll(async () => {
  server = await startServer();
  const fetch = await conformingFetch(server.url);
  // Without retries, or a reply that breaks the OpenAPI document would pass for a network fault.
  client = (key) => new Tiltyard({ url: server.url, fetch, key, retryForMs: 0 });
  const { key } = await client(server.operatorKey).keys.create({ name: "Club", scopes: ["tournaments"] });
  ({ tournaments } = client(key));
});
afterAll(() => server?.stop());

test("a tournament runs from a spreadsheet to its results while a spectator watches", async () => {
  const { id } = await tournaments.create({ name: "Cup", format: "single-elimination" });
  const { items } = await tournaments.uploadRoster(id, Buffer.from("Name;Ref\r\nRenée;007\r\nRoland;008", "latin1"));
  expect((await fetch(items[0].link)).status).toBe(200);
  const riders = [client(), client()];
  for (const [i, rider] of riders.entries()) await rider.signInWithLink(items[i].link);

  const seen = [];
  for await (const { status, pairings } of client().tournaments.watch(id)) {
    seen.push(status);
    if (status === "registering") await tournaments.start(id);
    if (status !== "running") continue;
    const [, loser] = await Promise.all(riders.map((rider) => rider.joinMatch(pairings[0].matchIds[0])));
    await loser.resign();
  }
  expect(seen).toEqual(["registering", "running", "finished"]);
  expect(await tournaments.export(id, "standings")).toContain(`1,${items[0].player.id},Renée,007,1,0,0`);
});

test("each of the organizer's tools reaches its route", async () => {
  const { id } = await tournaments.create({ name: "League", format: "round-robin" });
  const { items } = await tournaments.uploadRoster(id, "name\nAstolfo\nMarfisa\nRinaldo");
  const guest = client();
  await guest.signUp({ name: "Guest" });
  await guest.tournaments.enter(id);
  expect((await tournaments.reissueLink(id, items[0].player.id)).link).not.toBe(items[0].link);
  await tournaments.start(id);
  expect((await tournaments.giveMoreTime(id, "m1-1", 900)).tournamentId).toBe(id);
  expect((await tournaments.rule(id, "m1-1", null)).pairings[0]).toMatchObject({ winner: null, decision: "ruling" });
  expect((await tournaments.pause(id)).status).toBe("paused");
  await guest.tournaments.withdraw(id);
  await tournaments.disqualify(id, items[2].player.id);
  expect((await tournaments.resume(id)).status).toBe("running");
  expect((await tournaments.cancel(id)).status).toBe("cancelled");
  const { entrants } = await tournaments.get(id);
  expect(entrants.map(({ status }) => status)).toEqual(["in", "in", "disqualified", "withdrawn"]);
  expect((await tournaments.list({ limit: 1 })).items).toMatchObject([{ id }]);
});
