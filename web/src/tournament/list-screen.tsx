import "./tournament.css";
import type { VNode } from "preact";
import type { TournamentSummary } from "tiltyard/client";
import { Link, useSearch } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { PagedList } from "../components/paged-list.tsx";
import { formatTime, titled } from "../format.ts";
import { gameName, loadRulesets } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { me } from "../state/session.ts";
import { OwnTournamentList, STATUS_NAMES } from "./own-tournaments.tsx";
import { entrantsText } from "./progress.ts";

const FILTERS = [undefined, "registering", "running", "finished"] as const;

function statusText({ status, entry, entrantCount, maxEntrants, startsAt }: TournamentSummary): string {
  if (status !== "registering") return STATUS_NAMES[status];
  const isFull = maxEntrants !== null && entrantCount >= maxEntrants;
  const access = entry === "invited" ? "By invitation" : isFull ? "Full, with a waiting list" : "Open for entry";
  return startsAt ? `${access} · Starts ${formatTime(startsAt)}` : access;
}

function Listed({ tournament }: { tournament: TournamentSummary }) {
  const { id, name, game, format, entrantCount, maxEntrants, description } = tournament;
  return (
    <li>
      <Link href={`/tournaments/${id}`}>
        <bdi>{name}</bdi>
      </Link>
      <p>{statusText(tournament)}</p>
      <small>
        {gameName(game)} · {titled(format)} · {entrantsText(entrantCount, maxEntrants)}
      </small>
      {description && (
        <p class="excerpt" dir="auto">
          {description}
        </p>
      )}
    </li>
  );
}

function Tournaments() {
  const asked = new URLSearchParams(useSearch()).get("status");
  const status = FILTERS.find((each) => each === asked);
  const own = me.value?.tournaments ?? [];
  const hasOwn = own.length > 0 || me.value?.tournamentsUnavailable;
  return (
    <div class={hasOwn ? "stack" : "narrow stack"}>
      <Title>Tournaments</Title>
      <div class={hasOwn ? "columns" : "stack"}>
        <section class="card stack">
          <h2>Public tournaments</h2>
          <nav class="tabs" aria-label="Filter">
            {FILTERS.map((each) => (
              <Link
                key={each ?? "all"}
                href={each ? `/tournaments?status=${each}` : "/tournaments"}
                aria-current={each === status ? "page" : undefined}
              >
                {each ? STATUS_NAMES[each] : "All"}
              </Link>
            ))}
          </nav>
          <PagedList
            key={status ?? "all"}
            loadPage={(cursor) => client.tournaments.listPublic({ status, cursor })}
            empty="None is listed. A private tournament has a link of its own: ask its organizer for it."
          >
            {(items) => (
              <ul class="list events">
                {items.map((tournament) => (
                  <Listed key={tournament.id} tournament={tournament} />
                ))}
              </ul>
            )}
          </PagedList>
        </section>
        {hasOwn && (
          <section class="card stack">
            <h2>Your tournaments</h2>
            <OwnTournamentList tournaments={own} />
          </section>
        )}
      </div>
    </div>
  );
}

export function TournamentListScreen(): VNode {
  return <Loaded from={useLoad(loadRulesets)}>{() => <Tournaments />}</Loaded>;
}
