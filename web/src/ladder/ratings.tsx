import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LadderView, Profile } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Loaded, useLoad } from "../components/loading.tsx";
import { lookUp, plural } from "../format.ts";
import { gameName } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { ladderAddress, ladders, loadLadders } from "../state/ladders.ts";
import { bracketName } from "./brackets.ts";
import { RatingChart } from "./rating-chart.tsx";

/** Each chart is a request, so any others wait to be asked for. */
const CHARTS_SHOWN = 3;

interface Entry {
  playerId: string;
  ladder: LadderView;
  bracket: string;
  season: number;
  rating: NonNullable<Profile["ratings"][string]>;
}

const isPast = ({ ladder, season }: Entry) => ladder.closed || season < ladder.season;

function History({ playerId, bracket, season, rating }: Entry) {
  return (
    <Loaded from={useLoad(() => client.ladder.ratingHistory(playerId, bracket, { season, limit: 100 }))} inline>
      {({ items }) => <RatingChart changes={items} current={rating.rating} />}
    </Loaded>
  );
}

function Rating({ entry, startsOpen }: { entry: Entry; startsOpen: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  const { ladder, bracket, season, rating } = entry;
  const hasEnded = season < ladder.season;
  return (
    <li class="stack tight">
      <div class="spread">
        <p>
          <strong class="headline">{Math.round(rating.rating)}</strong>{" "}
          <small>
            {rating.provisional && "provisional, "}after {plural(rating.played, "match", "matches")}
          </small>
        </p>
        <p class="outcome">
          <Link href={ladderAddress(bracket, hasEnded ? season : undefined)}>
            <bdi>{ladder.name}</bdi>
            {ladder.brackets.length > 1 && `, ${bracketName(ladder, bracket)}`}
          </Link>
          <small>
            {gameName(ladder.game)} · Season {season}
            {hasEnded ? ", ended" : ladder.closed && ", closed"}
          </small>
        </p>
      </div>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Chart</summary>
        {isOpen && <History {...entry} />}
      </details>
    </li>
  );
}

function RatingList({ profile }: { profile: Profile }) {
  const entries = ladders.value
    .flatMap((ladder) =>
      ladder.brackets.flatMap((bracket) => {
        const rating = lookUp(profile.ratings, bracket);
        return rating ? { playerId: profile.id, ladder, bracket, season: rating.season ?? 1, rating } : [];
      }),
    )
    .sort((x, y) => Number(isPast(x)) - Number(isPast(y)) || y.rating.played - x.rating.played);
  if (entries.length === 0) return <p class="empty">No rating yet. Only ladder matches are rated.</p>;
  return (
    <ul class="stack">
      {entries.map((entry, index) => (
        <Rating key={entry.bracket} entry={entry} startsOpen={index < CHARTS_SHOWN} />
      ))}
    </ul>
  );
}

/** A player's latest rating in every bracket that they have played in. Those that can still change come first. */
export function Ratings({ profile }: { profile: Profile }): VNode {
  return (
    <Loaded from={useLoad(loadLadders)} inline>
      {() => <RatingList profile={profile} />}
    </Loaded>
  );
}
