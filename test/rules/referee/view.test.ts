import fc from "fast-check";
import { expect, test } from "vitest";
import { DECLARATIONS } from "../../../src/rules/games/joust/pass.ts";
import { refereeViewSchema } from "../../../src/rules/referee/view.ts";
import { anyGear, anyLoadout } from "../games/joust/fixtures.ts";
import { CHARGE, POISED, Table } from "../support/table.ts";

const anySalt = fc.stringMatching(/^[0-9a-f]{32}$/);
const anyOpening = fc.record({ move: fc.constantFrom(...DECLARATIONS), salt: anySalt });

/** What seat b and a spectator see, less the one hash that stands for seat a's secret. */
const seenByOthers = (table, hash) => JSON.stringify([table.view("b"), table.view(null)]).replaceAll(hash, "HASH");

test("a move and its salt show to nobody else while the step is open, or after a step that never closes", () => {
  function story({ move, salt }, escrow, end) {
    const table = new Table().start();
    const acts = [
      () => table.commit("a", move, { salt, escrow }),
      () => table.commit("b", CHARGE),
      () => table.reveal("a", move, { salt }),
      () => (end === "timeout" ? table.wait(30_000) : table.resign("b")),
    ];
    return acts.map((act) => {
      act();
      return seenByOthers(table, table.match.step.hands.a.commitment);
    });
  }

  fc.assert(
    fc.property(anyOpening, anyOpening, fc.boolean(), fc.constantFrom("timeout", "resign"), (one, another, ...how) => {
      expect(story(one, ...how)).toEqual(story(another, ...how));
    }),
  );
});

const seated = (loadout, salt) => new Table({ origin: "challenge" }).join("a", loadout, salt);
const seen = (table) => seenByOthers(table, table.match.seats.a.joined.commitment);

test("before the start nothing of a loadout shows, not even the archetype", () => {
  fc.assert(
    fc.property(anyLoadout, anySalt, anyLoadout, anySalt, (loadout, salt, otherLoadout, otherSalt) => {
      expect(seen(seated(loadout, salt))).toBe(seen(seated(otherLoadout, otherSalt)));
    }),
  );
});

test("at the start neither gear nor its salt shows", () => {
  fc.assert(
    fc.property(anyLoadout, anySalt, anyGear, anySalt, (loadout, salt, gear, otherSalt) => {
      expect(seen(seated(loadout, salt).join("b"))).toBe(seen(seated({ ...loadout, gear }, otherSalt).join("b")));
    }),
  );
});

test("only a seat that is asked is given moves, and only a seat is given its loadout", () => {
  const table = new Table().start().both(POISED, CHARGE);
  const views = ["a", "b", null].map((viewer) => refereeViewSchema.parse(table.view(viewer)));

  expect(views.map(({ step }) => step.legal.length)).toEqual([6, 0, 0]);
  expect(views.map(({ loadout }) => loadout?.archetype)).toEqual(["duelist", "duelist", undefined]);
});

test("the version rises with an accepted move, and not with a repeat or a refusal", () => {
  const table = new Table().start();
  const { version } = table.view();
  const verdicts = [CHARGE, CHARGE, POISED].map((move) => table.commit("a", move));

  expect(verdicts).toEqual(["accept", "repeat", "already_committed"]);
  expect(table.view().version).toBe(version + 1);
});
