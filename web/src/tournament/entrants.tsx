import type { VNode } from "preact";
import type { EntrantView, TournamentView } from "tiltyard/client";
import { PlayerLink } from "../components/player-link.tsx";
import { waitingList } from "./places.ts";

function Entrant({ entrant: { player, checkedIn }, place }: { entrant: EntrantView; place?: number }) {
  return (
    <li class="entrant">
      {place && <span class="muted">{place}.</span>}
      <PlayerLink player={player} />
      {checkedIn && <small class="won">✓ Checked in</small>}
    </li>
  );
}

export function Entrants({ tournament }: { tournament: TournamentView }): VNode {
  const active = tournament.entrants.filter(({ status }) => status === "in");
  const waiting = waitingList(tournament);
  return (
    <section class="card stack">
      <h2>Entrants</h2>
      {active.length === 0 && <p class="empty">Nobody has entered yet.</p>}
      <ul class="entrant-list">
        {active.map((entrant) => (
          <Entrant key={entrant.player.id} entrant={entrant} />
        ))}
      </ul>
      {waiting.length > 0 && (
        <>
          <h3>Waiting list</h3>
          <ul class="entrant-list">
            {waiting.map((entrant, at) => (
              <Entrant key={entrant.player.id} entrant={entrant} place={at + 1} />
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
