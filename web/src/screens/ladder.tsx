import type { VNode } from "preact";
import type { Rung } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { PagedList } from "../components/paged-list.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { bracketName, gameName, ladderGame, loadRulesets } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { chooseGame } from "../state/preferences.ts";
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

function OwnRank({ bracket }: { bracket: string }) {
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

function Ladder({ asked }: { asked: string }) {
  const { id: game = "", ladderBrackets = [] } = ladderGame() ?? {};
  const bracket = ladderBrackets.includes(asked) ? asked : null;
  return (
    <div class="narrow stack">
      <Title>Ladders</Title>
      <p class="muted">Rated matches of {gameName(game)}.</p>
      {(ladderBrackets.length > 1 || !bracket) && (
        <nav class="tabs" aria-label="Brackets">
          {ladderBrackets.map((id) => (
            <Link key={id} href={`/ladders/${id}`} aria-current={id === bracket ? "page" : undefined}>
              {bracketName(id)}
            </Link>
          ))}
        </nav>
      )}
      {bracket && <OwnRank bracket={bracket} />}
      <section class="card stack">
        {bracket ? (
          <PagedList
            loadPage={(cursor) => client.ladder.page(bracket, { cursor })}
            empty={
              <>
                Nobody has played in this bracket yet.{" "}
                <Link href="/" onClick={() => chooseGame(game)}>
                  Find an opponent
                </Link>
                , and be the first.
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

export function LadderScreen({ bracket }: { bracket: string }): VNode {
  return <Loaded from={useLoad(loadRulesets)}>{() => <Ladder asked={bracket} />}</Loaded>;
}
