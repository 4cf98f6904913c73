import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { PlayerLink } from "../components/player-link.tsx";
import { me } from "../state/session.ts";

export function Standings({ tournament: { standings, entrants, format } }: { tournament: TournamentView }): VNode {
  const onPoints = !format.endsWith("elimination");
  const statuses = new Map(entrants.map(({ player, status }) => [player.id, status]));
  return (
    <section class="card stack">
      <h2>Standings</h2>
      <table class="ranking">
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col">Player</th>
            <th scope="col">
              <abbr title="Won, drawn and lost">W–D–L</abbr>
            </th>
            {onPoints && <th scope="col">Points</th>}
          </tr>
        </thead>
        <tbody>
          {standings.map(({ rank, player, wins, draws, losses, points, buchholz }) => (
            <tr key={player.id} class={player.id === me.value?.id ? "own" : undefined}>
              <td>{rank}</td>
              <th scope="row">
                <PlayerLink player={player} />
                {statuses.get(player.id) !== "in" && <small>{statuses.get(player.id)}</small>}
              </th>
              <td>
                {wins}–{draws}–{losses}
              </td>
              {onPoints && (
                <td>
                  {points} {buchholz !== null && <small>({buchholz})</small>}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {format === "swiss" && <small>The opponents' points, in brackets, break ties.</small>}
    </section>
  );
}
