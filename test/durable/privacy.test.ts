import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { EXPORT_LIMITS } from "../../src/api/player-export.ts";
import { hashOf } from "../../src/platform/secrets.ts";
import { BACKED_UP_TABLES } from "../../src/store/backup.ts";
import { claimIdentity } from "../../src/store/identities.ts";
import { ban, block, externalPlayer, newPlayers, refresh, report } from "../support/accounts.ts";
import { ladderMatch, ratingAfter } from "../support/ladder.ts";
import { TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import {
  checks,
  eventually,
  newKey,
  newPlayer,
  OPERATOR,
  ok,
  refused,
  stopClock,
  withoutD1,
} from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const remove = ({ id }, token = OPERATOR) => ["DELETE", `/v1/players/${id}`, token];
const exportOf = ({ token }, query = "") => ok("GET", `/v1/players/me/export${query}`, token);
const actorOf = ({ id }) => env.PLAYERS.getByName(id);
const link = ({ id }, subject) => claimIdentity(env.DB, { issuer: "https://issuer.test", subject }, id);
const entrantIds = async (cup) => (await cup.view()).entrants.map(({ player }) => player.id);

/** Every row of an object, as text. */
function storedIn(stub) {
  return runInDurableObject(stub, (_, { storage: { sql } }) => {
    const tables = sql.exec("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_cf*'").toArray();
    return JSON.stringify(tables.map(({ name }) => sql.exec(`SELECT * FROM ${name}`).toArray()));
  });
}

async function storedInD1() {
  const tables = await env.DB.batch(BACKED_UP_TABLES.map(({ name }) => env.DB.prepare(`SELECT * FROM ${name}`)));
  return JSON.stringify(tables.map(({ results }) => results));
}

function entriesListed(cup, count) {
  const query = env.DB.prepare("SELECT count(*) AS n FROM tournament_entries WHERE tournament_id = ?").bind(cup.id);
  return eventually(async () => expect(await query.first("n")).toBe(count));
}

/** Leaves a tournament as the first release did, with no entries in D1. */
async function asReleased(cup) {
  await entriesListed(cup, cup.players.length);
  await runInDurableObject(cup.stub, ({ runner }) => runner.outbox.idle());
  await env.DB.prepare("DELETE FROM tournament_entries WHERE tournament_id = ?").bind(cup.id).run();
  await env.DB.prepare("UPDATE tournaments SET entries_indexed = 0 WHERE id = ?").bind(cup.id).run();
  await abortAllDurableObjects();
}

describe("an export", () => {
  test("has all that is held, and no secret", async () => {
    const cup = await TestTournament.open();
    const [ida, rival] = [await externalPlayer(cup.key, "user-1", "Ida"), await newPlayer()];
    const match = await ladderMatch(ida, rival);
    await match.lose(rival);
    const rating = await ratingAfter(1, ida);
    await link(ida, "ida-at-issuer");
    await ok(...block(ida, rival));
    const made = await ok(...report(ida, rival, { text: "Rude" }));
    await ok(...report(rival, ida, { text: "Complaint by another" }));
    await cup.add(ida, { ref: "private-label" });
    await ok(...cup.entry({ loadout: { archetype: "breaker" } }, ida.token));
    await entriesListed(cup, 1);
    const endpoint = await newEndpoint(ida.token);
    const all = await exportOf(ida);
    expect(all).toMatchObject({
      account: { id: ida.id, name: "Ida", ban: null, signIns: 1 },
      externalId: "user-1",
      identities: [{ issuer: "https://issuer.test", subject: "ida-at-issuer" }],
      ratings: { normalized: rating },
      history: { items: [{ id: match.id, opponentId: rival.id, ratingChange: { rating: rating.rating } }], next: null },
      tickets: [{ matchId: match.id }],
      blocks: [{ playerId: rival.id }],
      reports: [made],
      tournaments: [{ id: cup.id, name: "Cup", status: "in", loadout: { archetype: "breaker" } }],
      webhooks: [{ id: endpoint.id }],
      truncated: [],
    });
    for (const secret of [hashOf(ida.refreshToken), endpoint.secret, "private-label", "Complaint by another"])
      expect(JSON.stringify(all)).not.toContain(secret);

    const path = `/v1/players/${ida.id}/export`;
    for (const token of [cup.key, OPERATOR]) {
      const { account, tournaments } = await ok("GET", path, token);
      expect([account, tournaments]).toEqual([all.account, [{ ...all.tournaments[0], loadout: undefined }]]);
    }
    for (const token of [(await newKey()).key, rival.token]) await refused(403, "forbidden", "GET", path, token);
  });

  test("pages a long history, and has a rate", async () => {
    stopClock();
    const [ida, count] = [await newPlayer(), EXPORT_LIMITS.historyPerPage + 1];
    await runInDurableObject(actorOf(ida), ({ storage }) => {
      for (let n = 1; n <= count; n++) storage.history.add({ matchId: `match-${n}`, endedAt: n });
    });
    const first = (await exportOf(ida)).history;
    const second = (await exportOf(ida, `?cursor=${first.next}`)).history;
    expect([first.items.length, first.items[0].id]).toEqual([count - 1, `match-${count}`]);
    expect(second).toMatchObject({ items: [{ id: "match-1" }], next: null });
    for (let n = 2; n < EXPORT_LIMITS.perSecond; n++) await exportOf(ida, `?cursor=${first.next}`);
    await refused(429, "rate_limited", "GET", "/v1/players/me/export", ida.token);
  });
});

describe("a deletion", () => {
  test("may be asked for by the operator or the player's key, again and again, and by nobody else", async () => {
    const [{ key }, other] = [await newKey(), await newKey()];
    const [player, guest] = [await externalPlayer(key, "user-1"), await newPlayer()];
    for (const request of [remove(player, other.key), remove(player, guest.token), remove(guest, key)])
      await refused(403, "forbidden", ...request);
    await refused(404, "not_found", ...remove({ id: "ab".repeat(16) }));
    for (const request of [remove(player, key), remove(player, key), remove(guest)]) await ok(...request);
    for (const each of [player, guest]) {
      await refused(404, "not_found", "GET", `/v1/players/${each.id}`);
      await refused(401, "unauthenticated", ...refresh(each));
    }
  });

  test("leaves no name, external id, identity, device, block, ref or report text anywhere", async () => {
    const cup = await TestTournament.open(1);
    const [ida, blocked] = [await externalPlayer(cup.key, "secret-external", "secret-name"), await newPlayer()];
    await link(ida, "secret-subject");
    await runInDurableObject(actorOf(ida), ({ storage }) => {
      const device = { id: "phone", kind: "fcm", token: "secret-device", epoch: 0, registeredAt: 1 };
      storage.write({ push: { ...storage.data.push, devices: [device] } });
    });
    await ok(...block(ida, blocked));
    await ok(...report(ida, blocked, { text: "secret-by" }));
    await ok(...report(blocked, ida, { text: "secret-about" }));
    await cup.add(ida, { ref: "secret-ref" });
    await cup.command("start");
    const match = await cup.win("m1-1", "b");
    const { standings } = await cup.reaches({ status: "finished" });
    const secrets = async () => {
      const texts = await Promise.all([storedInD1(), ...[actorOf(ida), cup.stub, match.stub].map(storedIn)]);
      return new Set(texts.join().match(/secret-\w+/g));
    };
    expect((await secrets()).size).toBe(7);

    await ok("DELETE", "/v1/players/me", ida.token);
    await eventually(async () => expect([...(await secrets())]).toEqual([]));
    expect(await storedIn(actorOf(ida))).not.toContain(blocked.id);
    expect((await cup.view()).standings).toEqual(
      standings.with(0, { ...standings[0], player: { id: ida.id, name: "Unknown player", cosmetics: {} } }),
    );
    expect((await ok("GET", `/v1/reports?player=${ida.id}`, OPERATOR)).items).toMatchObject([
      { reason: "name", text: null },
    ]);
    await abortAllDurableObjects();
    expect((await match.view()).result.winner).toBe("b");
  });

  test("frees the player's place and ref before a tournament starts, so that they are not paired", async () => {
    const [cup, [ida, next]] = [await TestTournament.open(2), await newPlayers(2)];
    await cup.add(ida, { ref: "seat-3", seed: 1 });
    await ok(...remove(ida));
    await eventually(async () => expect(await entrantIds(cup)).toHaveLength(2));
    expect(await storedIn(cup.stub)).not.toContain("seat-3");
    await refused(404, "not_found", ...cup.entry({ player: ida.id }));
    await cup.add(next, { ref: "seat-3", seed: 1 });
    expect(JSON.stringify(await cup.command("start"))).not.toContain(ida.id);
  });

  test("withdraws the player from a running tournament, which pairs them no more", async () => {
    const cup = await TestTournament.start(4, { format: "swiss", rounds: 2 });
    const [ida] = cup.players;
    const hasIda = ({ a, b }) => [a, b].includes(ida.id);
    const { pairings } = await cup.view();
    await ok(...remove(ida));
    const decided = await cup.pairing(pairings.find(hasIda).id, { status: "finished" });
    expect(decided.winner).toBe(decided.a === ida.id ? decided.b : decided.a);
    await cup.win(pairings.find((each) => !hasIda(each)).id, "a");
    const view = await cup.view();
    expect([view.pairings.length > 2, view.pairings.filter(hasIda).length]).toEqual([true, 1]);
    expect(view.entrants.find(({ player }) => player.id === ida.id).status).toBe("withdrawn");
  });

  test("and an export find a tournament from the first release", async () => {
    const cup = await TestTournament.open(3);
    const [ida, second, third] = cup.players;
    await asReleased(cup);
    expect((await exportOf(second)).tournaments).toMatchObject([{ id: cup.id }]);
    await asReleased(cup);
    await ok(...remove(ida));
    expect(await entrantIds(cup)).toEqual([second.id, third.id]);
  });

  test("is not undone by uploading the same roster again", async () => {
    const cup = await TestTournament.open();
    const upload = ["POST", `${cup.path}/roster`, cup.key, "name\nAstolfo\nMarfisa"];
    const { items } = await ok(...upload);
    await ok(...remove(items[1].player, cup.key));
    expect((await refused(422, "invalid_request", ...upload)).errors).toMatchObject([{ path: "row 3" }]);
    await eventually(async () => expect(await entrantIds(cup)).toEqual([items[0].player.id]));
  });

  test("during an outage of D1 completes by itself, and sends one event to the player's key and the operator", async () => {
    const [cup, other] = [await TestTournament.open(), await newKey()];
    const events = ["player.deleted"];
    const endpoints = await Promise.all([cup.key, OPERATOR, other.key].map((key) => newEndpoint(key, { events })));
    const ida = await externalPlayer(cup.key, "user-9");
    await cup.add(ida);
    const match = await TestMatch.start({ players: { a: ida, b: await newPlayer() } });
    await withoutD1(async () => {
      await ok("DELETE", "/v1/players/me", ida.token);
      expect((await match.view()).result.winner).toBe("b");
      await abortAllDurableObjects();
    });
    const [[ours], [operators]] = await Promise.all(endpoints.slice(0, 2).map((each) => each.waitForEvent(events[0])));
    expect([ours.data, operators.data]).toEqual([
      { sequence: 1, playerId: ida.id, externalIds: { [ida.id]: "user-9" } },
      { sequence: 1, playerId: ida.id },
    ]);
    checks.fits(
      checks.document.webhooks[events[0]].post.requestBody.content["application/json"].schema,
      ours,
      "The event",
    );
    await eventually(async () => expect(await entrantIds(cup)).toEqual([]));
    await ok(...remove(ida));
    expect(await Promise.all(endpoints.map(async (each) => (await each.deliveries()).length))).toEqual([1, 1, 0]);
    expect(await storedIn(actorOf(ida))).not.toContain("user-9");
  });

  test("keeps a banned player's external id and identity only until the ban is lifted", async () => {
    const { key } = await newKey();
    const pest = await externalPlayer(key, "banned-external");
    await link(pest, "banned-subject");
    await ok(...ban(pest, { reason: "Cheating" }));
    await ok(...remove(pest, key));
    const signIn = ["PUT", "/v1/external-players/banned-external", key, { name: "Again" }];
    expect((await refused(403, "banned", ...signIn)).ban.reason).toBe("Cheating");
    expect(await storedInD1()).toContain("banned-subject");
    await ok("DELETE", `/v1/players/${pest.id}/ban`, OPERATOR);
    expect(await storedInD1()).not.toMatch(/banned-(subject|external)|Cheating/);
    expect((await ok(...signIn)).player.id).not.toBe(pest.id);
  });
});
