import { expect, test } from "vitest";
import { advance } from "../../../src/durable/match/advance.ts";
import { joust } from "../../../src/rules/games/joust/index.ts";
import { applyAll, applyInPlace } from "../../../src/rules/referee/apply.ts";
import { openMatch } from "../../../src/rules/referee/match.ts";
import { sign } from "../../../src/rules/referee/signature.ts";
import { verifyTranscript } from "../../../src/rules/verify-transcript.ts";
import { CHARGE, SERVER_KEY, Table } from "../support/table.ts";
import { tug } from "../support/tug.ts";

const signedAgain = ({ signature: _, ...record }) => sign(record, SERVER_KEY);

function resignedTug(gameVersion?) {
  const table = new Table({ game: tug });
  table.match.setup.gameVersion = gameVersion;
  table.start({}, {}).move("a", "heave");
  for (let seq = 1; seq <= 20; seq++) table.wait(200).input("a", seq, "pull");
  return table.resign("b");
}

test("a transcript names its game's version unless that is 1, and is verified under that version alone", () => {
  const [first, second] = [resignedTug(1).transcript(), resignedTug(2).transcript()];
  expect([first.gameVersion, second.gameVersion]).toEqual([undefined, 2]);
  const both = [
    { ...tug, version: 2 },
    { ...tug, play: () => expect.unreachable() },
  ];
  expect(verifyTranscript(second, both).ok).toBe(true);
  for (const games of [[tug], () => tug]) {
    expect(verifyTranscript(second, games).fault).toBe('It was played under version 2 of "tug", and this has only 1.');
  }
});

test("a ruleset is pinned to the games that the verifier was given, and not to the built-in ones", () => {
  const rope = { ...tug, rulesetSchema: tug.loadoutSchema };
  const altered = signedAgain({ ...resignedTug().transcript(), ruleset: { id: "rope", length: 2 } });
  expect(verifyTranscript(altered, () => rope).fault).toMatch(/^The ruleset is not the built-in "rope"/);

  const ownClassic = { ...joust.rulesets[0].rules, passes: 3 };
  const ownJoust = { ...joust, rulesets: [{ description: "", rules: ownClassic }] };
  const transcript = new Table({ game: ownJoust }).start().both(CHARGE).resign("a").transcript();
  expect(verifyTranscript(transcript, [ownJoust])).toMatchObject({ ok: true, builtInRuleset: true });
  expect(verifyTranscript(transcript).ok).toBe(false);
});

test("a transcript from a newer referee is refused, and not judged by today's clock", () => {
  const transcript = signedAgain({ ...resignedTug().transcript(), refereeVersion: 99 });
  expect(verifyTranscript(transcript, [tug]).fault).toContain("Version 99 of the referee needs a newer Tiltyard");
});

test("the server's abort ends a match unrated, even long after a deadline, and verifies", () => {
  const table = new Table();
  table.match.setup.rated = true;
  table.start().both(CHARGE).now += 86_400_000;
  const transcript = table.write({ type: "abort", reason: "retired" }).transcript();
  expect(transcript).toMatchObject({ rated: false, result: null, abortReason: "retired" });
  expect(verifyTranscript(transcript).ok).toBe(true);
});

test("a match that never ends is aborted while its transcript is still short enough to verify", () => {
  const endless = {
    ...tug,
    live: { ...tug.live, advance: (state) => ({ ...state, tick: 2 }), nextEventTick: () => 1e9 },
  };
  const table = new Table({ game: endless }).start({}, {});
  table.move("a", "heave");
  const beat = (n) => ({ type: "clock", call: "advance", seats: ["a", "b"], at: table.now + 1000 * n });
  const beats = Array.from({ length: 19_995 }, (_, n) => beat(n + 1));
  const nearly = advance(table.match, beats);
  expect(nearly.ending).toBeNull();
  table.match = advance(nearly, [beat(19_996)]);
  expect([table.outcome, table.match.log.length]).toEqual(["too-long", 20_000]);
  expect(verifyTranscript(table.transcript(), [endless]).ok).toBe(true);
});

test("a replay appends to one log and one list of inputs, and copies neither", () => {
  const { setup, log } = resignedTug().match;
  const lists = { logs: new Set(), inputs: new Set() };
  log.reduce(
    (before, entry) => {
      const match = applyInPlace(before, entry);
      lists.logs.add(match.log);
      if (match.step?.kind === "live") lists.inputs.add(match.step.inputs);
      return match;
    },
    openMatch(tug, setup),
  );
  expect([log.length > 20, lists.logs.size, lists.inputs.size]).toEqual([true, 1, 1]);
});

test("applying entries leaves the earlier match as it was", () => {
  const { setup, log } = resignedTug().match;
  const before = applyAll(openMatch(tug, setup), log.slice(0, 10));
  const lengths = () => [before.log.length, before.step.inputs.length];
  const was = lengths();
  expect(applyAll(before, log.slice(10)).step.inputs.length).toBeGreaterThan(was[1]);
  expect(lengths()).toEqual(was);
});

test("each match of a history keeps its own log and inputs, however late they are read", () => {
  const transcript = resignedTug().transcript();
  const history = [...verifyTranscript(transcript, [tug]).history()];
  const inputsUpTo = (n) => transcript.timeline.slice(0, n).filter(({ type }) => type === "input").length;
  expect(history.map(({ log, step }) => [log.length, step?.inputs.length ?? 0])).toEqual(
    transcript.timeline.map((_, i) => [i + 1, inputsUpTo(i + 1)]),
  );
});
