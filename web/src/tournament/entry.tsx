import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { ConfirmButton } from "../components/confirm-button.tsx";
import { ErrorNotice } from "../components/error-notice.tsx";
import { loadoutText } from "../games/index.ts";
import { useAction } from "../hooks/use-action.ts";
import { Terms } from "../match/terms.tsx";
import { client } from "../state/client.ts";
import { noteTournament } from "../state/last-tournament.ts";
import { loadoutFor } from "../state/preferences.ts";
import { isOutdated, noteSentLoadout, sentLoadout } from "../state/sent-loadouts.ts";
import { playerId, signUpIfNew } from "../state/session.ts";
import { CheckIn } from "./check-in.tsx";
import { useEnteredLoadout } from "./own-entry.tsx";
import { entrantOf, isFull, waitingPlace } from "./places.ts";
import type { FollowedTournament } from "./use-tournament.ts";

/** The terms of a tournament that takes entries, with buttons to enter, check in, change the entry or withdraw. */
export function Entry({ tournament, guide }: FollowedTournament): VNode {
  const { id, status, entry, game, options, gear, loadouts } = tournament;
  const action = useAction();
  const entered = entrantOf(tournament, playerId.value) !== undefined;
  const place = waitingPlace(tournament, playerId.value);
  const isLate = status !== "registering";
  const [held, reloadHeld] = useEnteredLoadout({ tournament });
  const mayEnter = !entered && entry === "open";
  const loadout = loadoutFor(guide);
  const sent = entered ? sentLoadout(id) : undefined;
  const brought = entered ? (held ?? sent?.loadout) : loadout;
  // The server may hold a loadout without its gear, or with defaults filled in. Then only what was sent can be compared.
  const looksDifferent =
    held !== undefined && gear === "geared" && loadoutText(held, guide) !== loadoutText(loadout, guide);
  const isFixed = loadouts === "fixed";
  const mayUpdate =
    entered &&
    !isFixed &&
    (sent ? isOutdated(id, guide) || looksDifferent : JSON.stringify(held) !== JSON.stringify(loadout));
  const enterText = isLate ? "Enter late" : isFull(tournament) ? "Join the waiting list" : "Enter the tournament";

  async function enter() {
    await signUpIfNew();
    await client.tournaments.enter(id, isFixed ? {} : { loadout });
    if (entered) await reloadHeld();
    if (!isFixed) noteSentLoadout({ id, kind: "tournament", game, loadout });
    noteTournament(id);
  }

  return (
    <section class="card stack entry">
      <h2>Entry</h2>
      <Terms guide={guide} options={options} origin="tournament" rated={false}>
        {(entered || mayEnter) && isFixed && "The loadout that the organizer chooses for you."}
        {(entered || mayEnter) && !isFixed && (
          <>
            {brought === undefined ? "The loadout that you were entered with" : loadoutText(brought, guide)}.{" "}
            {gear === "normalized" && "Gear is left out. "}
            {loadouts === "locked"
              ? `It is locked ${isLate ? "once you enter" : "at the start"}.`
              : "You may change it for each match."}{" "}
            <Link href={`/armoury?tournament=${id}`}>Change that</Link>
          </>
        )}
      </Terms>
      {isLate && <p class="notice">A late entrant starts with no points, and is paired from the next round.</p>}
      {entered && place === 0 && (
        <p class="notice good">You are entered. Keep this site open, and it takes you to each match.</p>
      )}
      {place > 0 && (
        <p role="status" class="notice">
          You are number {place} on the waiting list. You move up when somebody leaves
          {tournament.checkInOpensAt && ", or misses check-in"}.
        </p>
      )}
      <CheckIn tournament={tournament} />
      {!entered && entry === "invited" && <p class="muted">Entry is by the organizer's invitation.</p>}
      {mayUpdate && (
        <p class="notice">
          {sent && "Your entry keeps your earlier loadout. "}The armoury has: {loadoutText(loadout, guide)}.
        </p>
      )}
      <ErrorNotice error={action.error} />
      <div class="row">
        {(mayEnter || mayUpdate) && (
          <button
            type="button"
            class={entered ? undefined : "primary"}
            aria-busy={action.busy}
            onClick={() => action.run(enter)}
          >
            {entered ? "Use the armoury's loadout" : enterText}
          </button>
        )}
        {entered && (
          <ConfirmButton
            label="Withdraw"
            question="Withdraw from this tournament?"
            warning={
              entry === "open"
                ? `You can enter again until it starts${tournament.maxEntrants ? ", behind anyone who is waiting" : ""}.`
                : "Only the organizer can put you back."
            }
            no="Stay in"
            yes="Yes, withdraw"
            onConfirm={() => client.tournaments.withdraw(id)}
          />
        )}
      </div>
    </section>
  );
}
