import type { VNode } from "preact";
import type { PastMatch, Profile } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { PagedList } from "../components/paged-list.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { formatDate, lookUp, plural } from "../format.ts";
import { Shield } from "../heraldry/shield.tsx";
import { describeReason } from "../match/result-text.ts";
import { bracketName, gameDetails, gameName, ladderGame, loadRulesets } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { me } from "../state/session.ts";
import { BlockAndReport } from "./block-and-report.tsx";
import { RatingChart } from "./rating-chart.tsx";

function Rating({ profile, bracket }: { profile: Profile; bracket: string }) {
  const history = useLoad(() => client.ladder.ratingHistory(profile.id, bracket, { limit: 100 }));
  const rating = profile.ratings[bracket];
  if (!rating) return null;
  return (
    <div class="stack tight">
      <p class="spread">
        <span>
          <strong class="headline">{Math.round(rating.rating)}</strong>{" "}
          <small>
            {rating.provisional && "provisional, "}after {plural(rating.played, "match", "matches")}
          </small>
        </span>
        <Link href={`/ladders/${bracket}`}>{bracketName(bracket)}</Link>
      </p>
      <Loaded from={history} inline>
        {({ items }) => <RatingChart changes={items} />}
      </Loaded>
    </div>
  );
}

function PastMatchItem({ match: { id, game, opponent, seat, result, endedAt, rated } }: { match: PastMatch }) {
  const outcome = result.winner === null ? "Drawn" : result.winner === seat ? "Won" : "Lost";
  return (
    <li>
      <PlayerLink player={opponent} />
      <p class="outcome">
        <Link href={`/matches/${id}`} class={outcome.toLowerCase()}>
          {outcome} {describeReason(game, result.reason, gameDetails(game))}
        </Link>
        <small>
          {gameName(game)} · {rated && "Rated · "}
          {formatDate(endedAt)}
        </small>
      </p>
    </li>
  );
}

function ProfileDetails({ profile }: { profile: Profile }) {
  const brackets = ladderGame()?.ladderBrackets.filter((bracket) => lookUp(profile.ratings, bracket)) ?? [];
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
          {brackets.length === 0 && <p class="empty">No rating yet. Only ladder matches are rated.</p>}
          {brackets.map((bracket) => (
            <Rating key={bracket} profile={profile} bracket={bracket} />
          ))}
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
