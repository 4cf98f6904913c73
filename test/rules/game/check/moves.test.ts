import { describe, expect, test } from "vitest";
import { auction, bidsUpTo, passwords, race } from "../small-games.ts";
import { before, botThat, errorFrom, expectPass, messageFor } from "./helpers.ts";

const alsoAccepts = (isAccepted) => ({
  objection: (state, seat, move) => (isAccepted(move, state, seat) ? null : auction.objection(state, seat, move)),
});
const stepWith = (changes) => ({
  next: (state) => (state.lotsLeft === 0 ? auction.next(state) : { ...auction.next(state), ...changes }),
});
const endingWith = (result) => ({ next: (state) => (state.lotsLeft === 0 ? result : auction.next(state)) });

describe("legal and objection", () => {
  test("a listed move that is refused", async () => {
    const message = await messageFor({ legal: ({ purses }, seat) => bidsUpTo(purses[seat] + 1) });
    expect(message).toMatch(/legal lists "7" for seat a, but objection says: Choose one of/);
  });

  test.each([
    ["a move from earlier", (move, { lotsLeft }) => lotsLeft < 3 && move === "5", /"5"/],
    ["the other seat's move", (move, { purses }) => bidsUpTo(purses.a).includes(move), /"\d+" from seat b/],
    ["one too many", (move, { purses }, seat) => move === String(purses[seat] + 1), /"7"/],
    ["a space", (move) => move.trim() === "0", /" 0"/],
    ["a leading zero", (move) => move === "00", /"00"/],
    ["the empty move", (move) => move === "", /""/],
    ["a key of every object", (move) => move in {}, /"constructor"/],
  ])("accepts %s, which is not listed", async (_, isAccepted, move) => {
    const [problem] = (await messageFor(alsoAccepts(isAccepted))).split("\n");
    expect(problem).toMatch(/objection accepts .* but legal does not list it/);
    expect(problem).toMatch(move);
  });

  test("in a live step", async () => {
    const objection = (_state, _seat, move) => (move === "run" || move === "sprint" ? null : "No.");
    expect((await errorFrom({ ...race, objection })).message).toMatch(/objection accepts "run"/);
  });

  test("an objection that throws on junk", async () => {
    const message = await messageFor(before("objection", (_state, _seat, move) => BigInt(move)));
    expect(message).toMatch(/objection threw for seat a's move "0x", but a player can send any text.*SyntaxError/);
  });

  test.each([
    [{ objection: () => undefined }, /objection returned undefined for "0"/],
    [{ objection: () => true }, /objection returned true/],
    [{ legal: () => undefined }, /legal returned undefined for seat a/],
    [{ legal: () => [0] }, /is 0, but a move must be a string/],
    [{ legal: () => ["x".repeat(201)] }, /has 201 characters, and the limit is 200/],
    [stepWith({ silence: "x".repeat(201) }), /silence has 201 characters/],
    [stepWith({ silence: "1" }), /The silence of the step "bid", "1", is illegal for seat [ab]/],
  ])("a bad move or answer: %#", async (changes, message) => {
    expect(await messageFor(changes)).toMatch(message);
  });

  test("an asked seat with no legal move", async () => {
    const legal = ({ purses }, seat) => bidsUpTo(purses[seat]).slice(1);
    const objection = (state, seat, move) => (legal(state, seat).includes(move) ? null : "No.");
    const message = await messageFor({ legal, objection, ...stepWith({ silence: undefined }) });
    expect(message).toMatch(/The step "bid" asks seat [ab], which has no legal move/);
  });
});

test.each([
  [{ next: () => undefined }, /next returned undefined/],
  [stepWith({ name: "" }), /malformed step.*needs a name/],
  [stepWith({ kind: "secret" }), /kind must be sealed, open or live/],
  [stepWith({ seats: [] }), /its seats must be/],
  [stepWith({ seats: ["a", "a"] }), /its seats must be/],
  [stepWith({ seats: ["z"] }), /its seats must be/],
  [stepWith({ kind: "open" }), /an open step asks one seat/],
  [stepWith({ kind: "live" }), /has no live clock/],
  [endingWith({ winner: undefined, reason: "lots" }), /malformed result.*winner must be/],
  [endingWith({ winner: "a" }), /reason must be a string/],
  [endingWith({ winner: "a", reason: "lots", score: 3 }), /no place for "score"/],
  [{ play: () => undefined }, /play returned undefined/],
  [{ start: () => null }, /start returned null/],
  [{ start: async () => ({}) }, /start returned a promise/],
])("a malformed step, result or state: %#", async (changes, message) => {
  expect(await messageFor(changes)).toMatch(message);
});

describe("where legal returns null", () => {
  test("it says when it has no move to play", async () => {
    for (const options of [{}, { moves: ["wrong"] }]) {
      expect((await errorFrom(passwords, options)).message).toMatch(
        /no move to play in the step "say".*options\.moves/,
      );
    }
    expect((await errorFrom({ ...race, legal: () => null })).message).toMatch(/no move to play in the step "race"/);
  });

  test("it takes moves from the options, a bot or silence", async () => {
    await expectPass(passwords, { moves: ["wrong", "open-sesame"] });
    await expectPass(passwords, { moves: ({ view }) => [`open-${"a".repeat(view.said.length + 1)}`] });
    await expectPass({ ...passwords, ...botThat(() => ({ move: "open-up" })) });
    await expectPass({ ...auction, legal: () => null });
    await expectPass({ ...race, legal: () => null }, { moves: ["run"] });
  });

  test("it plays the misspellings that objection accepts", async () => {
    const objection = (_state, _seat, move) => (Number.isNaN(Number(move)) ? "Bid a number." : null);
    expect(await messageFor({ legal: () => null, objection })).toMatch(/does not fit viewSchema|does not survive JSON/);
  });
});

describe("bots", () => {
  test("a correct one passes, with its dice and its reads", () =>
    expectPass({
      ...auction,
      ...botThat(
        ({ view }, { dice, read }) => ({ move: read("bid") ? "0" : String(Math.floor(dice() * view.purse)) }),
        ["novice", "boss"],
      ),
    }));

  test("one that chooses another move in slices", async () => {
    const { bots } = botThat(() => ({ move: "0" }));
    function* chooseInSlices() {
      yield;
      return { move: "1" };
    }
    expect(await messageFor({ bots: { ...bots, chooseInSlices } })).toMatch(/chooseInSlices chose "1" where/);
  });

  test.each([
    [() => ({ move: "4" }), /The novice bot chose the illegal move "4" for seat a\. objection says/],
    [(_, { level }) => ({ move: level === "reader" ? "99" : "0" }), /The reader bot chose the illegal move "99"/],
    [(_, { read }) => ({ move: read("bid") ? "99" : "0" }), /The reader bot chose the illegal move "99"/],
    [() => "0", /bots\.choose returned "0"\. It must return \{ move \}/],
    [({ past }) => past[0].moves, /bots\.choose threw TypeError/],
  ])("a broken one: %s", async (choose, message) => {
    expect(await messageFor(botThat(choose, ["novice", "nash", "reader"]))).toMatch(message);
  });

  test("in a live step", async () => {
    const withReact = (react) => ({ ...race, bots: { levels: ["novice"], habits: {}, choose() {}, react } });
    await expectPass(withReact(({ view, seat }) => (view.tick >= view.restUntil[seat] ? { move: "run" } : null)));
    await expectPass(withReact(undefined));
    expect((await errorFrom(withReact(() => ({ move: "fly" })))).message).toMatch(/bot chose the illegal move "fly"/);
  });
});
