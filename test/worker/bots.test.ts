import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { DAILY_QUOTAS } from "../../src/api/limits.ts";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { CAUTIOUS, CHARGE, TestMatch } from "../support/match.ts";
import { call, DUELIST, eventually, newPlayer, ok, refused, renew, stopClock } from "../support/runtime.ts";

const GEARED = { archetype: "charger", gear: { lance: { rarity: "giga", secondary: "control" } } };

async function face(bot, { player = undefined, loadout = DUELIST, ...options } = {}) {
  player ??= await newPlayer();
  const view = await ok("POST", "/v1/matches", player.token, { loadout, opponent: { bot }, ...options });
  return Object.assign(new TestMatch(view.id, { a: player }), { first: view });
}

/** Returns every view that the player had a choice in, and then the last. */
async function rideOut(match, declaration = CHARGE) {
  const views = [await match.view("a")];
  for (let { step, options } = views[0]; step; { step } = views.at(-1)) {
    const move = step.name === "declare" ? declaration : step.legal[0];
    if (!step.sealed) views.push(await match.play(step.number, { a: move }));
    else if (options.escrow) views.push(await match.escrow(step.number, "a", move));
    else views.push(await ok(...match.put(step.number, "a", "move", await match.commit(step.number, "a", move))));
  }
  return views;
}

const reportOf = (player) => ok("GET", "/v1/players/me/predictability", player.token);

test.each([
  ["novice", true],
  ["nash", false],
  ["reader", true],
  ["boss", false],
])("%s commits first in every step, with escrow %s, and the transcript verifies", async (level, escrow) => {
  const match = await face(level, { escrow, loadout: GEARED });
  expect(match.first).toMatchObject({ status: "active", origin: "bot", rated: false, bot: { seat: "b", level } });

  const views = await rideOut(match, CAUTIOUS);
  const last = views.pop();
  for (const { step } of views.filter(({ step }) => step.sealed)) {
    expect(last.reveals).toContainEqual(expect.objectContaining({ step: step.number, commitment: step.commitments.b }));
  }
  expect(last.seats.b.player).toEqual(match.first.seats.b.player);
  expect(last.state.riders.b).toMatchObject({ archetype: "charger", gearScore: 0 });
  expect(verifyTranscript(await match.transcript())).toMatchObject({ ok: true });
});

test("a bot's seed, and its move until the step closes, reach nobody", async () => {
  const match = await face("boss", { escrow: false });
  const socket = await match.socket("a");
  await match.commit(1, "a", CHARGE);
  const rows = await runInDurableObject(match.stub, (_, ctx) => ctx.storage.sql.exec("SELECT body FROM log").toArray());
  const stored = rows.map(({ body }) => body).join();
  const [, seed] = /"seed":"(\w+)"/.exec(stored);
  const [, move, salt] = /"seat":"b","step":1,"move":"([^"]+)","salt":"(\w+)"/.exec(stored);

  const shown = [await match.view("a"), await match.view(), await socket.next("view")];
  await match.resign("a");
  shown.push(await match.view("a"), await match.transcript(), await ok("GET", "/v1/players/me", match.players.a.token));
  const text = JSON.stringify(shown, (key, value) => (key === "legal" ? undefined : value));
  for (const secret of [seed, move, salt]) expect(text).not.toContain(secret);
});

test("a bot reveals the move that it committed to, even after a crash", async () => {
  const match = await face("nash");
  await abortAllDurableObjects();
  const { reveals } = await match.escrow(1, "a", CHARGE);
  expect(reveals[1]).toMatchObject({ seat: "b", commitment: match.first.step.commitments.b });
});

test("silence in a shift lets the bot go on, and silence in a pass loses to it", async () => {
  const clock = stopClock();
  const match = await face("novice");
  expect((await match.escrow(1, "a", CAUTIOUS)).step).toMatchObject({ name: "shift" });
  clock.pass(30);
  expect((await match.view("a")).step).toMatchObject({ name: "declare", commitments: { b: expect.any(String) } });
  clock.pass(30);
  expect((await match.view("a")).result).toEqual({ winner: "b", reason: "timeout" });
});

test("the boss remembers earlier matches, and says afterwards when it acted on a read", async () => {
  const player = await newPlayer();
  const lesson = await TestMatch.start({ players: { a: player, b: await newPlayer() } });
  for (let step = 1; step <= 5; step++) await lesson.play(step, { a: CHARGE, b: CHARGE });
  await lesson.resign("b");
  await eventually(async () => expect(await reportOf(player)).toMatchObject({ matches: 1 }));

  // It acts on four reads in five, so twelve matches without one would be a chance in 200 million.
  let reads = [];
  for (let tries = 0; tries < 12 && reads.length === 0; tries++) {
    const match = await face("boss", { player });
    expect(match.first.bot.reads).toEqual([]);
    reads = (await match.escrow(1, "a", CHARGE)).bot.reads;
  }
  expect(reads).toEqual([{ step: 1, expected: CHARGE }]);
});

test("the report counts a match once, and is deleted with the account", async () => {
  const player = await newPlayer();
  expect(await reportOf(player)).toMatchObject({ matches: 0, moves: 0, score: null });
  const match = await face("novice", { player });
  const { passes } = (await rideOut(match)).at(-1).state;
  const report = await eventually(async () => {
    const latest = await reportOf(player);
    expect(latest.matches).toBe(1);
    return latest;
  });
  expect(report.kinds[0].use[0]).toEqual({ move: CHARGE, count: passes.length, share: 1 });

  const actor = env.PLAYERS.getByName(player.id);
  const ending = { matchId: match.id, endedAt: Date.now(), game: "joust", habits: { declare: [CHARGE] } };
  await actor.finish(ending);
  expect(await reportOf(player)).toEqual(report);
  await ok("DELETE", "/v1/players/me", player.token);
  await actor.finish({ ...ending, matchId: "late" });
  expect(await runInDurableObject(actor, ({ data }) => data.habits)).toEqual({});
});

test("a rematch is against the same bot and loadout, and history names the bot", async () => {
  const player = await newPlayer();
  const body = { loadout: DUELIST, opponent: { bot: "reader", loadout: GEARED } };
  const { id } = await ok("POST", "/v1/matches", player.token, body);
  await ok("POST", `/v1/matches/${id}/resign`, player.token);

  const again = await ok("POST", `/v1/matches/${id}/rematch`, player.token);
  expect(again).toMatchObject({ status: "active", bot: { level: "reader" } });
  expect((await ok("POST", `/v1/matches/${id}/rematch`, player.token)).id).toBe(again.id);
  expect((await ok("POST", `/v1/matches/${again.id}/resign`, player.token)).state.riders.b).toMatchObject(GEARED);
  await eventually(async () => {
    const { items } = await ok("GET", `/v1/players/${player.id}/matches`);
    expect(items.map(({ opponent }) => opponent.name)).toEqual(["Reader bot", "Reader bot"]);
  });
  await refused(404, "not_found", "GET", "/v1/players/bot:reader/matches");
});

test("bot matches have a daily quota, which a repeat does not use", async () => {
  const clock = stopClock();
  const player = await newPlayer();
  const ask = (key) => [
    "POST",
    "/v1/matches",
    player.token,
    { loadout: DUELIST, opponent: { bot: "novice" } },
    { headers: { "idempotency-key": key } },
  ];
  const { id } = await ok(...ask("first"));
  await runInDurableObject(env.PLAYERS.getByName(player.id), ({ storage }) => {
    storage.data.dailyUse.counts.botMatches += DAILY_QUOTAS.botMatches.limit - 2;
  });
  expect((await ok(...ask("first"))).id).toBe(id);
  await ok(...ask("last"));

  const { body } = await call(...ask("over"));
  expect(body).toMatchObject({ code: "quota_exceeded", detail: expect.stringContaining("bot matches") });
  expect((await ok(...ask("first"))).id).toBe(id);
  clock.pass(body.retryAfter);
  await renew(player);
  await ok(...ask("over"));
});

test.each([
  [{ bot: "grandmaster" }, "opponent.bot"],
  [{}, "opponent"],
  [{ bot: "nash", player: "someone" }, "opponent"],
  [{ player: "someone", loadout: DUELIST }, "opponent.loadout"],
  [{ bot: "nash", loadout: { archetype: "wizard" } }, "opponent.loadout.archetype"],
])("the opponent %j is refused at %s", async (opponent, path) => {
  const { token } = await newPlayer();
  const { errors } = await refused(422, "invalid_request", "POST", "/v1/matches", token, {
    loadout: DUELIST,
    opponent,
  });
  expect(errors).toMatchObject([{ path }]);
});
