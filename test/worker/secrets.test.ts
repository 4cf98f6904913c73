import { expect, test } from "vitest";
import { CAUTIOUS, CHARGE, TestMatch } from "../support/match.ts";
import { call, DUELIST, newPlayer, OPERATOR } from "../support/runtime.ts";

const GEARED = { archetype: "duelist", gear: { barding: { rarity: "relic", secondary: "stamina" } } };

/** Everything that seat b, a spectator and the operator can get hold of, once `act` is done. */
async function overheard(match, act) {
  const sockets = [await match.socket("b"), await match.socket()];
  await act();
  const { a, b } = match.players;
  const reads = [match.path, `${match.path}/transcript`, `/v1/players/${a.id}`, `/v1/players/${a.id}/matches`];
  const replies = [];
  for (const token of [b.token, null, OPERATOR]) for (const path of reads) replies.push(await call("GET", path, token));
  replies.push(await call("GET", "/v1/players/me", b.token));
  replies.push(await call(...match.put(1, "b", "move", { move: "x", salt: "0".repeat(32) })));
  replies.push(await call(...match.put(2, "b", "move", { move: "x", salt: "0".repeat(32) })));
  replies.push(await call("POST", `${match.path}/rematch`, b.token));
  for (const socket of sockets) {
    socket.send("ping");
    while ((await socket.next()) !== "pong");
  }
  return JSON.stringify([replies.map(({ body }) => body), sockets.map(({ frames }) => frames)]);
}

test("mid-match, nothing that others can read holds a's gear, unopened move or salt", async () => {
  const match = await TestMatch.start({ loadouts: { a: GEARED, b: DUELIST } });
  const secret = match.seal(2, "a", "standard/bris-de-garde");
  const heard = await overheard(match, async () => {
    await match.play(1, { a: CHARGE, b: CHARGE });
    await call(...match.put(2, "a", "commitment", { commitment: secret.commitment }));
    await match.commit(2, "b", CHARGE);
    expect((await call(...match.put(2, "a", "move", secret))).status).toBe(200);
  });
  expect(heard).toContain(match.id);
  const withoutMenus = heard.replaceAll(/"legal":\[[^\]]*\]/g, "");
  for (const hidden of ["barding", "relic", secret.salt, "bris-de-garde"]) expect(withoutMenus).not.toContain(hidden);
});

test("two matches that differ only in a's gear and unopened move are alike to everyone else", async () => {
  const seen = async (loadout, move) => {
    const players = { a: await newPlayer(), b: await newPlayer() };
    const match = await TestMatch.start({ players, loadouts: { a: loadout, b: DUELIST } });
    const heard = await overheard(match, () => match.escrow(1, "a", move));
    return heard.replaceAll(/[0-9a-f-]{32,}|\d{4}-\d\d-\d\dT[\d:.]+Z/g, "");
  };
  expect(await seen(GEARED, CAUTIOUS)).toBe(await seen(DUELIST, CHARGE));
});

test("a move revealed in a step that never closes stays hidden for ever", async () => {
  const match = await TestMatch.start();
  const secret = match.seal(1, "a", "standard/bris-de-garde");
  await call(...match.put(1, "a", "commitment", secret));
  await match.commit(1, "b", CHARGE);
  await match.resign("b");
  const after = JSON.stringify([await match.view("b"), await match.transcript()]);
  expect(after).toContain(secret.commitment);
  for (const hidden of [secret.salt, secret.move]) expect(after).not.toContain(hidden);
});
