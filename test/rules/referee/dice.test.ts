import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { drawnValue } from "../../../src/rules/referee/dice.ts";
import { sign } from "../../../src/rules/referee/signature.ts";
import { verifyTranscript } from "../../../src/rules/verify-transcript.ts";
import { playOut, playStep, raffle, rulesOf } from "../support/raffle.ts";
import { SERVER_KEY, Table } from "../support/table.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const started = (options = {}) => new Table({ ...rulesOf("duel"), ...options }).startAll();
const valuesIn = (table) => table.match.draws.map(({ value }) => value);

test("anyone can work out every draw from the transcript, by the manual's formula", () => {
  const { id, dice, steps } = playOut(started(), "3").transcript();
  const salts = [steps[0].moves.a.salt, steps[0].moves.b.salt].join(",");
  const expected = Array.from({ length: 18 }, (_, i) => ({
    step: 1 + 2 * Math.floor(i / 6),
    sides: 6,
    value: Number(BigInt(`0x${sha256(`tiltyard:1|${id}|draw|${dice.secret}|${salts}|${i + 1}`).slice(0, 12)}`) % 6n),
  }));
  expect(dice).toEqual({
    secret: dice.secret,
    commitment: sha256(`tiltyard:1|${id}|dice|${dice.secret}`),
    draws: expected,
  });
});

test("the server commits to its secret before anybody joins, and no view shows it", () => {
  const table = new Table(rulesOf("duel"));
  const { diceCommitment } = table.view();
  const views = [];
  for (table.startAll(); !table.outcome; playStep(table)) views.push(table.view("a"), table.view("b"), table.view());
  const { dice } = table.transcript();
  expect(dice.commitment).toBe(diceCommitment);
  expect(JSON.stringify(views)).not.toContain(dice.secret);
});

test("the secret and each seat's salt all change the draws", () => {
  const withSalt = (seat) => {
    const table = started();
    table.commit(seat, "3", { escrow: true, salt: "ab".repeat(16) });
    return table;
  };
  const tables = [started(), started({ secret: sha256("other") }), withSalt("a"), withSalt("b")];
  expect(new Set(tables.map((table) => valuesIn(playOut(table, "3")).join())).size).toBe(4);
});

test("every side comes up about as often", () => {
  const counts = Array(6).fill(0);
  for (let number = 1; number <= 6000; number++) counts[drawnValue("key", number, 6)]++;
  // The 99.9th percentile of chi-squared with five degrees of freedom.
  expect(counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(20.5);
});

test.each([
  [
    "an altered draw",
    ({ dice }) => Object.assign(dice.draws[4], { value: (dice.draws[4].value + 1) % 6 }),
    /dice\.draws\.4\.value/,
  ],
  ["a missing draw", ({ dice }) => dice.draws.pop(), /dice\.draws\.17/],
  ["another secret", ({ dice }) => Object.assign(dice, { secret: sha256("other") }), /dice\.commitment/],
  ["no dice", (transcript) => delete transcript.dice, /lacks its dice/],
])("a transcript with %s does not verify, even if the server signs it", (_, alter, fault) => {
  const { signature, ...record } = playOut(started(), "3").transcript();
  expect(verifyTranscript({ ...record, signature }, [raffle]).ok).toBe(true);
  alter(record);
  expect(verifyTranscript(sign(record, SERVER_KEY), [raffle]).fault).toMatch(fault);
});
