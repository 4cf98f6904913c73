import { expect, test, vi } from "vitest";
import { clientHarness, DUELIST, dropReply, once } from "./harness.ts";

const { rider, device } = clientHarness();
const SEARCH = { ladder: "normalized", loadout: DUELIST };

test("two players find each other, through a lost reply and a ticket left behind, and see their ratings move", async () => {
  const [x, y] = await Promise.all([rider(), rider()]);
  await x.client.ladder.queue({ ladder: "geared", loadout: DUELIST });
  y.tap = once("/tickets", dropReply);
  const [first, second] = await Promise.all([x, y].map(({ client }) => client.ladder.findMatch(SEARCH)));
  expect(first.id).toBe(second.id);
  await second.resign();
  const { ladder } = x.client;
  await vi.waitFor(async () => expect(await ladder.rank("normalized")).toMatchObject({ rank: 1, players: 2 }), 10_000);
  expect((await ladder.page("normalized", { provisional: false })).items).toEqual([]);
  expect((await ladder.ratingHistory(y.profile.id, "normalized")).items).toMatchObject([
    { matchId: first.id, before: 1500 },
  ]);
});

test("aborting a search cancels its ticket", async () => {
  const { client } = await rider();
  const stop = new AbortController();
  const search = client.ladder.findMatch(SEARCH, { signal: stop.signal });
  await vi.waitFor(async () => expect((await client.me()).ticket).not.toBeNull(), 10_000);
  stop.abort();
  expect([await search, (await client.me()).ticket]).toEqual([null, null]);
});

test("signing out everywhere keeps this device in, even through a lost reply, and deleting forgets it", async () => {
  const phone = await rider();
  const tablet = device().client;
  await tablet.signIn(await phone.client.refreshToken());
  phone.tap = once("/sign-out", dropReply);
  await phone.client.signOutEverywhere();
  await expect(tablet.me()).rejects.toMatchObject({ code: "unauthenticated" });
  expect((await phone.client.me()).id).toBe(phone.profile.id);
  await phone.client.deleteAccount();
  expect(await phone.client.isSignedIn()).toBe(false);
});
