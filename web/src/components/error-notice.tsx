import type { VNode } from "preact";
import { TiltyardError } from "tiltyard/client";
import { Link, useLocation } from "wouter-preact";
import { labelOf } from "../format.ts";
import { GuestsDisabledError } from "../state/session.ts";
import { errorText } from "./error-text.ts";

const PROBLEMS_SHOWN = 3;
const LOADOUT_PATH = /^(loadout|loadouts\.a)(\.|$)/;

/** What the server found wrong with the player's loadout, without the request's own field names. */
function loadoutProblems(error: unknown): string[] {
  const errors = (error instanceof TiltyardError && error.problem?.errors) || [];
  const placeOf = (path: string) => labelOf(path.replace(LOADOUT_PATH, "").replaceAll(".", " "), { names: {} });
  return errors
    .filter(({ path }) => LOADOUT_PATH.test(path))
    .map(({ path, message }) => [placeOf(path), message].filter(Boolean).join(": "));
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
        errorText(error)
      )}
    </p>
  );
}
