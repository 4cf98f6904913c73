import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { ladderMatch, queue, ratingAfter } from "../support/ladder.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import { DUELIST, eventually, newKey, newPlayer, OPERATOR, ok, refused, renew, withoutD1 } from "../support/runtime.ts";

const players = (count) => Promise.all(Array.from({ length: count }, (_, i) => newPlayer(`Rider ${i}`)));
const me = (player) => ok("GET", "/v1/players/me", player.token);
const refresh = ({ refreshToken }) => ["POST", "/v1/tokens", null, { refreshToken }];
const challenge = ({ token }) => ["POST", "/v1/matches", token, { loadout: DUELIST }];

test("with D1 down, known players refresh, challenge, join, queue, play and finish, and the ladder catches up", async () => {
  const [a, b] = await players(2);
  const endpoint = await newEndpoint(OPERATOR, { events: ["match.finished"] });
  await abortAllDurableObjects();
  const ids = await withoutD1(async () => {
    await refused(503, "unavailable", "GET", "/v1/ladders/normalized");
    await renew(a, b);
    const friendly = await TestMatch.start({ players: { a, b }, opponent: { player: b.id } });
    await friendly.resign("a");
    const rematch = await ok("POST", `${friendly.path}/rematch`, b.token, {});
    await ok("POST", `/v1/matches/${rematch.id}/resign`, a.token);
    const rated = await ladderMatch(a, b);
    await rated.play(1, { a: CHARGE, b: CHARGE });
    await rated.lose(b);
    await eventually(async () =>
      expect(await me(a)).toMatchObject({ matches: [], ratings: { normalized: { played: 1 } } }),
    );
    expect((await friendly.view()).seats.b.player.name).toBe("Rider 1");
    expect((await ok("GET", `/v1/players/${a.id}/matches`)).items).toHaveLength(2);
    // The match's work is done: the indexer has taken over its ratings, and keeps them through a restart.
    await eventually(() =>
      runInDurableObject(rated.stub, ({ runner }) => expect(runner.notes.cursors.players).toEqual({ sent: 1 })),
    );
    await abortAllDurableObjects();
    return [friendly.id, rated.id];
  });
  expect(await ratingAfter(1, a)).toEqual((await me(a)).ratings.normalized);
  expect((await ok("GET", "/v1/ladders/normalized")).items.map(({ player }) => player.id)).toEqual([a.id, b.id]);
  await eventually(
    () => expect(endpoint.requests.map(({ event }) => event.data.matchId).sort()).toEqual(ids.sort()),
    30_000,
  );
});

test("with D1 down, a ban, a sign-out and a deletion count at once, and reach the index later", async () => {
  const [banned, signedOut, deleted] = await players(3);
  await withoutD1(async () => {
    await ok("PUT", `/v1/players/${banned.id}/ban`, OPERATOR);
    for (const request of [refresh(banned), challenge(banned), queue(banned)]) await refused(403, "banned", ...request);
    const headers = { "idempotency-key": crypto.randomUUID() };
    await ok("POST", "/v1/players/me/sign-out", signedOut.token, { refreshToken: signedOut.refreshToken }, { headers });
    await ok("DELETE", "/v1/players/me", deleted.token);
    for (const player of [signedOut, deleted]) {
      for (const request of [refresh(player), challenge(player), queue(player)])
        await refused(401, "unauthenticated", ...request);
    }
  });
  const row = ({ id }) => env.DB.prepare("SELECT name, epoch, banned_by FROM players WHERE id = ?").bind(id).first();
  await eventually(async () =>
    expect(await Promise.all([banned, signedOut, deleted].map(row))).toMatchObject([
      { banned_by: "operator" },
      { epoch: 1 },
      { name: null },
    ]),
  );
});

test("a custom ruleset that has been used is played without D1", async () => {
  const { key } = await newKey();
  const { id: ruleset } = await ok("POST", "/v1/rulesets", key, { base: "classic", changes: { passes: 3 } });
  const { token } = await ok("PUT", "/v1/external-players/user-1", key, { name: "Ida" });
  const create = () => ok("POST", "/v1/matches", token, { loadout: DUELIST, ruleset });
  await create();
  expect((await withoutD1(create)).ruleset).toBe(ruleset);
});

test("a player whose object is lost comes back from D1 with their sign-in, ban and rating", async () => {
  const [winner, loser] = await players(2);
  await (await ladderMatch(winner, loser)).lose(loser);
  const rating = await ratingAfter(1, winner);
  await ok("PUT", `/v1/players/${loser.id}/ban`, OPERATOR);
  for (const { id } of [winner, loser])
    await runInDurableObject(env.PLAYERS.getByName(id), (_, { storage }) => storage.deleteAll());
  await abortAllDurableObjects();
  await renew(winner);
  expect(await me(winner)).toMatchObject({ name: "Rider 0", ratings: { normalized: rating } });
  await refused(403, "banned", ...refresh(loser));
});

test("an id that is nobody's stores nothing", async () => {
  const id = "ab".repeat(16);
  await refused(404, "not_found", "GET", `/v1/players/${id}/matches`);
  await refused(401, "unauthenticated", ...refresh({ refreshToken: `tyr_${id}_secret_mark` }));
  const tables = await runInDurableObject(env.PLAYERS.getByName(id), (_, { storage }) =>
    storage.sql.exec("SELECT name FROM sqlite_master").toArray(),
  );
  expect(tables).toEqual([]);
});
