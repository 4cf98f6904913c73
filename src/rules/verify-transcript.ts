import type { AnySeat, TwoSeats, Viewer } from "./game/seats.ts";
import { GAMES } from "./games/index.ts";
import type { Match } from "./referee/match.ts";
import { type KnownGames, type Verification, verifyWith } from "./referee/verify.ts";
import { type RefereeView, viewOf as teamViewOf } from "./referee/view.ts";

/**
 * Replays a transcript and checks its signature. Pass `games` if the game is not a built-in one. This does not check
 * who signed it: compare `transcript.signature.publicKey` with the server's key.
 * For a match with teams, assign the result to a `TeamVerification`, whose type has all four seats.
 */
export function verifyTranscript(json: unknown, games: KnownGames = GAMES): Verification {
  return verifyWith(games, json) as Verification;
}

/** What a viewer saw of a match from a verification's `history`. */
export function viewOf(match: Match, viewer: Viewer<AnySeat>, now: number): TwoSeats<RefereeView> {
  return teamViewOf(match, viewer, now) as TwoSeats<RefereeView>;
}
