import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { bidiIsolated, plural, titled } from "../format.ts";
import { useAnnouncement } from "../state/announcement.ts";
import { gameName, loadRulesets } from "../state/catalog.ts";
import { client, follow } from "../state/client.ts";
import { me } from "../state/session.ts";
import { Entrants } from "./entrants.tsx";
import { Rounds } from "./rounds.tsx";
import { Standings } from "./standings.tsx";

function progressOf({ status, startsAt, pairings, standings }: TournamentView): string {
  if (status === "cancelled") return "This tournament was cancelled.";
  if (status === "paused") return "The organizer has paused the tournament.";
  if (status === "registering") {
    return startsAt ? `It starts on ${new Date(startsAt).toLocaleString()}.` : "Waiting for the organizer to start it.";
  }
  if (status === "running") {
    return `Under way, with ${plural(pairings.filter((each) => each.status === "finished").length, "pairing")} decided.`;
  }
  const first = standings.filter(({ rank }) => rank === 1).map(({ player }) => bidiIsolated(player.name));
  return first.length === 1
    ? `${first[0]} is the champion.`
    : `It is over, and first place is shared by ${first.join(", ")}.`;
}

function Tournament({ tournament }: { tournament: TournamentView }) {
  const { name, format, bestOf, entrants, status, pairings } = tournament;
  const own = pairings.find((each) => each.status === "playing" && me.value && [each.a, each.b].includes(me.value.id));
  const next = status === "cancelled" ? undefined : own?.matchIds.at(-1);
  const progress = progressOf(tournament);
  useAnnouncement(next ? `Your match is ready. ${progress}` : progress);
  return (
    <div class="stack">
      <div>
        <Title>{name}</Title>
        <p class="muted">
          {gameName(tournament.game)} · {titled(format)} · {plural(entrants.length, "entrant")}
          {bestOf > 1 && ` · best of ${bestOf}`}
        </p>
      </div>
      <p class={status === "finished" ? "notice good" : "notice"}>{progress}</p>
      {next && (
        <Link href={`/matches/${next}`} class="button primary large">
          Your match is ready
        </Link>
      )}
      {status === "registering" && <Entrants tournament={tournament} />}
      {pairings.length > 0 && (
        <div class={format.endsWith("elimination") ? "stack" : "columns"}>
          {!format.endsWith("elimination") && <Standings tournament={tournament} />}
          <Rounds tournament={tournament} />
          {format.endsWith("elimination") && <Standings tournament={tournament} />}
        </div>
      )}
    </div>
  );
}

export function TournamentScreen({ id }: { id: string }): VNode {
  const load = useLoad<TournamentView>(async (signal, show) => {
    await loadRulesets();
    await follow(() => client.tournaments.watch(id, { signal }), show);
    return client.tournaments.get(id);
  });
  return <Loaded from={load}>{(tournament) => <Tournament tournament={tournament} />}</Loaded>;
}
