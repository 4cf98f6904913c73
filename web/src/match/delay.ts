import type { AnySeat } from "tiltyard/client";
import type { MatchView } from "../api-types.ts";

/** A seat's round trip, plus what the server adds to even it out, as in "12 + 138 ms". Null until it is measured. */
export function delayText({ delays }: Pick<MatchView, "delays">, seat: AnySeat): string | null {
  const { roundTripMs = null, heldMs = 0 } = delays?.[seat] ?? {};
  return roundTripMs === null ? null : `${roundTripMs}${heldMs > 0 ? ` + ${heldMs}` : ""} ms`;
}
