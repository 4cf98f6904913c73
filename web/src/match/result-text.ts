import type { MatchView } from "tiltyard/client";
import { GAMES } from "../games/index.ts";
import { seatName } from "./seats.ts";

const REASONS: Record<string, string> = {
  resignation: "by resignation",
  timeout: "on time",
  forfeit: "by forfeit",
  ruling: "by the organizer's ruling",
};

const ABORT_REASONS: Record<string, string> = {
  declined: "It was declined or withdrawn before the start.",
  unjoined: "Nobody took it up in time.",
  "no-show": "A player never made their first move.",
  timeout: "Both players ran out of time.",
  ruling: "The organizer stopped it.",
};

/** A phrase to follow "won" or "drawn", such as "on time". */
export function describeReason(game: string, reason: string): string {
  return REASONS[reason] ?? GAMES[game]?.reasons[reason] ?? `(${reason})`;
}

export function resultText(view: MatchView): { headline: string; detail: string } | null {
  const { status, result, you, game, abortReason } = view;
  if (status === "aborted")
    return { headline: "Called off", detail: ABORT_REASONS[abortReason ?? ""] ?? "It has no result." };
  if (!result) return null;
  const how = describeReason(game, result.reason);
  if (!result.winner) return { headline: "A draw", detail: `The match was drawn ${how}.` };
  const detail = `${seatName(view, result.winner)} won ${how}.`;
  if (!you) return { headline: "The match is over", detail };
  return { headline: result.winner === you ? "Victory" : "Defeat", detail };
}
