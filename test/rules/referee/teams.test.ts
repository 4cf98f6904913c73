import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { observationOf } from "../../../src/rules/bots/context.ts";
import { applyAll } from "../../../src/rules/referee/apply.ts";
import { eventsBetween } from "../../../src/rules/referee/events.ts";
import { judgeJoin, judgeResignation } from "../../../src/rules/referee/judge.ts";
import { awaited, openMatch } from "../../../src/rules/referee/match.ts";
import { recordedEndOf, recordedSteps, replayRecorded } from "../../../src/rules/referee/recorded-game.ts";
import { sign } from "../../../src/rules/referee/signature.ts";
import { transcriptOf } from "../../../src/rules/referee/transcript.ts";
import { verifyTranscript } from "../../../src/rules/verify-transcript.ts";
import { playOut, playStep, raffle, rulesOf } from "../support/raffle.ts";
import { SERVER_KEY, Table } from "../support/table.ts";

const started = (id = "pairs", options = {}) => new Table({ ...rulesOf(id), ...options }).startAll();
const faultIn = (transcript) => verifyTranscript(transcript, [raffle]).fault;
const signedAgain = ({ signature: _, ...record }) => sign(record, SERVER_KEY);

function expectSameWithoutGame(match) {
  const { setup, log, draws } = match;
  const rebuilt = replayRecorded(setup, log, recordedSteps(match), recordedEndOf(match, {}));
  expect(transcriptOf({ ...rebuilt, draws })).toEqual(transcriptOf(match));
}

describe("joining", () => {
  const room = () =>
    new Table({ ...rulesOf("pairs"), players: { a: "alice", b: null, c: null, d: null } }).join("a", {});

  test("the match starts when the last seat is taken", () => {
    const table = room().join("b", {}).join("d", {});
    expect(table.view()).toMatchObject({
      status: "open",
      seats: { c: null },
      teams: [
        ["a", "c"],
        ["b", "d"],
      ],
    });
    expect(table.join("c", {}).view()).toMatchObject({ status: "active", step: { seats: ["a", "b", "c", "d"] } });
  });

  test("a player takes the seat that they ask for, or else the first that is free", () => {
    const { match } = room().join("b", {});
    expect(judgeJoin(match, "new").seat).toBe("c");
    expect(judgeJoin(match, "new", "d").seat).toBe("d");
    expect(judgeJoin(match, "new", "b").code).toBe("match_full");
    expect(judgeJoin(match, "bruno", "d")).toEqual({ seat: "b", repeat: true });
    expect(judgeJoin(new Table().match, "new", "c").code).toBe("invalid_request");
  });

  test("leaving before the start calls the match off", () => {
    const table = room().join("b", {}).resign("b");
    expect([table.outcome, faultIn(table.transcript())]).toEqual(["declined", undefined]);
  });
});

test("nobody reveals until all four have committed", () => {
  const table = started();
  for (const seat of ["a", "b", "c"]) table.commit(seat, "2");
  expect(table.reveal("a", "2")).toBe("reveal_too_early");
  table.commit("d", "2");
  expect(table.reveal("a", "2")).toBe("accept");
});

test("a result names the whole team, and its first seat as the winner", () => {
  const cWins = { ...raffle, next: (state) => (state.passing ? { winner: "c", reason: "luck" } : raffle.next(state)) };
  expect(playOut(started("pairs", { game: cWins })).outcome).toEqual({
    winner: "a",
    winners: ["a", "c"],
    reason: "luck",
  });
  const drawn = { ...raffle, next: () => ({ winner: null, reason: "luck" }) };
  expect(started("pairs", { game: drawn }).outcome).toEqual({ winner: null, winners: [], reason: "luck" });
});

test("a match with two seats has no trace of teams", () => {
  const table = started("duel").resign("a");
  expect(table.outcome).toStrictEqual({ winner: "b", reason: "resignation" });
  expect(JSON.stringify([table.view("a"), table.transcript()])).not.toMatch(/"(teams|winners|left|c|d)":/);
});

describe("leaving", () => {
  test("a seat that resigns is out, and its team plays on", () => {
    const table = started();
    const before = table.match;
    table.resign("a");
    expect(table.view("a")).toMatchObject({
      status: "active",
      seats: { a: { left: "resignation" } },
      step: { seats: ["b", "c", "d"], todo: null, legal: [] },
    });
    expect(eventsBetween(before, table.match, 1)).toMatchObject([{ type: "seat.left", data: { seat: "a" } }]);
    expect([table.commit("a", "1"), judgeResignation(table.match, "a")]).toEqual(["not_your_turn", "repeat"]);
    expect(playOut(table).outcome.reason).toBe("total");
  });

  test("the last team with anybody left wins", () => {
    const { outcome } = started().resign("a").resign("b").resign("d");
    expect(outcome).toEqual({ winner: "a", winners: ["a", "c"], reason: "resignation" });
  });

  test("a step that waited only for the leaver closes at once", () => {
    const table = started();
    for (const seat of ["a", "b", "c"]) table.commit(seat, "2", { escrow: true });
    expect(table.resign("d").view().step).toMatchObject({ number: 2, seats: ["c"] });
    expect(table.resign("c").view().step).toMatchObject({ number: 3, name: "pass", seats: ["b"] });
  });

  test.each([
    ["the step that it closes", ({ passing }) => passing, 1],
    ["the leaving itself", ({ playing }) => playing.length < 4, 0],
  ])("a match that is ended by %s is rebuilt the same without its game", (_, isOver, closed) => {
    const game = { ...raffle, next: (state) => (isOver(state) ? { winner: "a", reason: "luck" } : raffle.next(state)) };
    const table = started("pairs", { game });
    for (const seat of ["a", "b", "c"]) table.commit(seat, "2", { escrow: true });
    expect(table.resign("d").transcript().steps).toHaveLength(closed);
    expectSameWithoutGame(table.match);
  });

  test("a sealed move can still be revealed if a leaving has made it illegal, but cannot be newly escrowed", () => {
    const objection = ({ playing }, _seat, move) => (move === "3" && playing.length < 4 ? "It needs four." : null);
    const table = started("pairs", { game: { ...raffle, objection } });
    table.commit("a", "3");
    table.resign("d");
    expect(table.commit("b", "3", { escrow: true })).toBe("illegal_move");
    for (const seat of ["b", "c"]) table.commit(seat, "1", { escrow: true });
    expect([table.reveal("a", "3"), table.step]).toEqual(["accept", 2]);
  });

  test("a leaver's sealed move is never shown, and the transcript verifies without it", () => {
    const table = started();
    table.commit("d", "3", { escrow: true });
    const transcript = playOut(table.resign("d")).transcript();
    expect(JSON.stringify([transcript, table.view()])).not.toContain(table.saltFor("d", 1));
    expect(faultIn(transcript)).toBeUndefined();
  });

  test("a transcript cannot leave out the move of a seat that stayed", () => {
    for (const seat of ["a", "d"]) {
      const transcript = playOut(started()).transcript();
      delete transcript.steps[0].moves[seat];
      expect(faultIn(signedAgain(transcript))).toBeTypeOf("string");
    }
  });

  test("a seat that runs out of time is out, and the others get a full step to reveal", () => {
    const table = started();
    for (const seat of ["a", "b", "c"]) table.commit(seat, "2");
    const { seats, step, now } = table.wait(30_000).view("a");
    expect([seats.d.left, step.todo, Date.parse(step.deadline) - Date.parse(now)]).toEqual([
      "timeout",
      "reveal",
      30_000,
    ]);
  });

  test("a seat that never makes its first move is out, but a team that never does aborts the match", () => {
    const afterWaiting = (came) => {
      const table = started("pairs", { origin: "challenge" });
      for (const seat of came) table.commit(seat, "2", { escrow: true });
      return table.wait(300_000);
    };
    expect(afterWaiting(["a", "b"]).view()).toMatchObject({
      status: "active",
      seats: { c: { left: "no-show" }, d: { left: "no-show" } },
    });
    expect(afterWaiting(["a", "c"]).outcome).toBe("no-show");
  });
});

test("a step's own time replaces the match's", () => {
  const table = started();
  while (table.step < 5) playStep(table);
  expect([table.wait(4999).step, table.wait(1).step]).toEqual([5, 6]);
});

test("a secret step's moves are shown only to their owners, and not to bots, until the match is over", () => {
  const table = started();
  while (table.step < 4) playStep(table, "3");
  const shownTo = (viewer) => table.view(viewer).reveals.flatMap(({ step, seat }) => (step === 3 ? seat : []));
  expect([shownTo("b"), shownTo(null), table.view().secretSteps]).toEqual([["b"], [], [3]]);
  const { match } = table;
  expect(observationOf(match, match.step, "b", match.state).past[2].moves).toEqual({ b: "3" });
  playOut(table);
  expect([shownTo(null), table.view().secretSteps]).toEqual([["a", "b", "c", "d"], undefined]);
});

test("whoever leaves and whenever, the match ends, verifies, and is rebuilt the same without its game", () => {
  const anyTurn = fc.record({ fate: fc.noBias(fc.nat(24)), pick: fc.nat(11), escrow: fc.boolean() });
  const anyTerms = fc.record({ origin: fc.constantFrom("challenge", "bot"), reserveSeconds: fc.constantFrom(0, 20) });
  const anyTurns = fc.array(anyTurn, { maxLength: 40, size: "max" });
  fc.assert(
    fc.property(fc.constantFrom("pairs", "three"), anyTerms, anyTurns, (id, terms, turns) => {
      const table = started(id, terms);
      const chosen = {};
      for (const { fate, pick, escrow } of turns) {
        table.wait(fate === 0 ? 31_000 : 400 * pick);
        if (table.outcome) break;
        const { todo, seats } = awaited(table.match.step);
        const [seat, anyone] = [seats[pick % seats.length], "abc"[pick % 3]];
        if (fate < 3 && judgeResignation(table.match, anyone) === "accept") table.resign(anyone);
        else if (todo === "commit") {
          chosen[seat] = String(1 + (pick % 3));
          table.commit(seat, chosen[seat], { escrow });
        } else if (todo === "reveal") table.reveal(seat, chosen[seat]);
        else table.move(seat, "1");
        if (table.outcome) break;
      }
      const { match } = table.wait(3_600_000);
      expect(faultIn(table.transcript())).toBeUndefined();
      expect(transcriptOf(applyAll(openMatch(raffle, match.setup), match.log))).toEqual(transcriptOf(match));
      expectSameWithoutGame(match);
    }),
    { numRuns: 150 },
  );
});
