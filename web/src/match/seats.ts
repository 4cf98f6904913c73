import type { AnySeat, Card, Seat, Teams } from "tiltyard/client";
import type { MatchView } from "../api-types.ts";
import { bidiIsolated, listed } from "../format.ts";

export type SeatedView = Pick<MatchView, "seats" | "you" | "teams">;

/** `other` in tiltyard/rules does the same, but would bring zod into the first load. */
export function rivalOf(seat: Seat): Seat {
  return seat === "a" ? "b" : "a";
}

/** For a match without teams: left, then right. A player is always on the left. */
export function sidesOf({ you }: SeatedView): [Seat, Seat] {
  return you === "b" ? ["b", "a"] : ["a", "b"];
}

/** The viewer's team comes first, and they are first in it. Without teams, each seat counts as one. */
export function teamsOf({ you, teams = [["a"], ["b"]] }: Pick<SeatedView, "you" | "teams">): Teams {
  return teams
    .map((team) => team.toSorted((x, y) => Number(y === you) - Number(x === you)))
    .sort(([x], [y]) => Number(y === you) - Number(x === you));
}

export function seatsOf(view: SeatedView): AnySeat[] {
  return teamsOf(view).flat();
}

/** The seats against the viewer or, for a spectator, against the first team. */
export function opponentsOf(view: SeatedView): AnySeat[] {
  return teamsOf(view).slice(1).flat();
}

export function isBot({ id }: Pick<Card, "id">): boolean {
  return id.startsWith("bot:");
}

export function playerAt({ seats, teams }: SeatedView, seat: AnySeat): Card {
  const player = seats[seat]?.player ?? { id: "", name: "An open seat", cosmetics: { tabard: { field: "argent" } } };
  // Bots of one level share a name.
  return teams && isBot(player) ? { ...player, name: `${player.name} ${seat.toUpperCase()}` } : player;
}

/** The player's name for use in a sentence, or "You" for the viewer. */
export function seatName(view: SeatedView, seat: AnySeat, you = "You"): string {
  return seat === view.you ? you : bidiIsolated(playerAt(view, seat).name);
}

/** For example, "You and Red". */
export function seatNames(view: SeatedView, seats: AnySeat[]): string {
  return listed(seatsOf(view).flatMap((seat) => (seats.includes(seat) ? seatName(view, seat) : [])));
}

export function hasStarted({ seats }: SeatedView): boolean {
  return Object.values(seats).every((seat) => seat?.joined);
}

/** True if the viewer is out of a match that their team may still be playing. */
export function hasLeft({ seats, you }: SeatedView): boolean {
  return Boolean(you && seats[you]?.left);
}

export function hasFreeSeat({ seats }: SeatedView): boolean {
  return Object.values(seats).includes(null);
}

/** The people who have joined a match that has not started, and so are waiting for the viewer. */
export function challengersOf(view: SeatedView): string {
  const hasJoined = (seat: AnySeat) => view.seats[seat]?.joined && !isBot(playerAt(view, seat));
  const joined = seatsOf(view).filter(hasJoined);
  return seatNames(view, view.teams && joined.length > 0 ? joined : opponentsOf(view));
}

export function matchTitle(view: SeatedView): string {
  return teamsOf(view)
    .map((team) => listed(team.map((seat) => bidiIsolated(playerAt(view, seat).name))))
    .join(" against ");
}
