import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { commitmentOf } from "../../../src/rules/referee/commitment.ts";
import { awaited, ORIGINS } from "../../../src/rules/referee/match.ts";
import { describeKey, publicKeyOf, sign } from "../../../src/rules/referee/signature.ts";
import { verifyTranscript } from "../../../src/rules/verify-transcript.ts";
import { anyBuiltIn, anyLoadouts, RULESETS } from "../games/joust/fixtures.ts";
import { CHARGE, PLAYERS, POISED, SERVER_KEY, Table } from "../support/table.ts";

const OTHER_KEY = "09".repeat(32);
const signedAgain = ({ signature: _, ...record }) => sign(record, OTHER_KEY);
const later = (time, ms) => new Date(Date.parse(time) + ms).toISOString();

const anyTerms = fc.record({
  ruleset: anyBuiltIn,
  origin: fc.constantFrom(...ORIGINS),
  players: fc.constantFrom(PLAYERS, { a: PLAYERS.a, b: null }),
  escrow: fc.boolean(),
  reserveSeconds: fc.constantFrom(0, 20),
});
const anyTurn = fc.record({
  fate: fc.noBias(fc.nat(199)),
  delay: fc.nat(3000),
  pick: fc.nat(35),
  escrow: fc.boolean(),
});
const anyTurns = fc.array(anyTurn, { maxLength: 120, size: "max" });

function playRandomly(terms, loadouts, turns, twins) {
  const table = new Table(terms);
  const chosen = {};
  for (const { fate, delay, pick, escrow } of turns) {
    const { step } = table.match;
    if (table.step === 1 && fate < 16) table.wait(86_400_000);
    else if (fate < 3 || (step?.silence && fate < 50)) table.wait(31_000);
    else if (fate < 8) table.away(400_000);
    else table.wait(delay);
    const { match } = table;
    if (match.ending) break;
    const { todo, seats } = match.step
      ? awaited(match.step)
      : { todo: "join", seats: ["a", "b"].filter((seat) => !match.seats[seat].joined) };
    const seat = seats[pick % seats.length];
    if (fate > (match.step ? 198 : 185) && match.seats[seat].player) return table.resign(seat);
    if (todo === "join") table.join(seat, loadouts[twins ? "a" : seat]);
    else if (todo === "reveal") expect(table.reveal(seat, chosen[seat])).toBe("accept");
    else {
      const legal = match.game.legal(match.state, seat);
      chosen[seat] = twins && legal.includes(POISED) ? POISED : legal[pick % legal.length];
      const options = { escrow: escrow && terms.escrow };
      expect(todo === "move" ? table.move(seat, chosen[seat]) : table.commit(seat, chosen[seat], options)).toBe(
        "accept",
      );
    }
  }
  while (!table.match.ending) table.wait(86_400_000);
  return table;
}

test("whatever happens in a match, its transcript verifies", () => {
  const seen = new Set();
  fc.assert(
    fc.property(anyTerms, anyLoadouts, anyTurns, fc.boolean(), (...story) => {
      const table = playRandomly(...story);
      const verification = verifyTranscript(table.transcript());

      expect(verification.fault).toBeUndefined();
      expect([...verification.history()].at(-1).state).toEqual(table.match.state);
      seen.add(table.outcome.reason ?? `aborted: ${table.outcome}`);
      for (const { call } of table.match.log) seen.add(call);
    }),
    { numRuns: 200 },
  );

  const aborts = ["declined", "unjoined", "no-show", "timeout"].map((reason) => `aborted: ${reason}`);
  const endings = ["points", "resignation", "timeout", "forfeit", ...aborts];
  expect([...seen]).toEqual(expect.arrayContaining([...endings, "silence", "extension"]));
});

test.each([false, true])("a move in a step that never closed is nowhere in the transcript (escrow %s)", (escrow) => {
  const table = new Table().start();
  table.commit("a", POISED, { escrow });
  table.commit("b", CHARGE);
  table.reveal("a", POISED);
  const transcript = table.wait(30_000).transcript();

  expect(verifyTranscript(transcript)).toMatchObject({ ok: true, transcript: { result: { winner: "a" }, steps: [] } });
  expect(JSON.stringify(transcript)).not.toContain(POISED);
  expect(JSON.stringify(transcript)).not.toContain(table.saltFor("a", 1));
});

test("the loadout of a match that never started stays secret", () => {
  const transcript = new Table().join("a").resign("b").transcript();

  expect(verifyTranscript(transcript).ok).toBe(true);
  expect(Object.keys(transcript.seats.a)).toEqual(["player", "loadoutCommitment"]);
});

test("a custom ruleset verifies, and is reported as custom", () => {
  const table = new Table({ ruleset: { ...RULESETS.classic, id: "short", passes: 1 } }).start().both(CHARGE);

  expect(verifyTranscript(table.resign("a").transcript())).toMatchObject({ ok: true, builtInRuleset: false });
});

/** Timeline: two joins; step 1 in 2 to 5; a's shift at 6; step 3 in 7 to 10; a's commitment at 11; b's timeout. */
function honest() {
  const table = new Table().start().wait(1000).both(POISED, CHARGE).wait(1000);
  table.move("a", "coup-en-passant");
  table.both(CHARGE).commit("a", CHARGE);
  return table.wait(30_000).transcript();
}

describe("tampering", () => {
  const original = honest();
  const ZEROS = "0".repeat(64);

  // biome-ignore format: a table
  const FORGERIES = [
    ["a changed move", (t) => { t.steps[0].moves.a.move = CHARGE; }, /Seat a's move in step 1: .* do not hash/],
    ["an illegal open move", (t) => { t.steps[1].moves.a.move = "coup-de-pointe"; }, /Seat a's move in step 2: .* not legal/],
    ["a changed salt", (t) => { t.steps[0].moves.b.salt = ZEROS; }, /Seat b's move in step 1: .* do not hash/],
    ["a changed commitment in a step", (t) => { t.steps[0].moves.a.commitment = ZEROS; }, /steps\.0\.moves\.a\.commitment/],
    ["a changed commitment in the timeline", (t) => { t.timeline[2].commitment = ZEROS; }, /Seat a's move in step 1/],
    ["a changed loadout", (t) => { t.seats.b.loadout.archetype = "bulwark"; }, /Seat b's loadout does not match/],
    ["an impossible loadout", (t) => { t.seats.b.loadout.archetype = "wizard"; }, /Seat b's loadout is not one/],
    ["a changed loadout salt", (t) => { t.seats.a.salt = ZEROS; }, /Seat a's loadout does not match/],
    ["another match's id", (t) => { t.id = "match-2"; }, /loadout does not match/],
    ["a changed ruleset", (t) => { t.ruleset.unseat.base = 21; }, /built-in "classic": ruleset\.unseat\.base is 21/],
    ["a ruleset out of bounds", (t) => { Object.assign(t.ruleset, { id: "long", passes: 99 }); }, /out of bounds at passes/],
    ["a changed winner", (t) => { t.result.winner = "b"; }, /result\.winner is "b", but should be "a"/],
    ["a changed end time", (t) => { t.endedAt = later(t.endedAt, 1); }, /endedAt/],
    ["a move dated too early", (t) => { t.timeline[6].at = t.createdAt; }, /step 2: it is dated before/],
    ["a move dated too late", (t) => { t.timeline[6].at = later(t.timeline[5].at, 30_000); }, /step 2: it came after the deadline/],
    ["a timeout called early", (t) => { t.timeline[12].at = later(t.timeline[12].at, -1); }, /timeout .* did not call for it/],
    ["a timeout called on the wrong seat", (t) => { t.timeline[12].seats = ["a"]; }, /timeout .* did not call for it/],
    ["a reveal before both commitments", (t) => { t.timeline.splice(3, 2, t.timeline[4], t.timeline[3]); }, /lacks a commitment/],
    ["a dropped last step", (t) => { t.steps.pop(); }, /step 3: it closes a step whose moves are missing/],
    ["a dropped first step", (t) => { t.steps.shift(); }, /Step 1 lacks seat b's move/],
    ["an added step", (t) => { t.steps.push({ ...t.steps[2], number: 4 }); }, /steps\.3 is/],
    ["a dropped ending", (t) => { t.timeline.pop(); }, /stops before the match is over/],
    ["a moment after the ending", (t) => { t.timeline.push({ type: "resign", seat: "a", at: t.endedAt }); }, /already over/],
    ["a doubled commitment in a closed step", (t) => { t.timeline.splice(2, 0, t.timeline[2]); }, /step 1: it is recorded twice/],
    ["a doubled commitment in the unclosed step", (t) => { t.timeline.splice(11, 0, t.timeline[11]); }, /step 4: it is recorded twice/],
  ];

  test.each(FORGERIES)("%s is named, whoever signs it", (_, forge, fault) => {
    const forged = structuredClone(original);
    forge(forged);

    expect(verifyTranscript(forged).fault).toMatch(fault);
    expect(verifyTranscript(signedAgain(forged)).fault).toMatch(fault);
  });

  function swapMove(t) {
    const hand = t.steps[2].moves.b;
    hand.move = "fast/port-de-lance";
    hand.commitment = commitmentOf(t.id, 3, "b", hand);
    t.timeline[8].commitment = hand.commitment;
  }

  // biome-ignore format: a table
  test.each([
    ["a move changed along with its commitment", swapMove],
    ["a time moved within its deadline", (t) => { t.timeline[2].at = later(t.timeline[2].at, -1); }],
    ["another player's id", (t) => { t.seats.a.player.id = "carol"; }],
    ["an added field", (t) => { t.note = "hello"; }],
  ])("%s breaks only the signature, so signed again it is told apart by the key alone", (_, forge) => {
    const forged = structuredClone(original);
    forge(forged);

    expect(verifyTranscript(forged).fault).toBe("The signature does not match the contents.");
    expect(verifyTranscript(signedAgain(forged)).transcript.signature).toMatchObject(publicKeyOf(OTHER_KEY));
  });

  const NEUTRAL_POINT = `01${"00".repeat(31)}`;

  test.each([
    ["made by another key under the server's name", { ...signedAgain(original).signature, ...publicKeyOf(SERVER_KEY) }],
    [
      "made by another key under the server's key id",
      { ...signedAgain(original).signature, keyId: original.signature.keyId },
    ],
    ["of zeros", { ...original.signature, value: "0".repeat(128) }],
    ["by a key that fits any message", { ...describeKey(NEUTRAL_POINT), value: NEUTRAL_POINT + ZEROS }],
    ["that is missing", undefined],
  ])("a signature %s is refused", (_, signature) => {
    expect(verifyTranscript({ ...original, signature }).fault).toMatch(/signature/);
  });

  test("the order of keys does not matter", () => {
    expect(verifyTranscript(Object.fromEntries(Object.entries(original).reverse())).ok).toBe(true);
  });

  test("a later format asks for a newer Tiltyard", () => {
    expect(verifyTranscript({ ...original, format: 2 }).fault).toMatch(/format 2, which needs a newer/);
  });

  test("garbage gets a fault and never throws", () => {
    fc.assert(
      fc.property(fc.anything(), (garbage) => {
        expect(verifyTranscript(garbage).fault).toMatch(/not a transcript/);
      }),
    );
  });

  test("garbage anywhere inside a transcript gets a fault and never throws", () => {
    const pathsIn = (value, path) =>
      value !== null && typeof value === "object"
        ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
        : [];
    const paths = pathsIn({ ...original, ruleset: { id: "" } }, []);

    fc.assert(
      fc.property(fc.constantFrom(...paths), fc.jsonValue({ maxDepth: 2 }), (path, garbage) => {
        const forged = structuredClone(original);
        path.slice(0, -1).reduce((value, key) => value[key], forged)[path.at(-1)] = garbage;
        fc.pre(JSON.stringify(forged) !== JSON.stringify(original));

        expect(verifyTranscript(forged)).toEqual({ ok: false, fault: expect.any(String) });
      }),
      { numRuns: 300 },
    );
  });
});
