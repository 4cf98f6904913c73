import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { expect, test } from "vitest";
import { withLaterEvents } from "../../src/durable/match/events.ts";
import { ladderMatch } from "../support/ladder.ts";
import { TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import { DUELIST, eventually, newKey, newPlayer, OPERATOR, ok, refused } from "../support/runtime.ts";

async function external({ key }, externalId) {
  const { player, token } = await ok("PUT", `/v1/external-players/${externalId}`, key, { name: externalId });
  return { id: player.id, token };
}

test("a match's events have its terms and metadata, and each key gets only its own external ids", async () => {
  const [ours, theirs] = [await newKey(), await newKey()];
  const endpoints = await Promise.all([ours.key, theirs.key, OPERATOR].map((key) => newEndpoint(key)));
  const players = { a: await external(ours, "user-1"), b: await external(theirs, "other-9") };
  const match = await TestMatch.start({ players, ruleset: "balanced", metadata: { quest: "7" } });
  expect(JSON.stringify(await match.resign("b"))).not.toContain("quest");
  const heard = await Promise.all(endpoints.map((endpoint) => endpoint.waitForEvent("match.finished")));
  const terms = { game: "joust", ruleset: "balanced", origin: "challenge", rated: false, metadata: { quest: "7" } };
  for (const { data } of heard.flat()) expect(data).toMatchObject(terms);
  expect(heard.map((events) => events.at(-1).data.externalIds)).toEqual([
    { [players.a.id]: "user-1" },
    { [players.b.id]: "other-9" },
    undefined,
  ]);
  const stored = () =>
    runInDurableObject(match.stub, (_, { storage }) => storage.sql.exec("SELECT body FROM log").one());
  await eventually(async () => expect((await stored()).body).not.toContain("user-1"));
});

test("a player who joins later is added to the external ids", async () => {
  const key = await newKey();
  const endpoint = await newEndpoint(key.key, { events: ["match.finished"] });
  const players = { a: await external(key, "first"), b: await external(key, "second") };
  await (await TestMatch.start({ players })).resign("a");
  const [{ data }] = await endpoint.waitForEvent("match.finished");
  expect(data.externalIds).toEqual({ [players.a.id]: "first", [players.b.id]: "second" });
});

test("a rated match ends with an event for each rating", async () => {
  const endpoint = await newEndpoint(OPERATOR, { events: ["match.finished", "rating.changed"] });
  const [winner, loser] = [await newPlayer(), await newPlayer()];
  const match = await ladderMatch(winner, loser);
  await match.lose(loser);
  await eventually(() => expect(endpoint.requests).toHaveLength(3));
  const [finished, ...changes] = endpoint.requests
    .map(({ event }) => event.data)
    .sort((x, y) => x.sequence - y.sequence);
  expect(changes.map(({ sequence }) => sequence - finished.sequence)).toEqual([1, 2]);
  for (const { id, token } of [winner, loser]) {
    const { rating, deviation } = (await ok("GET", "/v1/players/me", token)).ratings.normalized;
    const expected = { playerId: id, matchId: match.id, rated: true, bracket: "normalized", before: 1500 };
    expect(changes).toContainEqual(expect.objectContaining({ ...expected, rating, deviation }));
  }
});

test("a rating's event keeps its number when the opponent's is left out", () => {
  const finished = { sequence: 5, type: "match.finished", players: { a: "deleted", b: "kept" } };
  for (const ids of [["deleted", "kept"], ["kept"]]) {
    const events = withLaterEvents([finished], { ratingChanges: ids.map((playerId) => ({ playerId })) });
    expect(events.at(-1)).toMatchObject({ sequence: 7, data: { playerId: "kept" } });
  }
});

test("an owner's other endpoints hear once that one was disabled, and nobody else's do", async () => {
  const { key } = await newKey();
  const gone = await newEndpoint(key, { answer: () => ({ status: 410 }) });
  const [other, operators] = [await newEndpoint(key), await newEndpoint(OPERATOR)];
  await gone.test();
  expect(await other.waitForEvent("webhook.disabled")).toMatchObject([{ data: { webhookId: gone.id } }]);
  await runInDurableObject(gone.stub(), ({ outbox }) => outbox.idle());
  await abortAllDurableObjects();
  await gone.runAlarm();
  expect([(await other.deliveries()).length, (await operators.deliveries()).length]).toEqual([1, 0]);
});

test("metadata is limited", async () => {
  const { token } = await newPlayer();
  const tooMany = Object.fromEntries(Array.from({ length: 21 }, (_, i) => [`key${i}`, ""]));
  for (const metadata of [tooMany, { quest: 7 }, { quest: "x".repeat(201) }, { ["k".repeat(41)]: "" }]) {
    const { errors } = await refused(422, "invalid_request", "POST", "/v1/matches", token, {
      loadout: DUELIST,
      metadata,
    });
    expect(errors[0].path).toMatch(/^metadata/);
  }
});
