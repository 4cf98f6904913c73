import type { VNode } from "preact";
import type { Rung } from "tiltyard/client";
import { useLoad } from "../components/loading.tsx";
import { PagedList } from "../components/paged-list.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { lookUp } from "../format.ts";
import { client } from "../state/client.ts";
import { me, refreshSession } from "../state/session.ts";

interface Props {
  bracket: string;
  season: number;
  hasEnded: boolean;
}

function RankingTable({ rungs }: { rungs: Rung[] }) {
  return (
    <>
      <table class="ranking">
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col">Player</th>
            <th scope="col">Rating</th>
            <th scope="col">Played</th>
          </tr>
        </thead>
        <tbody>
          {rungs.map(({ rank, player, rating, provisional, played }) => (
            <tr key={player.id} class={player.id === me.value?.id ? "own" : undefined}>
              <td>{rank}</td>
              <th scope="row">
                <PlayerLink player={player} />
              </th>
              <td>
                {Math.round(rating)}
                {provisional && "?"}
              </td>
              <td>{played}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rungs.some(({ provisional }) => provisional) && <small>A rating with a ? needs more matches to settle.</small>}
    </>
  );
}

function OwnRank({ bracket, season, hasEnded }: Props) {
  const { value: place } = useLoad(async () => {
    // Reload the profile, because the player's first rated match may have just ended.
    const latest = lookUp((await refreshSession())?.ratings ?? {}, bracket);
    return latest && (latest.season ?? 1) >= season && client.ladder.rank(bracket, { season, neighbours: 0 });
  });
  if (!place) return null;
  return (
    <p class="notice">
      {hasEnded ? "You finished at rank" : "You are ranked"} {place.rank} of {place.players}.
    </p>
  );
}

/** One bracket in one season. */
export function Standings(props: Props): VNode {
  const { bracket, season, hasEnded } = props;
  return (
    <>
      <OwnRank {...props} />
      <PagedList
        loadPage={(cursor) => client.ladder.page(bracket, { cursor, season })}
        empty={hasEnded ? "Nobody played in this bracket." : "Nobody has played in this bracket yet."}
      >
        {(rungs) => <RankingTable rungs={rungs} />}
      </PagedList>
    </>
  );
}
