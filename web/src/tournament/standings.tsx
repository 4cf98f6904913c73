import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { StandingView, TournamentView } from "tiltyard/client";
import { PlayerName, Viewer } from "./viewer.tsx";

interface TableProps {
  tournament: TournamentView;
  rows: StandingView[];
  onPoints: boolean;
  /** The players to mark as having reached the playoffs. */
  qualifiers?: Set<string | null>;
}

export function StandingsTable({ tournament: { entrants }, rows, onPoints, qualifiers }: TableProps): VNode {
  const { playerId } = useContext(Viewer);
  const statuses = new Map(entrants.map(({ player, status }) => [player.id, status]));
  return (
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
        {rows.map(({ rank, player, wins, draws, losses, points, buchholz }) => (
          <tr key={player.id} class={player.id === playerId ? "own" : undefined}>
            <td>{rank}</td>
            <th scope="row">
              <PlayerName player={player} />
              {qualifiers?.has(player.id) && <small class="won">Reached the playoffs </small>}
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
  );
}

export function Standings({ tournament }: { tournament: TournamentView }): VNode {
  const { standings, format } = tournament;
  return (
    <section class="card stack">
      <h2>Standings</h2>
      <StandingsTable tournament={tournament} rows={standings} onPoints={["swiss", "round-robin"].includes(format)} />
      {format === "swiss" && <small>The opponents' points, in brackets, break ties.</small>}
      {format === "groups" && <small>By the playoff round reached, and then by results in the group.</small>}
    </section>
  );
}
