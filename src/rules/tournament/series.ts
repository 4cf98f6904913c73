import { bySeat, leader, type Seat } from "../game/seats.ts";
import { isKnockout } from "./pairing.ts";
import type { Pairing, Structure } from "./tournament.ts";

/** Without a limit, two players who always draw would block the whole bracket. */
const MAX_REPLAYS = 3;

/** The outcome of a best-of series, from the legs played so far. */
export function seriesOutcome(pairing: Pairing, { format, bestOf, onDraw }: Structure): Seat | "level" | "undecided" {
  const winners = pairing.legs.flatMap(({ report }) => (report?.kind === "played" ? [report.winner] : []));
  const wins = bySeat((seat) => winners.filter((winner) => winner === seat).length);
  const ahead = leader(wins);
  if (ahead) return Math.abs(wins.a - wins.b) > bestOf - winners.length ? ahead : "undecided";

  const replays = isKnockout(format, pairing) && onDraw === "replay" ? MAX_REPLAYS : 0;
  return winners.length < bestOf + replays ? "undecided" : "level";
}
