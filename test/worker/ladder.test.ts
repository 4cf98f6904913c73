import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { PlayerActor } from "../../dist/worker/index.js";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { ladderMatch, queue, ratingAfter } from "../support/ladder.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import {
  call,
  DUELIST,
  eventually,
  newPlayer,
  OPERATOR,
  ok,
  refused,
  renew,
  stopClock,
  whileFailing,
} from "../support/runtime.ts";

const players = (count) => Promise.all(Array.from({ length: count }, () => newPlayer()));
const changes = async ({ id }) => (await ok("GET", `/v1/players/${id}/ratings/normalized`)).items;
const onLadder = async ({ id }) =>
  (await ok("GET", "/v1/ladders/normalized?limit=200")).items.some(({ player }) => player.id === id);
const refresh = ({ refreshToken }) => ["POST", "/v1/tokens", null, { refreshToken }];
const challenge = ({ token }) => ["POST", "/v1/matches", token, { loadout: DUELIST }];

/** A player cannot queue again until they have moved in their earlier matches. */
async function movedIn(match) {
  await match.play(1, { a: CHARGE, b: CHARGE });
  return match;
}

async function ratedPair() {
  const [winner, loser] = await players(2);
  const match = await ladderMatch(winner, loser);
  await match.lose(loser);
  await ratingAfter(1, winner);
  return { winner, loser, match };
}

describe("ratings", () => {
  test("a win moves both ratings, and shows in the history and the player's own rank", async () => {
    const { winner, loser, match } = await ratedPair();
    expect(Math.round((await ratingAfter(1, loser)).rating)).toBe(1338);
    expect(await changes(winner)).toMatchObject([
      { number: 1, matchId: match.id, before: 1500, rating: expect.closeTo(1662.3, 1) },
    ]);
    const rank = await ok("GET", "/v1/ladders/normalized/players/me", loser.token);
    expect(rank).toMatchObject({ rank: 2, players: 2, above: [{ rank: 1, player: { id: winner.id } }], below: [] });
    await refused(404, "not_found", "GET", `/v1/ladders/giga/players/${winner.id}`);
    await refused(404, "not_found", "GET", "/v1/ladders/platinum");
  });

  test("a challenge, and the rematch of a ladder match, are not rated", async () => {
    const { winner, loser, match } = await ratedPair();
    await ok("POST", `${match.path}/rematch`, winner.token);
    const rematch = await ok("POST", `${match.path}/rematch`, loser.token);
    expect([rematch.rated, rematch.bracket]).toEqual([false, null]);
    await ok("POST", `/v1/matches/${rematch.id}/resign`, loser.token);
    await (await TestMatch.start({ players: { a: winner, b: loser } })).resign("b");
    await eventually(async () => expect((await ok("GET", `/v1/players/${winner.id}/matches`)).items).toHaveLength(3));
    expect(await changes(winner)).toHaveLength(1);
  });

  test("matches that end together all count, each starting where the last ended", async () => {
    const [hero, ...rivals] = await players(5);
    const matches = [];
    for (const rival of rivals) matches.push(await movedIn(await ladderMatch(hero, rival)));
    await Promise.all(matches.map((match, i) => match.lose(i % 2 ? hero : rivals[i])));
    const { rating } = await ratingAfter(4, hero);
    const history = (await changes(hero)).reverse();
    expect([...history.map(({ before }) => before), rating]).toEqual([1500, ...history.map((change) => change.rating)]);
    expect(new Set(history.map(({ matchId }) => matchId))).toEqual(new Set(matches.map(({ id }) => id)));
  });

  test("each rating moves against the opponent's as it was at pairing", async () => {
    const [hero, first, second] = await players(3);
    const matches = [await ladderMatch(hero, first), await ladderMatch(hero, second)];
    await matches[0].lose(first);
    await ratingAfter(1, hero);
    await matches[1].lose(second);
    expect(await ratingAfter(1, second)).toEqual(await ratingAfter(1, first));
  });

  test("a result that is sent twice, across a restart, is rated once", async () => {
    const { winner, loser, match } = await ratedPair();
    const once = await ratingAfter(1, winner);
    const cursor = () => runInDurableObject(match.stub, (actor) => actor.runner.notes.cursors.players);
    await eventually(async () => expect(await cursor()).toEqual({ sent: 1 }));
    await runInDurableObject(match.stub, (_, { storage }) => {
      storage.sql.exec("UPDATE log SET body = json_remove(body, '$.cursors.players') WHERE n = 0");
    });
    await abortAllDurableObjects();
    await match.view();
    await eventually(async () => expect(await cursor()).toEqual({ sent: 1 }));
    expect([
      await ratingAfter(1, winner),
      (await ok("GET", "/v1/players/me", winner.token)).ratings.normalized,
    ]).toEqual([once, once]);
    expect(await changes(loser)).toHaveLength(1);
  });

  test("results that arrive out of order are all kept through a restart, and paged in order", async () => {
    const clock = stopClock();
    const [hero, ...rivals] = await players(6);
    const matches = [];
    for (const rival of rivals) matches.push(await movedIn(await ladderMatch(hero, rival)));
    await whileFailing(PlayerActor.prototype, ["finish"], async () => {
      await matches[0].lose(hero);
      await eventually(() =>
        runInDurableObject(matches[0].stub, ({ runner }) => expect(runner.notes.cursors.players.failures).toBe(1)),
      );
    });
    for (const [i, match] of matches.slice(1).entries()) {
      clock.pass(2);
      await match.lose(hero);
      if (i === 1) {
        await ratingAfter(2, hero);
        await runDurableObjectAlarm(matches[0].stub);
      }
      await ratingAfter(i + 1 + Number(i >= 1), hero);
    }
    const rating = await ratingAfter(5, hero);
    await abortAllDurableObjects();
    expect((await ok("GET", "/v1/players/me", hero.token)).ratings.normalized).toEqual(rating);
    const paged = async (path) => {
      const items = [];
      for (let cursor = ""; cursor !== null; ) {
        const page = await ok("GET", `/v1/players/${hero.id}/${path}?limit=2${cursor && `&cursor=${cursor}`}`);
        items.push(...page.items.map((item) => matches.findIndex(({ id }) => id === (item.matchId ?? item.id))));
        cursor = page.next;
      }
      return items;
    };
    expect([await paged("matches"), await paged("ratings/normalized")]).toEqual([
      [4, 3, 2, 1, 0],
      [4, 3, 0, 2, 1],
    ]);
  });

  test("one pair is rated five times in a day, and then plays unrated", async () => {
    const clock = stopClock();
    const [x, y] = await players(2);
    const rated = async () => {
      const ticket = await ok(...queue(x));
      await ok(...queue(y));
      clock.pass(3);
      const { matchId } = await ok("GET", `/v1/tickets/${ticket.id}`, x.token);
      return (await ok("POST", `/v1/matches/${matchId}/resign`, x.token)).rated;
    };
    for (let i = 0; i < 5; i++) expect(await rated()).toBe(true);
    expect(await rated()).toBe(false);
    clock.pass(86_400);
    await renew(x, y);
    expect(await rated()).toBe(true);
  });
});

describe("settings", () => {
  test("LADDER_RULESET names the ladder's rules, and with GUESTS unrated guests' matches are unrated", async () => {
    const settings = { LADDER_RULESET: "scaled", GUESTS: "unrated" };
    const pair = await players(2);
    for (const stub of [env.LOBBIES.getByName("normalized/sam"), ...pair.map(({ id }) => env.PLAYERS.getByName(id))]) {
      await runInDurableObject(stub, (actor) => {
        actor.env = { ...actor.env, ...settings };
      });
    }
    const match = await ladderMatch(...pair, { region: "sam" }, { settings });
    expect(await match.view()).toMatchObject({ ruleset: "scaled", rated: false });
  });

  test.each([
    ["recommended", "tourney"],
    ["", "classic"],
  ])("with LADDER_RULESET %j the original ladders play %s", async (LADDER_RULESET, ruleset) => {
    const { items } = await ok("GET", "/v1/ladders", null, undefined, { settings: { LADDER_RULESET } });
    expect(items.slice(0, 2)).toMatchObject(["normalized", "geared"].map((id) => ({ id, ruleset })));
  });

  test("with GUESTS off nobody signs up, and a wrong setting is named", async () => {
    const signUp = (settings) => ["POST", "/v1/players", null, { name: "Rider" }, { settings }];
    await refused(403, "forbidden", ...signUp({ GUESTS: "off" }));
    expect((await refused(503, "unavailable", ...signUp({ LADDER_RULESET: "chess" }))).detail).toContain(
      "LADDER_RULESET must be",
    );
  });
});

describe("accounts", () => {
  test("a ban takes a player off the ladder and out of the queue, and lifting it puts them back", async () => {
    const { winner, loser } = await ratedPair();
    const running = await TestMatch.start({ players: { a: winner, b: loser } });
    const ticket = await ok(...queue(winner));
    const ban = `/v1/players/${winner.id}/ban`;
    await refused(403, "forbidden", "PUT", ban, loser.token);
    await ok("PUT", ban, OPERATOR);
    expect([await onLadder(winner), await onLadder(loser)]).toEqual([false, true]);
    expect((await ok("GET", `/v1/tickets/${ticket.id}`, winner.token)).status).toBe("cancelled");
    const join = ["POST", `/v1/matches/${(await ok(...challenge(loser))).id}/join`, winner.token, { loadout: DUELIST }];
    const signOut = [
      "POST",
      "/v1/players/me/sign-out",
      winner.token,
      { refreshToken: winner.refreshToken },
      { headers: { "idempotency-key": crypto.randomUUID() } },
    ];
    for (const request of [refresh(winner), challenge(winner), join, queue(winner), signOut])
      await refused(403, "banned", ...request);
    await running.escrow(1, "a", CHARGE);
    await ok("DELETE", ban, OPERATOR);
    expect(await onLadder(winner)).toBe(true);
    await ok(...refresh(winner));
  });

  test("a result that lands after a ban does not list the player", async () => {
    const [cheat, honest] = await players(2);
    const match = await ladderMatch(cheat, honest);
    await ok("PUT", `/v1/players/${cheat.id}/ban`, OPERATOR);
    await match.lose(honest);
    await ratingAfter(1, honest);
    expect(await onLadder(cheat)).toBe(false);
  });

  test("signing out everywhere leaves one new sign-in, which a repeat gets again and a thief does not", async () => {
    const player = await newPlayer();
    const signOut = (key, refreshToken = player.refreshToken) => [
      "POST",
      "/v1/players/me/sign-out",
      player.token,
      { refreshToken },
      { headers: { "idempotency-key": key } },
    ];
    await refused(401, "unauthenticated", ...signOut(crypto.randomUUID(), "a leaked token alone"));
    await refused(422, "invalid_request", ...signOut("").slice(0, 4));
    const mine = crypto.randomUUID();
    const fresh = await ok(...signOut(mine));
    expect((await ok(...signOut(mine))).refreshToken).toBe(fresh.refreshToken);
    for (const request of [
      signOut(crypto.randomUUID()),
      refresh(player),
      challenge(player),
      ["DELETE", "/v1/players/me", player.token],
    ]) {
      await refused(401, "unauthenticated", ...request);
    }
    // Whoever holds the old credentials cannot use up the new ones' rate.
    for (let i = 0; i < 201; i++)
      await Promise.all([call(...refresh(player)), call("GET", "/v1/heraldry", player.token)]);
    await renew(fresh);
    await ok(...challenge(fresh));
  });

  test("a deleted account leaves its matches anonymous and verifiable, and resigns the rest", async () => {
    const [leaver, rival] = [await newPlayer("Leaver", { tabard: { field: "purpure" } }), await newPlayer()];
    const past = await ladderMatch(leaver, rival);
    await past.lose(rival);
    await ratingAfter(1, leaver);
    const record = await past.transcript();
    const running = await TestMatch.start({ players: { a: leaver, b: rival } });
    for (let repeat = 0; repeat < 2; repeat++) await ok("DELETE", "/v1/players/me", leaver.token);
    expect((await running.view()).result).toEqual({ winner: "b", reason: "resignation" });
    expect(await past.transcript()).toEqual(record);
    expect(verifyTranscript(record).ok).toBe(true);
    for (const path of [past.path, running.path, `/v1/players/${rival.id}/matches`, "/v1/ladders/normalized"]) {
      expect((await call("GET", path)).text).not.toMatch(/Leaver|purpure/);
    }
    expect(JSON.stringify((await env.DB.prepare("SELECT * FROM players").all()).results)).not.toMatch(/Leaver|purpure/);
    expect(await onLadder(leaver)).toBe(false);
    await refused(404, "not_found", "GET", `/v1/players/${leaver.id}`);
    for (const request of [refresh(leaver), challenge(leaver)]) await refused(401, "unauthenticated", ...request);
  });
});
