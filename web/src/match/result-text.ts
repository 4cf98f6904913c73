import type { AnySeat } from "tiltyard/client";
import type { MatchView } from "../api-types.ts";
import { labelOf, lookUp, type Named } from "../format.ts";
import { reasonPhrase } from "../games/index.ts";
import { seatNames } from "./seats.ts";

const REASONS: Record<string, string> = {
  resignation: "by resignation",
  timeout: "on time",
  forfeit: "by forfeit",
  "no-show": "by forfeit",
  ruling: "by the organizer's ruling",
};

const ABORT_REASONS: Record<string, string> = {
  declined: "It was declined or withdrawn before the start.",
  unjoined: "Nobody took it up in time.",
  "no-show": "A player never made their first move.",
  timeout: "Both players ran out of time.",
  ruling: "The organizer stopped it.",
  retired: "The server has removed the version of the game that this match began under. Nobody wins or loses.",
  "too-long": "It reached the most moves that a match may have, and was stopped. Nobody wins or loses.",
};

/** A phrase to follow "won" or "drawn", such as "on time". */
export function describeReason(game: string, reason: string, guide: Named): string {
  return lookUp(REASONS, reason) ?? reasonPhrase(game, reason) ?? `(${labelOf(reason, guide)})`;
}

export function winnersOf({ winner, winners }: NonNullable<MatchView["result"]>): AnySeat[] {
  return winners ?? (winner ? [winner] : []);
}

export function resultText(view: MatchView, guide: Named): { headline: string; detail: string } | null {
  const { status, result, you, game, abortReason } = view;
  if (view.teams && abortReason === "timeout") return { headline: "Called off", detail: "Every team ran out of time." };
  if (status === "aborted")
    return { headline: "Called off", detail: ABORT_REASONS[abortReason ?? ""] ?? "It has no result." };
  if (!result) return null;
  const how = describeReason(game, result.reason, guide);
  if (!result.winner) return { headline: "A draw", detail: `The match was drawn ${how}.` };
  const winners = winnersOf(result);
  const detail = `${seatNames(view, winners)} won ${how}.`;
  if (!you) return { headline: "The match is over", detail };
  return { headline: winners.includes(you) ? "Victory" : "Defeat", detail };
}
