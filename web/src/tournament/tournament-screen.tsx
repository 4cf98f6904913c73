import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded } from "../components/loading.tsx";
import { formatDuration } from "../match/clocks.ts";
import { clocksText, rulesText } from "../match/terms.tsx";
import { useAnnouncement } from "../state/announcement.ts";
import { playerId } from "../state/session.ts";
import { Draw } from "./draw.tsx";
import { Entrants } from "./entrants.tsx";
import { Entry } from "./entry.tsx";
import { OwnLoadout } from "./own-entry.tsx";
import { entrantOf, hasPreview, takesLateEntries } from "./places.ts";
import { Preview } from "./preview.tsx";
import { formatText, progressText, whyNoMoreMatches } from "./progress.ts";
import { type FollowedTournament, useTournament } from "./use-tournament.ts";
import { Viewer } from "./viewer.tsx";

function Tournament({ tournament, guide }: FollowedTournament) {
  const { name, description, status, pairings, options, spectatorDelaySeconds } = tournament;
  const player = playerId.value ?? "";
  const own = pairings.find((each) => each.status === "playing" && [each.a, each.b].includes(player));
  const next = status === "cancelled" ? undefined : own?.matchIds.at(-1);
  const entrant = entrantOf(tournament, player);
  const isEntrant = status === "running" && entrant !== undefined;
  const hasDropped = pairings.length > 0 && tournament.checkInOpensAt !== null;
  const progress = progressText(tournament);
  useAnnouncement(next ? `Your match is ready. ${progress}` : progress);
  return (
    <div class="stack">
      <div>
        <Title>{name}</Title>
        <p class="muted">
          {rulesText(guide)} · {formatText(tournament)}
        </p>
      </div>
      {description && (
        <p class="description" dir="auto">
          {description}
        </p>
      )}
      <p class={status === "finished" ? "notice good" : "notice"}>
        {progress} {isEntrant && whyNoMoreMatches(tournament, player)}
      </p>
      {hasDropped && player && !entrant && status !== "finished" && (
        <p class="muted">
          You are not among the players. The start kept only those who had a place and had checked in.
        </p>
      )}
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
      {takesLateEntries(tournament) && !entrant && tournament.entry === "open" && (
        <Entry tournament={tournament} guide={guide} />
      )}
      {hasPreview(tournament) && <Preview tournament={tournament} />}
      {pairings.length > 0 && (
        <>
          {entrant && <OwnLoadout tournament={tournament} guide={guide} />}
          <Draw tournament={tournament} />
          <small>Unrated. {clocksText({ guide, options, origin: "tournament" })}</small>
        </>
      )}
      {spectatorDelaySeconds > 0 && (
        <small>Spectators see each match {formatDuration(spectatorDelaySeconds)} behind the players.</small>
      )}
    </div>
  );
}

export function TournamentScreen({ id }: { id: string }): VNode {
  return (
    <Viewer.Provider value={{ playerId: playerId.value, hasLinks: true }}>
      <Loaded from={useTournament(id)}>{(followed) => <Tournament {...followed} />}</Loaded>
    </Viewer.Provider>
  );
}
