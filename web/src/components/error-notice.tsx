import type { VNode } from "preact";
import { TiltyardError } from "tiltyard/client";
import { Link, useLocation } from "wouter-preact";
import { GuestsDisabledError } from "../state/session.ts";

/** Replaces the messages that the server or the client wrote for programmers. */
const PLAYER_MESSAGES: Record<string, string> = {
  unreachable: "The server is not answering. Check your connection, and try again.",
  not_found: "There is nothing at this address. Check that the whole link was copied.",
  match_full: "Someone else has already taken that seat.",
  match_over: "That match is already over.",
  step_closed: "That came too late, and the match has moved on.",
  already_committed: "You had already chosen, perhaps on another device.",
  salt_lost: "You chose this move on another device. Open the match there to reveal it.",
  rate_limited: "The server is busy. Wait a moment, and try again.",
};

const PROBLEMS_SHOWN = 3;
const LOADOUT_PATH = /^(loadout|loadouts\.a)(\.|$)/;

/** What the server found wrong with the player's loadout, without the request's own field names. */
function loadoutProblems(error: unknown): string[] {
  const errors = (error instanceof TiltyardError && error.problem?.errors) || [];
  return errors
    .filter(({ path }) => LOADOUT_PATH.test(path))
    .map(({ path, message }) => [path.replace(LOADOUT_PATH, ""), message].filter(Boolean).join(": "));
}

function messageFor(error: unknown): string {
  if (!(error instanceof TiltyardError)) return error instanceof Error ? error.message : "Something went wrong.";
  return PLAYER_MESSAGES[error.code] ?? error.message;
}

/** Explains an error to the player. Renders nothing if there is no error. */
export function ErrorNotice({ error }: { error: unknown }): VNode | null {
  const [location] = useLocation();
  if (!error) return null;
  const problems = loadoutProblems(error);
  if (problems.length > 0) {
    return (
      <div role="alert" class="notice bad loadout-problems">
        The server refused your loadout.{" "}
        {location !== "/armoury" && <Link href="/armoury">Change it in the armoury</Link>}
        <ul>
          {problems.slice(0, PROBLEMS_SHOWN).map((problem) => (
            <li key={problem}>{problem}</li>
          ))}
        </ul>
        {problems.length > PROBLEMS_SHOWN && <small>and {problems.length - PROBLEMS_SHOWN} more</small>}
      </div>
    );
  }
  return (
    <p role="alert" class="notice bad">
      {error instanceof GuestsDisabledError ? (
        <>
          This server takes no guests. To play, open the sign-in link from your organizer, or{" "}
          <Link href="/account">sign in with a recovery key</Link>. You can still watch matches and read the ladders.
        </>
      ) : (
        messageFor(error)
      )}
    </p>
  );
}
