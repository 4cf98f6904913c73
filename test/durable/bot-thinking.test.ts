import { runInDurableObject } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import { runInTurns, SLICES_PER_TURN } from "../../src/durable/base/slice-scheduler.ts";
import { CAUTIOUS, CHARGE, TestMatch } from "../support/match.ts";
import { DUELIST, eventually, newPlayer, ok, stopClock } from "../support/runtime.ts";

async function faceBot(options = {}) {
  const a = await newPlayer();
  const { id } = await ok("POST", "/v1/matches", a.token, { loadout: DUELIST, opponent: { bot: "nash" }, ...options });
  return new TestMatch(id, { a });
}

/** Counts the bot's choices. While `isHeld`, it keeps thinking. */
async function watchBot(match) {
  const [bots] = await runInDurableObject(match.stub, ({ runner }) => [runner.match.game.bots]);
  const { chooseInSlices } = bots;
  const watch = { isHeld: false, sliced: 0, unsliced: vi.spyOn(bots, "choose") };
  onTestFinished(() => {
    watch.isHeld = false;
  });
  vi.spyOn(bots, "chooseInSlices").mockImplementation(function* (...decision) {
    watch.sliced++;
    while (watch.isHeld) yield;
    return yield* chooseInSlices(...decision);
  });
  return watch;
}

function* counting(name, slices, log) {
  for (let i = 0; i < slices; i++) {
    yield;
    log.push(name);
  }
  return name;
}

test("only one slice runs between two of a bystander's timers, however many tasks there are", async () => {
  const log = [];
  let isDone = false;
  const tasks = Promise.all(Array.from({ length: 20 }, (_, name) => runInTurns(counting(name, 5, log))));
  void tasks.then(() => {
    isDone = true;
  });
  let most = 0;
  for (let seen = 0; !isDone; seen = log.length) {
    await scheduler.wait(1);
    most = Math.max(most, log.length - seen);
  }
  expect(log).toHaveLength(100);
  // One task's last slice can be followed at once by the next task's first.
  expect(most).toBeLessThanOrEqual(4);
});

test("a long task gives way to a short one, and a failed one to the rest", async () => {
  const log = [];
  function* failing() {
    yield;
    throw new Error("Broken");
  }
  const tasks = [counting("long", 2 * SLICES_PER_TURN, log), failing(), counting("short", 1, log)];
  const settled = await Promise.allSettled(tasks.map((task) => runInTurns(task)));
  expect(settled.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(log.indexOf("short")).toBe(SLICES_PER_TURN);
});

test("a bot makes each choice once and in slices: at the start, after a move or a frame, and after a silence", async () => {
  const clock = stopClock();
  const watch = await watchBot(await faceBot());
  const match = await faceBot();
  expect((await match.escrow(1, "a", CAUTIOUS)).step.name).toBe("shift");
  clock.pass(30);
  const { step } = await match.view("a");
  expect(step).toMatchObject({ name: "declare", commitments: { b: expect.any(String) } });
  const socket = await match.socket("a");
  socket.send({ type: "commitment", id: 1, step: step.number, ...match.seal(step.number, "a", CHARGE) });
  await socket.next("ack");

  const log = await runInDurableObject(match.stub, ({ runner }) => runner.match.log);
  const steps = new Set(log.flatMap((entry) => (entry.seat === "b" && entry.step ? [entry.step] : [])));
  expect(steps.size).toBeGreaterThanOrEqual(3);
  expect([watch.sliced, watch.unsliced.mock.calls.length]).toEqual([steps.size, 0]);
});

test("a move that came in time stands, though its deadline passes while the bot thinks", async () => {
  const clock = stopClock();
  const match = await faceBot();
  const watch = await watchBot(match);
  clock.pass(29);
  watch.isHeld = true;
  const moved = match.escrow(1, "a", CHARGE);
  await eventually(() => expect(watch.sliced).toBe(1));
  clock.pass(2);
  await runInDurableObject(match.stub, ({ runner }) => runner.runClock());
  const seen = match.view();
  watch.isHeld = false;
  for (const { result, step } of await Promise.all([moved, seen])) {
    expect(result).toBeNull();
    expect(step.number).toBeGreaterThan(1);
  }
});

test("a crash while the bot thinks stores nothing, and holds up no later thinking", async () => {
  const match = await faceBot();
  const before = await match.view("a");
  const watch = await watchBot(match);
  watch.isHeld = true;
  const lost = match.escrow(1, "a", CHARGE).catch(() => "lost");
  await eventually(() => expect(watch.sliced).toBe(1));
  await runInDurableObject(match.stub, (_, ctx) => ctx.abort()).catch(() => undefined);
  expect(await lost).toBe("lost");
  expect((await match.view("a")).version).toBe(before.version);

  const again = match.escrow(1, "a", CHARGE);
  await eventually(() => expect(watch.sliced).toBe(2));
  watch.isHeld = false;
  expect((await again).reveals[1]).toMatchObject({ seat: "b", commitment: before.step.commitments.b });
});
