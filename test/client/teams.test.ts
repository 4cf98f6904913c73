import { expect, test } from "vitest";
import { clientHarness, forging } from "./harness.ts";

const { rider, duel } = clientHarness();
const loadout = { strength: 20, dexterity: 20, focus: 20 };
const fighters = (ruleset, terms = {}) => duel({ ruleset, loadouts: { a: loadout, b: loadout }, ...terms });
const FOUL = { code: "foul_play" };

test("a teammate who commits and then leaves is not taken for foul play, and cannot play on", async () => {
  const [a, c] = [await rider(), await rider()];
  const host = await a.client.createMatch({ ruleset: "arena-teams", loadout });
  const guest = await c.client.joinMatch(host.id, loadout, "c");
  for (const seat of ["b", "d"]) await host.seatBot(seat, "novice");
  await guest.refresh();
  const waiting = new AbortController();
  const readying = guest.play("ready", { signal: waiting.signal }).catch(() => {});
  await expect.poll(async () => (await host.refresh()).step.commitments.c, { timeout: 15_000 }).toBeDefined();
  waiting.abort();
  await readying;
  await guest.resign();

  await expect(guest.play("stop")).rejects.toMatchObject({ code: "not_your_turn" });
  expect((await host.play("ready")).step).toMatchObject({ name: "fight", seats: ["a", "b", "d"] });
  await host.resign();
  expect((await host.transcript()).result.winners).toEqual(["b", "d"]);
});

test("a secret step is not taken for foul play, and is checked at the end", async () => {
  const { a, b } = await fighters("arena-prediction");
  await Promise.all([a, b].map(({ match }) => match.play("ready")));
  await Promise.all([a.match.play("smash"), b.match.play("lunge")]);
  expect(JSON.stringify(a.match.view.reveals)).not.toContain("lunge");
  await a.match.resign();
  expect((await a.match.transcript()).steps[1].moves.b.move).toBe("lunge");
});

test("with dice, a countdown's salt is random and is not sent before the reveal", async () => {
  const { a, b } = await fighters("arena-roulette");
  for (const { match } of [a, b]) match.countDownIn("ready", async () => {});
  await Promise.all([a, b].map(({ match }) => match.play("ready")));
  await a.match.resign();
  const { moves } = (await a.match.transcript()).steps[0];

  expect(moves.a.salt).not.toBe(moves.b.salt);
  expect(Object.keys(a.sent.find(({ path }) => path.endsWith("/commitment")).body)).toEqual(["commitment"]);
});

test("a server that changes the secret of its dice is caught", async () => {
  const { a } = await fighters("arena-roulette");
  await a.match.resign();
  a.tap = forging((body) => Object.assign(body.dice ?? body, { secret: "0".repeat(64) }));
  await expect(a.match.transcript()).rejects.toMatchObject(FOUL);

  const { b } = await fighters("arena-roulette");
  b.tap = forging((view) => Object.assign(view, { diceCommitment: "0".repeat(64) }));
  await expect(b.match.refresh()).rejects.toMatchObject(FOUL);
});
