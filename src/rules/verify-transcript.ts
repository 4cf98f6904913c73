import { GAMES } from "./games/index.ts";
import { type KnownGames, type Verification, verifyWith } from "./referee/verify.ts";

/**
 * Replays a transcript under the referee and checks its signature. Pass `games` for any but the built-in ones.
 * It does not know whose key to trust: compare `transcript.signature.publicKey` with the server's.
 */
export function verifyTranscript(json: unknown, games: KnownGames = GAMES): Verification {
  return verifyWith(games, json);
}
