import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded } from "../components/loading.tsx";
import { plural, titled } from "../format.ts";
import { clocksText, rulesText } from "../match/terms.tsx";
import { useAnnouncement } from "../state/announcement.ts";
import { playerId } from "../state/session.ts";
import { Entrants } from "./entrants.tsx";
import { Entry } from "./entry.tsx";
import { progressText, whyNoMoreMatches } from "./progress.ts";
import { Rounds } from "./rounds.tsx";
import { Standings } from "./standings.tsx";
import { type FollowedTournament, useTournament } from "./use-tournament.ts";

/** Null until the start, unless the organizer has set it. */
function roundCount({ rounds, pairings, format }: TournamentView): number | null {
  if (format === "swiss") return rounds;
  return format === "double-elimination"
    ? null
    : pairings.reduce((most, { round }) => Math.max(most, round), 0) || null;
}

function Tournament({ tournament, guide }: FollowedTournament) {
  const { name, format, bestOf, entrants, status, pairings, options } = tournament;
  const player = playerId.value ?? "";
  const own = pairings.find((each) => each.status === "playing" && [each.a, each.b].includes(player));
  const next = status === "cancelled" ? undefined : own?.matchIds.at(-1);
  const isEntrant = status === "running" && entrants.some((each) => each.player.id === player);
  const progress = progressText(tournament);
  const rounds = roundCount(tournament);
  useAnnouncement(next ? `Your match is ready. ${progress}` : progress);
  return (
    <div class="stack">
      <div>
        <Title>{name}</Title>
        <p class="muted">
          {rulesText(guide)} · {titled(format)}
          {rounds !== null && ` · ${plural(rounds, "round")}`}
          {bestOf > 1 && ` · best of ${bestOf}`} · {plural(entrants.length, "entrant")}
        </p>
      </div>
      <p class={status === "finished" ? "notice good" : "notice"}>
        {progress} {isEntrant && whyNoMoreMatches(tournament, player)}
      </p>
      {next && (
        <Link href={`/matches/${next}`} class="button primary large">
          Your match is ready
        </Link>
      )}
      {status === "registering" && (
        <div class="columns">
          <Entry tournament={tournament} guide={guide} />
          <Entrants tournament={tournament} />
        </div>
      )}
      {pairings.length > 0 && (
        <>
          <div class={format.endsWith("elimination") ? "stack" : "columns"}>
            {!format.endsWith("elimination") && <Standings tournament={tournament} />}
            <Rounds tournament={tournament} />
            {format.endsWith("elimination") && <Standings tournament={tournament} />}
          </div>
          <small>Unrated. {clocksText({ guide, options, origin: "tournament" })}</small>
        </>
      )}
    </div>
  );
}

export function TournamentScreen({ id }: { id: string }): VNode {
  return <Loaded from={useTournament(id)}>{(followed) => <Tournament {...followed} />}</Loaded>;
}
