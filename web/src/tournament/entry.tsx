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
import type { FollowedTournament } from "./use-tournament.ts";

/** The terms of a tournament that has not started, with buttons to enter, change the entry or withdraw. */
export function Entry({ tournament, guide }: FollowedTournament): VNode {
  const { id, entrants, entry, game, options, gear, loadouts } = tournament;
  const action = useAction();
  const entered = entrants.some(({ player, status }) => player.id === playerId.value && status === "in");
  const mayEnter = !entered && entry === "open";
  const loadout = loadoutFor(guide);
  const sent = entered ? sentLoadout(id) : undefined;
  const mayUpdate = entered && (!sent || isOutdated(id, guide));

  async function enter() {
    await signUpIfNew();
    await client.tournaments.enter(id, { loadout });
    noteSentLoadout({ id, kind: "tournament", game, loadout });
    noteTournament(id);
  }

  return (
    <section class="card stack entry">
      <h2>Entry</h2>
      <Terms guide={guide} options={options} origin="tournament" rated={false}>
        {(entered || mayEnter) && (
          <>
            {entered && !sent ? "The loadout that you were entered with" : loadoutText(sent?.loadout ?? loadout, guide)}
            . {gear === "normalized" && "Gear is left out. "}
            {loadouts === "locked" ? "It is locked at the start." : "You may change it for each match."}{" "}
            <Link href={`/armoury?tournament=${id}`}>Change that</Link>
          </>
        )}
      </Terms>
      {entered && <p class="notice good">You are entered. Keep this site open, and it takes you to each match.</p>}
      {!entered && entry === "invited" && <p class="muted">Entry is by the organizer's invitation.</p>}
      {mayUpdate && (
        <p class="notice">
          {sent && "Your entry keeps your earlier loadout. "}The armoury has: {loadoutText(loadout, guide)}.
        </p>
      )}
      <ErrorNotice error={action.error} />
      <div class="row">
        {(mayEnter || mayUpdate) && (
          <button type="button" class="primary" aria-busy={action.busy} onClick={() => action.run(enter)}>
            {entered ? "Use the armoury's loadout" : "Enter the tournament"}
          </button>
        )}
        {entered && (
          <ConfirmButton
            label="Withdraw"
            question="Withdraw from this tournament?"
            warning={entry === "open" ? "You can enter again until it starts." : "Only the organizer can put you back."}
            no="Stay in"
            yes="Yes, withdraw"
            onConfirm={() => client.tournaments.withdraw(id)}
          />
        )}
      </div>
    </section>
  );
}
