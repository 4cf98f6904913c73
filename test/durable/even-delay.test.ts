import { runInDurableObject } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { TestMatch } from "../support/match.ts";
import { call, ok, stopClock } from "../support/runtime.ts";

const FIGHTER = { strength: 20, dexterity: 20, focus: 20 };

/** A fight on a stopped clock. A hold passes on that clock, and is listed in `holds`. */
async function fight(options = { evenDelay: true }) {
  const clock = stopClock();
  const holds = [];
  vi.spyOn(scheduler, "wait").mockImplementation(async (ms) => {
    holds.push(ms);
    clock.pass(ms / 1000);
  });
  const match = await TestMatch.start({ game: "arena", loadouts: { a: FIGHTER, b: FIGHTER }, ...options });
  onTestFinished(() => call("POST", `${match.path}/resign`, match.players.a.token));
  const { version } = await match.play(1, { a: "ready", b: "ready" });
  const sockets = { a: await match.socket("a"), b: await match.socket("b") };
  let seq = 0;
  async function send(seat, frame) {
    sockets[seat].send({ id: 1, ...frame });
    await sockets[seat].next("ack");
  }
  return {
    match,
    clock,
    holds,
    sockets,
    version,
    /** Lets time pass, and then answers the view that both were sent at the start. */
    async answer(seat, afterMs) {
      clock.pass(afterMs / 1000);
      await send(seat, { type: "seen", seen: version });
    },
    input: (seat, seen, seenMsAgo) => send(seat, { type: "input", step: 2, seq: ++seq, move: "stop", seen, seenMsAgo }),
    delays: async () => (await match.view()).delays,
  };
}

test("the nearer seat's inputs are held back by the difference, and are stamped when the hold ends", async () => {
  const { match, answer, input, holds, version, delays } = await fight();
  expect(await delays()).toEqual({ a: { roundTripMs: null, heldMs: 0 }, b: { roundTripMs: null, heldMs: 0 } });
  await answer("a", 10);
  await answer("b", 140);
  expect(await delays()).toEqual({ a: { roundTripMs: 10, heldMs: 140 }, b: { roundTripMs: 150, heldMs: 0 } });
  await input("b", version);
  await input("a", version);

  expect(holds).toEqual([140]);
  const ticks = await runInDurableObject(match.stub, ({ runner }) => runner.match.step.inputs.map(({ tick }) => tick));
  expect(ticks).toEqual([3, 5]);
  expect((await match.resign("a")).delays).toBeUndefined();
  expect(verifyTranscript(await match.transcript())).toMatchObject({
    ok: true,
    transcript: { options: { evenDelay: true } },
  });
});

test("a round trip counts for 200 ms at most", async () => {
  const { answer, delays } = await fight();
  await answer("a", 10);
  await answer("b", 590);
  expect(await delays()).toEqual({ a: { roundTripMs: 10, heldMs: 190 }, b: { roundTripMs: 600, heldMs: 0 } });
});

test("a seat gains nothing by turning slow, or by naming a view that it was never sent", async () => {
  const { answer, input, delays } = await fight();
  await answer("a", 10);
  await input("b", 9999);
  expect((await delays()).b.roundTripMs).toBeNull();
  await answer("b", 0);
  const before = await delays();
  await answer("b", 300);
  expect(await delays()).toEqual(before);
});

test("a seat that answers views late is found out by its first input", async () => {
  const { clock, answer, input, version, delays } = await fight();
  await answer("a", 10);
  await answer("b", 140);
  clock.pass(0.3);
  await input("b", version, 440);
  expect(await delays()).toEqual({ a: { roundTripMs: 10, heldMs: 0 }, b: { roundTripMs: 10, heldMs: 0 } });
});

test("an input that names no view, on the socket or over HTTP, is held for the whole of the longest round trip", async () => {
  const { match, answer, input, holds } = await fight();
  await answer("a", 40);
  await answer("b", 110);
  await input("a");
  await ok(...match.put(2, "a", "inputs/2", { move: "stop" }));
  await ok(...match.put(2, "b", "inputs/2", { move: "stop" }));
  expect(holds).toEqual([150, 150, 150]);
});

test("without the option nothing is measured, held back or shown", async () => {
  const { match, answer, input, holds, version } = await fight({});
  await answer("b", 150);
  await input("a", version);
  const view = await match.view();
  expect([holds, "delays" in view, "evenDelay" in view.options]).toEqual([[], false, false]);
});

test("the arena's ladder has the option, and the joust's does not", async () => {
  const { items } = await ok("GET", "/v1/ladders");
  expect(items.filter(({ options }) => options.evenDelay).map(({ id }) => id)).toEqual(["arena"]);
});
