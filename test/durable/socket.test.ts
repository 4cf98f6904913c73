import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { describe, expect, test } from "vitest";
import { MatchActor } from "../../dist/worker/index.js";
import { LIMITS } from "../../src/api/limits.ts";
import { CAUTIOUS, CHARGE, TestMatch } from "../support/match.ts";
import { eventually, newPlayer, openSocket, refused, renew, stopClock } from "../support/runtime.ts";

const codeOf = async (socket) => (await socket.next("error")).problem.code;

test("a seat plays on the socket, and each listener gets their own view of each change", async () => {
  const match = await TestMatch.start();
  const [a, b, gallery] = [await match.socket("a"), await match.socket("b"), await match.socket()];
  const { commitment, ...opening } = match.seal(1, "b", CAUTIOUS);
  a.send({ type: "commitment", id: 1, step: 1, ...match.seal(1, "a", CHARGE) });
  expect(await a.next("ack")).toEqual({ type: "ack", id: 1 });
  const frames = [
    { type: "commitment", id: "c", step: 1, commitment },
    { type: "move", id: "r", step: 1, ...opening },
    { type: "move", id: "again", step: 1, ...opening },
    { type: "move", id: "s", step: 2, move: "hold" },
  ];
  for (const frame of frames) {
    b.send(frame);
    expect((await b.next("ack")).id).toBe(frame.id);
  }
  await eventually(() => expect(gallery.frames.map(({ view }) => view.version)).toEqual([3, 4, 5, 6, 7]));
  expect(gallery.frames.at(-1).view.state.riders.a).toEqual({ archetype: "duelist" });
  await eventually(() =>
    expect(a.frames.at(-1).view).toMatchObject({ version: 7, you: "a", state: { riders: { a: { stamina: 35 } } } }),
  );
  a.send({ type: "move", id: 9, step: 1, move: CAUTIOUS, salt: opening.salt });
  expect(await a.next("error")).toMatchObject({ id: 9, problem: { code: "step_closed" } });
  a.send("ping");
  expect(await a.next()).toBe("pong");
});

test("a move right behind its auth is judged after it; without auth, or a seat, it is refused", async () => {
  const match = await TestMatch.start();
  const socket = await match.socket();
  const move = { type: "commitment", id: 1, step: 1, ...match.seal(1, "a", CHARGE) };
  socket.send(move);
  expect(await codeOf(socket)).toBe("unauthenticated");
  // Handed over directly, because the test runner's wrapper can reorder frames that arrive together.
  const authAndMove = ({ token }) =>
    runInDurableObject(match.stub, (actor, ctx) =>
      Promise.all(
        [{ type: "auth", token }, move].map((frame) =>
          actor.webSocketMessage(ctx.getWebSockets()[0], JSON.stringify(frame)),
        ),
      ),
    );
  await authAndMove(await newPlayer());
  expect(await codeOf(socket)).toBe("forbidden");
  await authAndMove(match.players.a);
  expect((await socket.next("ack")).id).toBe(1);
});

test("after a drop, connecting again gives all that was missed", async () => {
  const match = await TestMatch.start();
  const dropped = await match.socket("a");
  dropped.close();
  await eventually(() => expect(dropped.closed).not.toBeNull());
  await match.play(1, { a: CHARGE, b: CHARGE });
  await abortAllDurableObjects();
  const { view } = await (await openSocket(`${match.path}/socket`, match.players.a.token)).next();
  expect(view).toMatchObject({
    you: "a",
    step: { number: 2, todo: "commit" },
    reveals: [{ seat: "a" }, { seat: "b" }],
  });
});

test("a socket keeps its seat when the object wakes with nothing in memory", async () => {
  const match = await TestMatch.start();
  const socket = await match.socket("a");
  const frame = JSON.stringify({ type: "commitment", id: 1, step: 1, ...match.seal(1, "a", CHARGE) });
  await runInDurableObject(match.stub, (actor, ctx) =>
    new MatchActor(ctx, actor.env).webSocketMessage(ctx.getWebSockets()[0], frame),
  );
  expect((await socket.next()).view).toMatchObject({ you: "a", step: { todo: null } });
});

test("an expired or bad token gets an error and no views, until it is renewed", async () => {
  const clock = stopClock();
  const match = await TestMatch.start({ joinSeconds: 3600 });
  const [seat, impostor] = [await match.socket("a"), await match.socket()];
  impostor.send({ type: "auth", token: "forged" });
  expect(await codeOf(impostor)).toBe("unauthenticated");
  clock.pass(900);
  await renew(match.players.a, match.players.b);
  await match.escrow(1, "b", CHARGE);
  expect((await seat.next()).problem.code).toBe("token_expired");
  seat.send({ type: "commitment", step: 1, ...match.seal(1, "a", CHARGE) });
  expect((await seat.next()).problem.code).toBe("token_expired");
  seat.send({ type: "auth", token: match.players.a.token });
  expect((await seat.next()).view).toMatchObject({ you: "a", version: 4 });
  impostor.send("ping");
  expect(await impostor.next()).toBe("pong");
});

describe("players take priority over spectators", () => {
  test("at the spectator limit, spectators are refused and a player can still connect", async () => {
    const match = await TestMatch.start();
    for (let i = 0; i < LIMITS.spectatorsPerMatch; i++) await openSocket(`${match.path}/socket`);
    await refused(429, "quota_exceeded", "GET", `${match.path}?after=99&wait=5`);
    const late = await openSocket(`${match.path}/socket`);
    expect((await late.next()).problem.code).toBe("quota_exceeded");
    late.send({ type: "auth", token: (await newPlayer()).token });
    expect((await late.next()).problem.code).toBe("quota_exceeded");
    late.send({ type: "auth", token: match.players.b.token });
    expect((await late.next()).view.you).toBe("b");
    expect((await match.escrow(1, "a", CHARGE, "?wait=0.5")).you).toBe("a");
  });

  test("a seat's newest connection pushes out its oldest, and nobody else's", async () => {
    const clock = stopClock();
    const match = await TestMatch.start();
    const sockets = [await match.socket("b")];
    for (let i = 0; i <= LIMITS.listenersPerSeat; i++) {
      clock.pass(0.01);
      sockets.push(await match.socket("a"));
    }
    await eventually(() => expect(sockets.flatMap(({ closed }, i) => (closed ? [i] : []))).toEqual([1]));
  });

  test("spectators share one small allowance of frames, which a seat does not draw on", async () => {
    stopClock();
    const match = await TestMatch.start();
    const crowd = [];
    for (let i = 0; i < 6; i++) crowd.push(await match.socket());
    for (const socket of crowd) for (let i = 0; i < 15; i++) socket.send("{}");
    await eventually(() => expect(crowd.filter(({ closed }) => closed === 1008).length).toBeGreaterThan(0));
    const seat = await match.socket("a");
    seat.send({ type: "commitment", id: 1, step: 1, ...match.seal(1, "a", CHARGE) });
    expect((await seat.next("ack")).id).toBe(1);
  });

  test("frames are bounded in size and rate, and a spectator who floods is cut off", async () => {
    stopClock();
    const socket = await (await TestMatch.start()).socket();
    socket.send("x".repeat(LIMITS.frameBytes + 1));
    expect(await codeOf(socket)).toBe("too_large");
    for (let i = 0; i < LIMITS.framesPerSecond + 10; i++) socket.send("{}");
    await eventually(() => expect(socket.closed).toBe(1008));
    expect(socket.frames.filter(({ problem }) => problem?.code === "rate_limited")).toHaveLength(10);
  });
});
