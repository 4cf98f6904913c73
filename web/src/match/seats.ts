import type { Card, MatchView, Seat } from "tiltyard/client";
import { isolated } from "../format.ts";

type Seated = Pick<MatchView, "seats" | "you">;

/** `other` in tiltyard/rules does the same, but would bring zod into the first load. */
export function rivalOf(seat: Seat): Seat {
  return seat === "a" ? "b" : "a";
}

/** Left, then right. A player is always on the left. */
export function sidesOf({ you }: Seated): [Seat, Seat] {
  return you === "b" ? ["b", "a"] : ["a", "b"];
}

export function playerAt({ seats }: Seated, seat: Seat): Card {
  return seats[seat]?.player ?? { id: "", name: "An open seat", cosmetics: { tabard: { field: "argent" } } };
}

/** How a sentence names a seat. */
export function called(view: Seated, seat: Seat, you = "You"): string {
  return seat === view.you ? you : isolated(playerAt(view, seat).name);
}

export function billing(view: Seated): string {
  return sidesOf(view)
    .map((seat) => isolated(playerAt(view, seat).name))
    .join(" against ");
}
