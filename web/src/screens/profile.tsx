import type { VNode } from "preact";
import type { AnySeat, Profile, TeamPastMatch } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { PagedList } from "../components/paged-list.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { formatDate } from "../format.ts";
import { Shield } from "../heraldry/shield.tsx";
import { Ratings } from "../ladder/ratings.tsx";
import { describeReason, winnersOf } from "../match/result-text.ts";
import { teamsOf } from "../match/seats.ts";
import { gameDetails, gameName, loadRulesets } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { me } from "../state/session.ts";
import { BlockAndReport } from "./block-and-report.tsx";

function OtherPlayers({ match: { seat, opponent, teams, players } }: { match: TeamPastMatch }) {
  if (!players) return <PlayerLink player={opponent} />;
  const [[, ...allies] = [], ...opponents] = teamsOf({ you: seat, teams });
  const links = (seats: AnySeat[]) =>
    seats.map((each) => players[each] && <PlayerLink key={each} player={players[each]} />);
  return (
    <div class="stack tight">
      {allies.length > 0 && <small>With</small>}
      {links(allies)}
      <small>Against</small>
      {links(opponents.flat())}
    </div>
  );
}

function PastMatchItem({ match }: { match: TeamPastMatch }) {
  const { id, game, seat, result, endedAt, rated, voided } = match;
  const outcome = result.winner === null ? "Drawn" : winnersOf(result).includes(seat) ? "Won" : "Lost";
  return (
    <li>
      <OtherPlayers match={match} />
      <p class="outcome">
        <Link href={`/matches/${id}`} class={voided ? "muted" : outcome.toLowerCase()}>
          {outcome} {describeReason(game, result.reason, gameDetails(game))}
        </Link>
        <small>
          {gameName(game)} · {voided ? <strong>Voided · </strong> : rated && "Rated · "}
          {formatDate(endedAt)}
        </small>
      </p>
    </li>
  );
}

function ProfileDetails({ profile }: { profile: Profile }) {
  return (
    <div class="stack">
      <div class="profile-header">
        <Shield player={profile} />
        <div>
          <Title>{profile.name}</Title>
          <p class="muted">Playing since {formatDate(profile.createdAt)}</p>
          {profile.id === me.value?.id && (
            <p class="row">
              <Link href="/armoury">Name and arms</Link>
              <Link href="/habits">Habits</Link>
              <Link href="/account">Account</Link>
            </p>
          )}
        </div>
      </div>
      <div class="columns">
        <section class="card stack">
          <h2>Ratings</h2>
          <Ratings profile={profile} />
        </section>
        <section class="card stack">
          <h2>Matches</h2>
          <PagedList
            loadPage={(cursor) => client.history(profile.id, { cursor, limit: 20 })}
            empty="No finished match yet."
          >
            {(matches) => (
              <ul class="list">
                {matches.map((match) => (
                  <PastMatchItem key={match.id} match={match} />
                ))}
              </ul>
            )}
          </PagedList>
        </section>
        {me.value && profile.id !== me.value.id && <BlockAndReport player={profile} />}
      </div>
    </div>
  );
}

export function ProfileScreen({ id }: { id: string }): VNode {
  return (
    <Loaded from={useLoad(() => Promise.all([client.player(id), loadRulesets()]))}>
      {([profile]) => <ProfileDetails profile={profile} />}
    </Loaded>
  );
}
