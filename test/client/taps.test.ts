// A move is played in the step that the player chose it for, or not at all.
import { expect, test, vi } from "vitest";
import { clientHarness, commitAndLeave, DUELIST, WALK } from "./harness.ts";

const { device, rider, duel } = clientHarness();

/** No charger can shift after it, so the next step offers the same moves. */
const CHARGE = "fast/coup-fort";
const CHARGERS = { a: { archetype: "charger" }, b: { archetype: "charger" } };

async function watch(match) {
  for await (const _ of match.watch());
}
const eventually = (check) => vi.waitFor(check, 20_000);
const outcome = (played) =>
  played.then(
    ({ step }) => step?.number,
    ({ code }) => code,
  );

test.each([true, false])("a second tap is not played in the next step (escrow: %s)", async (escrow) => {
  const { a, b } = await duel({ loadouts: CHARGERS, escrow });
  const watching = watch(a.match);
  const first = a.match.play(CHARGE);
  await eventually(() => expect(a.match.view.step.todo).toBeNull());
  const taps = Promise.all([first, a.match.play(CHARGE), a.match.play(WALK)].map(outcome));
  await b.match.play(CHARGE);

  expect(await taps).toEqual([2, 2, "already_committed"]);
  expect((await b.match.refresh()).step.commitments).toEqual({});
  await Promise.all([b.match.resign(), watching]);
});

test("a restarted app that plays its move again only reveals it", async () => {
  const { a, b } = await duel({ loadouts: CHARGERS, escrow: false });
  await commitAndLeave(a, CHARGE);
  const restarted = await device({ store: a.store }).client.match(a.match.id);
  expect(await outcome(restarted.play(WALK))).toBe("already_committed");
  await Promise.all([restarted.play(CHARGE), b.match.play(CHARGE)]);
  expect((await b.match.refresh()).step).toMatchObject({ number: 2, commitments: {} });
});

test("of two taps before the opponent joins, only the first is played", async () => {
  const [a, b] = [await rider(), await rider()];
  const match = await a.client.createMatch({ loadout: CHARGERS.a });
  const taps = Promise.all([match.play(CHARGE), match.play(WALK)].map(outcome));
  await (await b.client.joinMatch(match.id, CHARGERS.b)).play(CHARGE);
  expect(await taps).toEqual([2, "already_committed"]);
});

test("a choice for a step that ran out is late, and not illegal", async () => {
  const { a, b } = await duel({ stepSeconds: 2, reserveSeconds: 0 });
  await Promise.all([a.match.play(WALK), b.match.play(WALK)]);
  const watching = watch(a.match);
  await eventually(() => expect(a.match.view.step.number).toBe(3));

  expect(await outcome(a.match.play("hold"))).toBe("step_closed");
  await Promise.all([b.match.resign(), watching]);
});

test("a move that names its step is not played in another where it is legal too", async () => {
  const { a, b } = await duel({ loadouts: CHARGERS });
  await Promise.all([a.match.play(CHARGE, { step: 1 }), b.match.play(CHARGE)]);
  expect(a.match.view.step.legal).toContain(CHARGE);
  expect(await outcome(a.match.play(CHARGE, { step: 1 }))).toBe("step_closed");
});

test("a day-long challenge gives a day for the first move, and takes metadata", async () => {
  const { client } = await rider();
  const { view } = await client.createMatch({ loadout: DUELIST, stepSeconds: 86_400, metadata: { table: "7" } });
  expect(view.options.joinSeconds).toBe(86_400);
});
