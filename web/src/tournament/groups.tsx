import type { VNode } from "preact";
import type { Card, TournamentView } from "tiltyard/client";
import { RoundList } from "./rounds.tsx";
import { StandingsTable } from "./standings.tsx";
import { PlayerName } from "./viewer.tsx";

interface Props {
  tournament: TournamentView;
  players: Map<string, Card>;
}

function Group({ tournament, players, number }: Props & { number: number }) {
  const { pairings, standings, status } = tournament;
  const own = pairings.filter(({ group }) => group === number);
  const members = new Set(own.flatMap(({ a, b }) => [a, b]));
  const qualifiers = new Set(pairings.filter(({ side }) => side === "main").flatMap(({ a, b }) => [a, b]));
  const rows = standings
    .flatMap((standing) => (standing.group?.number === number ? [{ ...standing, ...standing.group }] : []))
    .sort((x, y) => x.rank - y.rank);
  const isUnderWay = status !== "registering" && own.some((pairing) => pairing.status !== "finished");
  return (
    <section class="card stack group">
      <h2>Group {number}</h2>
      {rows.length > 0 ? (
        <StandingsTable tournament={tournament} rows={rows} onPoints qualifiers={qualifiers} />
      ) : (
        <ul class="entrant-list">
          {[...players.values()]
            .filter(({ id }) => members.has(id))
            .map((player) => (
              <li key={player.id}>
                <PlayerName player={player} />
              </li>
            ))}
        </ul>
      )}
      <details open={isUnderWay}>
        <summary>Pairings</summary>
        <RoundList pairings={own} players={players} />
      </details>
    </section>
  );
}

/** Each group's table and pairings. A preview has no tables, so it lists the members. */
export function Groups({ tournament, players }: Props): VNode {
  const { pairings, advance } = tournament;
  const numbers = [...new Set(pairings.flatMap(({ group }) => group ?? []))].sort((x, y) => x - y);
  return (
    <>
      {pairings.every(({ side }) => side === "group") && (
        <p class="muted">
          {advance === 1 ? "The winner of each group goes" : `The first ${advance} of each group go`} to the playoffs.
        </p>
      )}
      <div class="columns">
        {numbers.map((number) => (
          <Group key={number} tournament={tournament} players={players} number={number} />
        ))}
      </div>
    </>
  );
}
