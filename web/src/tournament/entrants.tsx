import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { ErrorNotice } from "../components/error-notice.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { useAction } from "../hooks/use-action.ts";
import { loadGuide } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { chooseGame, loadoutFor } from "../state/preferences.ts";
import { me, signUpIfNew } from "../state/session.ts";

/** The entrants of a tournament that has not started, with a button to enter or withdraw. */
export function Entrants({
  tournament: { id, entrants, entry, game, ruleset },
}: {
  tournament: TournamentView;
}): VNode {
  const action = useAction();
  const active = entrants.filter(({ status }) => status === "in");
  const entered = active.some(({ player }) => player.id === me.value?.id);

  async function enter() {
    await signUpIfNew();
    await client.tournaments.enter(id, { loadout: loadoutFor(await loadGuide({ game, ruleset })) });
  }

  return (
    <section class="card stack entrants">
      <h2>Entrants</h2>
      {active.length === 0 && <p class="empty">Nobody has entered yet.</p>}
      <ul class="entrant-list">
        {active.map(({ player }) => (
          <li key={player.id}>
            <PlayerLink player={player} />
          </li>
        ))}
      </ul>
      {entered && <p class="notice good">You are entered. Your first match will show on this page.</p>}
      {!entered && entry === "invited" && <p class="muted">Entry is by the organizer's invitation.</p>}
      {!entered && entry === "open" && (
        <p class="muted">
          You enter with what you have chosen in the{" "}
          <Link href="/armoury" onClick={() => chooseGame(game)}>
            armoury
          </Link>
          .
        </p>
      )}
      <ErrorNotice error={action.error} />
      {(entered || entry === "open") && (
        <button
          type="button"
          class={entered ? undefined : "primary"}
          aria-busy={action.busy}
          onClick={() => action.run(entered ? () => client.tournaments.withdraw(id) : enter)}
        >
          {entered ? "Withdraw" : "Enter the tournament"}
        </button>
      )}
    </section>
  );
}
