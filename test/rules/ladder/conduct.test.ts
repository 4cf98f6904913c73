import fc from "fast-check";
import { expect, test } from "vitest";
import { GAMES } from "../../../src/rules/games/index.ts";
import { conductOf, waitEndsAt, withNoShow } from "../../../src/rules/ladder/conduct.ts";
import { LADDER_DEFAULTS } from "../../../src/rules/ladder/ladders.ts";
import { afterMatch, afterVoid, UNRATED } from "../../../src/rules/ladder/rating.ts";
import { apply } from "../../../src/rules/referee/apply.ts";
import { nextDeadline, overdue } from "../../../src/rules/referee/clock.ts";
import { openMatch } from "../../../src/rules/referee/match.ts";

function started(game) {
  const [ruleset, { options }] = [game.rulesets[0].rules, LADDER_DEFAULTS];
  const setup = { id: "m", game: game.id, ruleset, options, origin: "ladder", rated: true, createdAt: 0 };
  const loadout = game.loadoutSchema.parse(game.exampleLoadout);
  return ["a", "b"].reduce(
    (match, seat) => apply(match, { type: "join", at: 0, seat, player: seat, loadout, salt: "00".repeat(16) }),
    openMatch(game, { ...setup, players: { a: "a", b: "b" } }),
  );
}

test.each(GAMES)("in $id, somebody is a no-show if nobody moves until the end", (game) => {
  let match = started(game);
  while (!match.ending) match = apply(match, overdue(match, nextDeadline(match)));
  expect([conductOf(match, "a"), conductOf(match, "b")]).toContain("no-show");
});

test("resigning without a move is a no-show only after half of the step's time", () => {
  const resigned = (at) => apply(started(GAMES[0]), { type: "resign", seat: "a", at });
  expect([15_000, 15_001].map((at) => conductOf(resigned(at), "a"))).toEqual(["never-moved", "no-show"]);
  expect(conductOf(resigned(80_000), "b")).toBe("never-moved");
});

test("the wait does not depend on the order or the repeats in which no-shows arrive", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(80_000_000), { minLength: 1, maxLength: 8 }), (times) => {
      const all = times.map((at) => ({ matchId: String(at), at }));
      const minutes = [1, 5, 15, 60, 240][Math.min(5, all.length) - 1];
      expect(waitEndsAt([...all, ...all.toReversed()].reduce(withNoShow, []))).toBe(
        Math.max(...times) + minutes * 60_000,
      );
    }),
  );
});

test("voiding every match, in any order, gives back the first rating", () => {
  const game = fc.record({
    rating: fc.integer({ min: 800, max: 2400 }),
    score: fc.constantFrom(0, 0.5, 1),
    order: fc.nat(),
  });
  fc.assert(
    fc.property(fc.array(game, { minLength: 1, maxLength: 12 }), (games) => {
      let current = { ...UNRATED, played: 0, playedAt: 0 };
      const changes = games.map(({ rating, score, order }) => {
        const from = current;
        current = afterMatch(from, { ...UNRATED, rating }, score, 0);
        return { from, to: current, order };
      });
      for (const { from, to } of changes.sort((x, y) => x.order - y.order)) {
        const { rating, deviation, volatility } = from;
        current = afterVoid(current, { rating, deviation, volatility }, to);
        expect(current.deviation).toBeLessThan(351);
      }
      expect(current).toMatchObject({ rating: expect.closeTo(1500, 6), played: 0, voided: games.length });
    }),
  );
});
