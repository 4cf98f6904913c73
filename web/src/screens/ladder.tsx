import type { VNode } from "preact";
import type { Bracket, Rung } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { useLoad } from "../components/loading.tsx";
import { PagedList } from "../components/paged-list.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { BRACKET_NAMES } from "../format.ts";
import { client } from "../state/client.ts";
import { me, refreshSession } from "../state/session.ts";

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

function OwnRank({ bracket }: { bracket: Bracket }) {
  // Reload the profile, because the player's first rated match may have just ended.
  const own = useLoad(
    async () => (await refreshSession())?.ratings[bracket] && client.ladder.rank(bracket, { neighbours: 0 }),
  );
  const place = own.outcome && "value" in own.outcome && own.outcome.value;
  if (!place) return null;
  return (
    <p class="notice">
      You are ranked {place.rank} of {place.players}.
    </p>
  );
}

export function LadderScreen({ bracket: asked }: { bracket: string }): VNode {
  const bracket = Object.hasOwn(BRACKET_NAMES, asked) ? (asked as Bracket) : null;
  return (
    <div class="narrow stack">
      <Title>Ladders</Title>
      <nav class="tabs" aria-label="Brackets">
        {Object.entries(BRACKET_NAMES).map(([id, name]) => (
          <Link key={id} href={`/ladders/${id}`} aria-current={id === bracket ? "page" : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      {bracket && <OwnRank bracket={bracket} />}
      <section class="card stack">
        {bracket ? (
          <PagedList
            loadPage={(cursor) => client.ladder.page(bracket, { cursor })}
            empty={
              <>
                Nobody has played in this bracket yet. <Link href="/">Find an opponent</Link>, and be the first.
              </>
            }
          >
            {(rungs) => <RankingTable rungs={rungs} />}
          </PagedList>
        ) : (
          <p class="empty">There is no such bracket. Choose one above.</p>
        )}
      </section>
    </div>
  );
}
