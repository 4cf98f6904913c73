import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LadderView, SeasonView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { useLoad } from "../components/loading.tsx";
import { formatDate, formatTime, percent } from "../format.ts";
import { rulesText } from "../match/terms.tsx";
import { loadGuide } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { ladderAddress } from "../state/ladders.ts";

const SEASONS_SHOWN = 8;

/** Those that have started, newest first. The list of seasons may be cached, so the current one is the ladder's own. */
export async function loadSeasons(ladder: LadderView): Promise<SeasonView[]> {
  const { id, season, ruleset, seasonStartsAt, seasonEndsAt } = ladder;
  const past = season === 1 ? [] : (await client.ladder.seasons(id)).filter(({ number }) => number < season);
  return [
    { number: season, ruleset, startsAt: seasonStartsAt, endsAt: seasonEndsAt },
    ...past.map((each) => ({ ...each, endsAt: each.endsAt ?? seasonStartsAt })),
  ];
}

function datesOf({ startsAt, endsAt }: SeasonView): string {
  if (!endsAt) return startsAt ? `Since ${formatDate(startsAt)}` : "No end is set";
  return startsAt ? `${formatDate(startsAt)} to ${formatDate(endsAt)}` : `Until ${formatDate(endsAt)}`;
}

/** When a season ran and on which rules, or when the current one ends. */
export function SeasonSummary({ ladder, season }: { ladder: LadderView; season: SeasonView }): VNode {
  const { number, ruleset, startsAt, endsAt } = season;
  const hasEnded = number < ladder.season;
  const guide = useLoad(async () => (hasEnded ? loadGuide({ game: ladder.game, ruleset }) : null)).value;
  return (
    <p class="muted">
      {startsAt && `Began ${formatTime(startsAt)}. `}
      {endsAt ? `${hasEnded ? "Ended" : "Ends"} ${formatTime(endsAt)}.` : "No end is set."}
      {guide && ` ${rulesText(guide)}.`}
    </p>
  );
}

interface Props {
  ladder: LadderView;
  bracket: string;
  seasons: SeasonView[];
  shown: number;
}

export function SeasonList({ ladder, bracket, seasons, shown }: Props): VNode {
  const [showsAll, setShowsAll] = useState(ladder.season - shown >= SEASONS_SHOWN);
  const listed = showsAll ? seasons : seasons.slice(0, SEASONS_SHOWN);
  return (
    <nav class="card stack seasons" aria-label="Seasons">
      <h2>Seasons</h2>
      <ul class="list">
        {listed.map((season) => {
          const { number } = season;
          const isCurrent = number === ladder.season;
          return (
            <li key={number}>
              <Link
                href={ladderAddress(bracket, isCurrent ? undefined : number)}
                aria-current={number === shown ? "page" : undefined}
              >
                Season {number}
              </Link>
              <small>{datesOf(season)}</small>
            </li>
          );
        })}
      </ul>
      {listed.length < seasons.length && (
        <button type="button" onClick={() => setShowsAll(true)}>
          Show all {seasons.length}
        </button>
      )}
      <small>
        {ladder.carryOver === 0
          ? "Everyone starts a new season afresh."
          : `In a new season, your rating keeps ${percent(ladder.carryOver)} of its distance from a new player's.`}
      </small>
    </nav>
  );
}
