import { describe, expect, test } from "vitest";
import { CAUTIOUS, CHARGE, TestMatch } from "../support/match.ts";
import { call, DUELIST, eventually, newPlayer, ok, refused } from "../support/runtime.ts";

describe("commit and reveal", () => {
  test("both commit at once and reveal at once: all four stand, and the pass resolves once", async () => {
    const match = await TestMatch.start();
    const [a, b] = await Promise.all([match.commit(1, "a", CHARGE), match.commit(1, "b", CHARGE)]);
    await Promise.all([ok(...match.put(1, "a", "move", a)), ok(...match.put(1, "b", "move", b))]);
    const { state, step, reveals } = await match.view();
    expect([state.passes.length, step.number]).toEqual([1, 2]);
    expect(reveals).toMatchObject([
      { step: 1, seat: "a", ...a },
      { step: 1, seat: "b", ...b },
    ]);
  });

  test("a reveal waits for both commitments, and a wrong one may be tried again", async () => {
    const match = await TestMatch.start();
    const a = await match.commit(1, "a", CHARGE);
    await refused(409, "reveal_too_early", ...match.put(1, "a", "move", a));
    await refused(409, "already_committed", ...match.put(1, "a", "commitment", match.seal(1, "a", CAUTIOUS)));
    const { version } = await match.escrow(1, "b", CHARGE);
    await refused(422, "commitment_mismatch", ...match.put(1, "a", "move", { ...a, move: CAUTIOUS }));
    await refused(422, "invalid_request", ...match.put(1, "a", "move", { move: a.move }));
    expect(await match.view("a")).toMatchObject({ version, step: { todo: "reveal" } });
    expect((await ok(...match.put(1, "a", "move", a))).state.passes).toHaveLength(1);
  });

  test("copying the opponent's commitment and reveal gets nowhere", async () => {
    const match = await TestMatch.start();
    const { commitment, ...opening } = match.seal(1, "a", CHARGE);
    for (const seat of ["a", "b"]) await ok(...match.put(1, seat, "commitment", { commitment }));
    await refused(422, "commitment_mismatch", ...match.put(1, "b", "move", opening));
  });

  test("a commitment is taken in either letter case", async () => {
    const match = await TestMatch.start();
    const sealed = match.seal(1, "a", CHARGE);
    const { step } = await ok(
      ...match.put(1, "a", "commitment", { ...sealed, commitment: sealed.commitment.toUpperCase() }),
    );
    expect(step.commitments).toEqual({ a: sealed.commitment });
  });

  test("escrow is checked at once, and can be forbidden", async () => {
    const match = await TestMatch.start();
    await refused(
      422,
      "commitment_mismatch",
      ...match.put(1, "a", "commitment", { ...match.seal(1, "a", CHARGE), move: CAUTIOUS }),
    );
    const { detail } = await refused(
      422,
      "illegal_move",
      ...match.put(1, "a", "commitment", match.seal(1, "a", "hold")),
    );
    expect(detail).toContain("slow/coup-fort");
    await refused(
      422,
      "invalid_request",
      ...match.put(1, "a", "commitment", { ...match.seal(1, "a", CHARGE), salt: undefined }),
    );
    expect((await match.view("a")).step.todo).toBe("commit");
    const strict = await TestMatch.start({ escrow: false });
    await refused(422, "escrow_disabled", ...strict.put(1, "a", "commitment", strict.seal(1, "a", CHARGE)));
  });

  test("an open step takes a plain move from the one seat that it asks", async () => {
    const match = await TestMatch.start();
    const { step } = await match.play(1, { a: CHARGE, b: CAUTIOUS });
    expect(step).toMatchObject({ name: "shift", sealed: false, seats: ["b"], todo: "move" });
    expect((await match.view("a")).step).toMatchObject({ todo: null, legal: [] });
    await refused(409, "not_your_turn", ...match.put(2, "a", "move", { move: "hold" }));
    await refused(422, "illegal_move", ...match.put(2, "b", "move", { move: "port-de-lance" }));
    await refused(422, "invalid_request", ...match.put(2, "b", "commitment", match.seal(2, "b", "hold")));
    await refused(422, "invalid_request", ...match.put(2, "b", "inputs/1", { move: "hold" }));
    expect((await match.play(2, { b: "coup-en-passant" })).state.passes[0].b.attack).toBe("coup-en-passant");
  });
});

test("a repeat answers 200 and changes nothing, even after its step and its match have closed", async () => {
  const match = await TestMatch.start();
  const [a, b] = [match.seal(1, "a", CHARGE), match.seal(1, "b", CAUTIOUS)];
  const puts = [
    match.put(1, "a", "commitment", a),
    match.put(1, "b", "commitment", { commitment: b.commitment }),
    match.put(1, "b", "move", { move: b.move, salt: b.salt }),
    match.put(2, "b", "move", { move: "hold" }),
  ];
  for (const put of puts) {
    const { version } = await ok(...put);
    expect((await ok(...put)).version).toBe(version);
  }
  await refused(409, "step_closed", ...match.put(2, "b", "move", { move: "coup-fort" }));
  const { version } = await match.resign("a");
  for (const put of puts) expect(await ok(...put)).toMatchObject({ version, status: "finished" });
});

test("of several errors in a move, the first in the documented order is named", async () => {
  const match = await TestMatch.atStepTwo({ players: { a: await newPlayer(), b: await newPlayer() } });
  const garbage = { commitment: "not a hash" };
  const [method, path, token] = match.put(2, "a", "commitment");
  await refused(401, "unauthenticated", method, path.replace(match.id, "none"), null, garbage);
  await refused(404, "not_found", method, path.replace(match.id, "none"), token, garbage);
  await refused(403, "forbidden", method, path, (await newPlayer()).token, garbage);
  await refused(409, "step_closed", ...match.put(1, "a", "commitment", garbage));
  await refused(409, "step_not_open", ...match.put(3, "a", "commitment", garbage));
  await refused(409, "reveal_too_early", ...match.put(2, "a", "move", garbage));
  await refused(422, "invalid_request", ...match.put(2, "a", "commitment", garbage));
  await refused(422, "invalid_request", ...match.put("two", "a", "commitment", match.seal(2, "a", CHARGE)));
  await match.escrow(2, "a", CHARGE);
  await refused(409, "already_committed", ...match.put(2, "a", "commitment", garbage));
  await match.resign("b");
  await refused(409, "match_over", ...match.put(1, "a", "commitment", garbage));
});

describe("long polls", () => {
  test("a create waits until somebody joins", async () => {
    const [host, guest] = [await newPlayer(), await newPlayer()];
    const held = ok("POST", "/v1/matches?wait=20", host.token, { loadout: DUELIST, opponent: { player: guest.id } });
    const [{ id }] = await eventually(async () => {
      const { matches } = await ok("GET", "/v1/players/me", guest.token);
      expect(matches).toHaveLength(1);
      return matches;
    });
    await ok("POST", `/v1/matches/${id}/join`, guest.token, { loadout: DUELIST });
    expect(await held).toMatchObject({ status: "active", step: { todo: "commit" } });
  });

  test("a long wait is held on a socket, through the opponent's shift, until there is something to do", async () => {
    const match = await TestMatch.start();
    const held = match.escrow(1, "a", CHARGE, "?wait=20");
    await eventually(async () => expect(await match.sockets()).toBe(1));
    await match.escrow(1, "b", CAUTIOUS);
    await match.play(2, { b: "hold" });
    expect(await held).toMatchObject({ you: "a", step: { number: 3, todo: "commit" } });
    await eventually(async () => expect(await match.sockets()).toBe(0));
  });

  test("when the time is up it answers with the view as it is", async () => {
    const match = await TestMatch.start();
    const { version, step } = await match.escrow(1, "a", CHARGE, "?wait=0.5");
    expect(step).toMatchObject({ number: 1, todo: null });
    expect((await match.view(null, `?after=${version}&wait=0.5`)).version).toBe(version);
  });

  test.each(["wait=26", "wait=-1", "wait=", "wait=1e1", "after=1.5"])("?%s is refused", async (query) => {
    expect((await call("GET", `${(await TestMatch.start()).path}?${query}`)).body.code).toBe("invalid_request");
  });
});
