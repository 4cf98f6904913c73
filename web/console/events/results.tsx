import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { PlayerName, Section, Status } from "../parts/layout.tsx";
import { InParts } from "../parts/loaded.tsx";
import { ExportButton } from "./export-button.tsx";

function Standings({ event: { standings, entrants, format } }: { event: TournamentView }) {
  const out = new Map(
    entrants.filter(({ status }) => status !== "in").map(({ player, status }) => [player.id, status]),
  );
  const hasPoints = !format.endsWith("elimination");
  return (
    <InParts items={standings}>
      {(shown) => (
        <table>
          <thead>
            <tr>
              <th>Rank</th>
              <th>Player</th>
              <th>
                <abbr title="Won, drawn and lost">W–D–L</abbr>
              </th>
              {hasPoints && <th>Points</th>}
              {format === "swiss" && (
                <th>
                  <abbr title="Buchholz: the opponents' points">Opp.</abbr>
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ rank, player, wins, losses, draws, points, buchholz, group }) => {
              const status = out.get(player.id);
              return (
                <tr key={player.id}>
                  <td>{rank}</td>
                  <td class="text">
                    <PlayerName player={player} /> {status && <Status of={status} />}{" "}
                    {group && <small>{`Rank ${group.rank} in group ${group.number}`}</small>}
                  </td>
                  <td>{`${wins}–${draws}–${losses}`}</td>
                  {hasPoints && <td>{points}</td>}
                  {format === "swiss" && <td>{buchholz}</td>}
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </InParts>
  );
}

export function Results({ event }: { event: TournamentView }): VNode {
  const hasStarted = event.pairings.length > 0;
  const exports = hasStarted && (
    <>
      <ExportButton event={event} sheet="standings" />
      <ExportButton event={event} sheet="pairings" />
    </>
  );
  return (
    <Section title="Standings" actions={exports}>
      {hasStarted ? <Standings event={event} /> : <p class="empty">Nothing has been played.</p>}
    </Section>
  );
}
