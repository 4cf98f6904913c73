import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { PlayerLink } from "../components/player-link.tsx";

export function Entrants({ tournament: { entrants } }: { tournament: TournamentView }): VNode {
  const active = entrants.filter(({ status }) => status === "in");
  return (
    <section class="card stack">
      <h2>Entrants</h2>
      {active.length === 0 && <p class="empty">Nobody has entered yet.</p>}
      <ul class="entrant-list">
        {active.map(({ player }) => (
          <li key={player.id}>
            <PlayerLink player={player} />
          </li>
        ))}
      </ul>
    </section>
  );
}
