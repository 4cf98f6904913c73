import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Tiltyard } from "../../src/client/index.ts";
import { CLASSIC } from "../../src/rules/games/joust/classic.ts";
import { tactics } from "../../src/rules/games/tactics/index.ts";
import { CHARGE, POISED, Table } from "../rules/support/table.ts";
import { startServer, temporaryFolder, tiltyard } from "../support/server.ts";

const ruleset = { ...CLASSIC, id: "short", passes: 3 };

/** Seat a blunders, seat b's time to shift runs out, and seat a resigns. */
function blundered() {
  const table = new Table({ ruleset }).start().both(CHARGE, POISED);
  while (table.step === 2) table.wait(1000);
  return table.resign("a").transcript();
}

function analyse(transcript, ...flags) {
  const file = join(temporaryFolder(), "match.json");
  writeFileSync(file, JSON.stringify(transcript));
  return tiltyard(["analyse", file, ...flags]);
}

test("it names the blunder, what perfect play was, an early ending and its assumptions", async () => {
  const { code, stdout, stderr } = await analyse(blundered());
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^ +start +50\.0 +50\.0$/m);
  expect(stdout).toMatch(
    / 50\.0 {2}Step 1 \(pass 1\), seat a: fast\/coup-fort \(blunder\)\n +Perfect play: standard\//,
  );
  for (const text of ["hold (out of time", "It ended early", "know each other's gear", "Every figure is exact"])
    expect(stdout).toContain(text);
});

test("--json gives each step's chances and decisions", async () => {
  const { stdout } = await analyse(blundered(), "--json", "--exact");
  expect(JSON.parse(stdout)).toMatchObject({
    match: "match-1",
    ruleset: "short",
    start: { chances: { a: 0.5, b: 0.5 }, exact: true },
    playedOut: false,
    steps: [
      { name: "declare", decisions: [{ seat: "a", verdict: "blunder", cost: 0.5 }, { seat: "b" }] },
      { name: "shift", decisions: [{ seat: "b", move: "hold", silent: true }] },
    ],
  });
});

test("it takes the address of a match, of its page or of its replay", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const client = new Tiltyard({ url: server.url });
  await client.signUp({ name: "Red" });
  const rival = new Tiltyard({ url: server.url });
  await rival.signUp({ name: "Blue" });
  const match = await client.createMatch({ ruleset: "classic", loadout: { archetype: "charger" } });
  await rival.joinMatch(match.id, { archetype: "duelist" });
  const early = await tiltyard(["analyse", `${server.url}/matches/${match.id}`]);
  expect([early.code, early.stderr]).toEqual([2, expect.stringMatching(/^Cannot read .*over/)]);

  await match.resign();
  for (const path of [`/v1/matches/${match.id}`, `/matches/${match.id}/replay`]) {
    const { stdout } = await tiltyard(["analyse", server.url + path, "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({ match: match.id, start: { chances: { b: expect.closeTo(1, 0) } } });
  }
});

test.each([
  [
    "another game's",
    () => {
      const squad = tactics.loadoutSchema.parse(tactics.exampleLoadout);
      return new Table({ game: tactics }).start(squad, squad).resign("a").transcript();
    },
    'Only a joust can be analysed, and this is a match of "tactics".',
  ],
  ["a changed", () => ({ ...blundered(), rated: true }), "does not verify. The signature does not match"],
  ["a broken", () => null, "does not verify. It is not a transcript."],
  ["an unstarted match's", () => new Table().join("a").resign("a").transcript(), "ended before it began"],
])("%s transcript is refused", async (_, transcript, cause) => {
  expect(await analyse(transcript())).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
});
