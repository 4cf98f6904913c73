import { expect, test } from "vitest";
import { checkEndings } from "./checker/results.js";

const WAITING = { who: "player-1", id: "t1", key: "k1", status: "waiting", matchId: null };

/** Of two ladder matches that no ticket names, those that the checker reports. */
function straysGiven(tickets, refusedKeys) {
  const match = (id) => [id, { transcript: { id, origin: "ladder", seats: { a: { player: { id: "p1" } } } } }];
  const stored = { matches: new Map(["m1", "m2"].map(match)), players: new Map() };
  const replies = { tickets, refusedTickets: new Set(refusedKeys), players: new Map([["p1", { who: "player-1" }]]) };
  return [...checkEndings({ replies, stored })].map(([, id]) => id);
}

test("a ticket made by a late copy of a refused request accounts for one match, however often it was seen", () => {
  expect(straysGiven([WAITING, { ...WAITING }], ["k1"])).toEqual(["m2"]);
});

test("no other ticket accounts for a match that it does not name", () => {
  expect(straysGiven([WAITING], [])).toEqual(["m1", "m2"]);
  expect(straysGiven([{ ...WAITING, who: "player-2" }], ["k1"])).toEqual(["m1", "m2"]);
  expect(straysGiven([WAITING, { ...WAITING, status: "cancelled" }], ["k1"])).toEqual(["m1", "m2"]);
});
