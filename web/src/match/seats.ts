import type { Card, Seat } from "tiltyard/client";
import type { MatchView } from "../api-types.ts";
import { bidiIsolated } from "../format.ts";

type SeatedView = Pick<MatchView, "seats" | "you">;

/** `other` in tiltyard/rules does the same, but would bring zod into the first load. */
export function rivalOf(seat: Seat): Seat {
  return seat === "a" ? "b" : "a";
}

/** Left, then right. A player is always on the left. */
export function sidesOf({ you }: SeatedView): [Seat, Seat] {
  return you === "b" ? ["b", "a"] : ["a", "b"];
}

export function playerAt({ seats }: SeatedView, seat: Seat): Card {
  return seats[seat]?.player ?? { id: "", name: "An open seat", cosmetics: { tabard: { field: "argent" } } };
}

/** The player's name for use in a sentence, or "You" for the viewer. */
export function seatName(view: SeatedView, seat: Seat, you = "You"): string {
  return seat === view.you ? you : bidiIsolated(playerAt(view, seat).name);
}

export function hasStarted({ seats }: SeatedView): boolean {
  return Boolean(seats.a?.joined && seats.b?.joined);
}

export function matchTitle(view: SeatedView): string {
  return sidesOf(view)
    .map((seat) => bidiIsolated(playerAt(view, seat).name))
    .join(" against ");
}
