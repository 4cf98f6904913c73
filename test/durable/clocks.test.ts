import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { describe, expect, test } from "vitest";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { CAUTIOUS, CHARGE, TestMatch } from "../support/match.ts";
import { DUELIST, eventually, newPlayer, ok, refused, stopClock } from "../support/runtime.ts";

async function expectEnd(match, outcome) {
  expect(await match.view()).toMatchObject(outcome);
  expect(verifyTranscript(await match.transcript())).toMatchObject({ ok: true });
}

const lostBy = (seat) => ({ status: "finished", result: { winner: seat === "a" ? "b" : "a", reason: "timeout" } });

describe("step time and reserve", () => {
  test("committing and revealing each get the step's time, and whoever runs out loses", async () => {
    const clock = stopClock();
    const match = await TestMatch.atStepTwo();
    expect((await match.view("a")).step.deadline).toBe(clock.in(30));
    await match.escrow(2, "a", CHARGE);
    clock.pass(29.999);
    const opening = await match.commit(2, "b", CHARGE);
    expect((await match.view("b")).step).toMatchObject({ todo: "reveal", deadline: clock.in(30) });
    clock.pass(30);
    await refused(409, "match_over", ...match.put(2, "b", "move", opening));
    await expectEnd(match, lostBy("b"));
  });

  test("if both run out the match is aborted", async () => {
    const clock = stopClock();
    const match = await TestMatch.atStepTwo();
    clock.pass(30);
    await expectEnd(match, { status: "aborted", abortReason: "timeout", result: null });
  });

  test("time beyond the step's comes out of a reserve that lasts for the whole match", async () => {
    const clock = stopClock();
    const match = await TestMatch.atStepTwo({ reserveSeconds: 20 });
    await match.escrow(2, "a", CHARGE);
    clock.pass(45);
    const { seats, step } = await match.escrow(2, "b", CHARGE);
    expect([seats.a.reserveSeconds, seats.b.reserveSeconds]).toEqual([20, 5]);
    expect(step.deadlines).toEqual({ a: clock.in(50), b: clock.in(35) });
    expect((await match.view("a")).step.deadline).toBe(clock.in(50));
    clock.pass(35);
    await expectEnd(match, lostBy("b"));
  });
});

describe("silence in a shift step", () => {
  async function atShift(moves) {
    const match = await TestMatch.start({ reserveSeconds: 60 });
    await match.play(1, moves);
    return match;
  }

  test("an open one gets the step's time, spends no reserve, and means hold", async () => {
    const clock = stopClock();
    const match = await atShift({ a: CHARGE, b: CAUTIOUS });
    expect((await match.view("b")).step.deadline).toBe(clock.in(30));
    clock.pass(30);
    await refused(409, "step_closed", ...match.put(2, "b", "move", { move: "coup-fort" }));
    expect(await match.view()).toMatchObject({
      seats: { b: { reserveSeconds: 60 } },
      state: { passes: [{ b: { attack: "port-de-lance" } }] },
    });
  });

  test("both may be silent", async () => {
    const clock = stopClock();
    const match = await atShift({ a: CAUTIOUS, b: CAUTIOUS });
    expect((await match.view()).step).toMatchObject({ name: "shift", sealed: true });
    clock.pass(30);
    expect(await match.view()).toMatchObject({ status: "active", step: { name: "declare", number: 3 } });
  });

  test("a seat that did commit then gets its time to reveal", async () => {
    const clock = stopClock();
    const match = await atShift({ a: CAUTIOUS, b: CAUTIOUS });
    const opening = await match.commit(2, "a", "coup-de-pointe");
    clock.pass(30);
    await refused(409, "step_closed", ...match.put(2, "b", "commitment", match.seal(2, "b", "coup-fort")));
    clock.pass(29);
    const { state } = await ok(...match.put(2, "a", "move", opening));
    expect(state.passes).toMatchObject([{ a: { attack: "coup-de-pointe" }, b: { attack: "port-de-lance" } }]);
    await match.resign("b");
    await expectEnd(match, { result: { winner: "a" } });
  });

  test("a commitment that is never revealed is a timeout, not a hold", async () => {
    const clock = stopClock();
    const match = await atShift({ a: CAUTIOUS, b: CAUTIOUS });
    await match.commit(2, "a", "hold");
    await match.escrow(2, "b", "hold");
    clock.pass(90);
    await expectEnd(match, lostBy("a"));
  });
});

describe("a match that players must join", () => {
  test("the first commitment gets joinSeconds, and missing it aborts", async () => {
    const clock = stopClock();
    const match = await TestMatch.start({ joinSeconds: 100 });
    clock.pass(99);
    expect((await match.escrow(1, "b", CHARGE)).step.deadline).toBe(clock.in(1));
    clock.pass(1);
    await expectEnd(match, { status: "aborted", abortReason: "no-show" });
  });

  test.each([
    [{}, 300],
    [{ stepSeconds: 86_400 }, 86_400],
    [{ stepSeconds: 86_400, joinSeconds: 60 }, 60],
  ])("with %j, the first move is allowed %i s", async (options, seconds) => {
    const clock = stopClock();
    const match = await TestMatch.start(options);
    expect((await match.view()).step.deadline).toBe(clock.in(seconds));
  });

  test("an unjoined challenge is aborted after a day", async () => {
    const clock = stopClock();
    const { id, joinBy } = await ok("POST", "/v1/matches", (await newPlayer()).token, { loadout: DUELIST });
    const match = new TestMatch(id, {});
    await runInDurableObject(match.stub, ({ runner }) => runner.outbox.idle());
    clock.pass(10);
    await runDurableObjectAlarm(match.stub);
    expect([joinBy, await match.alarmAt()]).toEqual([clock.in(86_390), Date.parse(joinBy)]);
    clock.pass(86_390);
    await expectEnd(match, { status: "aborted", abortReason: "unjoined" });
  });
});

describe("a server that was down", () => {
  test("a deadline noticed 2 s late still counts", async () => {
    const clock = stopClock();
    const match = await TestMatch.atStepTwo();
    await match.escrow(2, "a", CHARGE);
    clock.pass(32);
    await expectEnd(match, lostBy("b"));
  });

  test("noticed later, the seats get their time again, three times at most", async () => {
    const clock = stopClock();
    const match = await TestMatch.atStepTwo();
    await match.escrow(2, "a", CHARGE);
    for (let outage = 0; outage < 3; outage++) {
      await abortAllDurableObjects();
      clock.pass(32.001);
      expect((await match.view("b")).step).toMatchObject({ todo: "commit", deadline: clock.in(30) });
    }
    clock.pass(35);
    await expectEnd(match, lostBy("b"));
  });

  test("after a restart the alarm alone gives the time again, and then calls the timeout", async () => {
    const clock = stopClock();
    const match = await TestMatch.atStepTwo();
    await match.escrow(2, "a", CHARGE);
    await abortAllDurableObjects();
    clock.pass(35);
    await runDurableObjectAlarm(match.stub);
    expect(await match.alarmAt()).toBe(Date.now() + 30_000);
    clock.pass(30);
    await runDurableObjectAlarm(match.stub);
    // The history is written when the match ends, and no request has triggered that.
    const history = () => ok("GET", `/v1/players/${match.players.a.id}/matches`);
    await eventually(async () => expect((await history()).items).toMatchObject([{ result: lostBy("b").result }]));
  });
});

test("on the real clock, a timeout fires by itself and is pushed", async () => {
  const match = await TestMatch.start({ stepSeconds: 1 });
  const socket = await match.socket();
  await match.escrow(1, "a", CHARGE);
  await match.commit(1, "b", CHARGE);
  await eventually(() => expect(socket.frames.at(-1).view).toMatchObject(lostBy("b")));
});

test("a move leaves an earlier alarm in place", async () => {
  const clock = stopClock();
  const match = await TestMatch.atStepTwo();
  await runDurableObjectAlarm(match.stub);
  const armed = await match.alarmAt();
  clock.pass(5);
  await match.play(2, { a: CHARGE, b: CHARGE });
  expect(await match.alarmAt()).toBe(armed);
  clock.pass(25);
  await runDurableObjectAlarm(match.stub);
  expect([(await match.view()).status, await match.alarmAt()]).toEqual(["active", armed + 5000]);
});
