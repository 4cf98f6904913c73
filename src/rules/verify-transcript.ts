import { GAMES } from "./games/index.ts";
import { type KnownGames, type Verification, verifyWith } from "./referee/verify.ts";

/**
 * Replays a transcript and checks its signature. Pass `games` if the game is not a built-in one. This does not check
 * who signed it: compare `transcript.signature.publicKey` with the server's key.
 */
export function verifyTranscript(json: unknown, games: KnownGames = GAMES): Verification {
  return verifyWith(games, json);
}
