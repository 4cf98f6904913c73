import type { VNode } from "preact";
import { TiltyardError } from "tiltyard/client";
import { Link } from "wouter-preact";
import { GuestsRefused } from "../state/session.ts";

/** Where the server's or the client's own message is written for a programmer. */
const FOR_PLAYERS: Record<string, string> = {
  unreachable: "The server is not answering. Check your connection, and try again.",
  not_found: "There is nothing at this address. Check that the whole link was copied.",
  match_full: "Someone else has already taken that seat.",
  match_over: "That match is already over.",
  step_closed: "That came too late, and the match has moved on.",
  already_committed: "You had already chosen, perhaps on another device.",
  salt_lost: "You chose this move on another device. Open the match there to reveal it.",
  rate_limited: "The server is busy. Wait a moment, and try again.",
};

function wordsFor(error: unknown): string {
  if (!(error instanceof TiltyardError)) return error instanceof Error ? error.message : "Something went wrong.";
  return FOR_PLAYERS[error.code] ?? error.message;
}

/** What went wrong, or nothing if nothing did. */
export function Trouble({ error }: { error: unknown }): VNode | null {
  if (!error) return null;
  return (
    <p role="alert" class="notice bad">
      {error instanceof GuestsRefused ? (
        <>
          This server takes no guests. To play, open the sign-in link from your organizer, or{" "}
          <Link href="/account">sign in with a recovery key</Link>. You can still watch matches and read the ladders.
        </>
      ) : (
        wordsFor(error)
      )}
    </p>
  );
}
