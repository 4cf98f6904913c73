import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { titled } from "../../src/format.ts";
import { Facts, Heading, PageLink, Status, Tabs } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { isolated, timeText } from "../parts/text.ts";
import { client } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";
import { Entrants } from "./entrants.tsx";
import { EventControls } from "./event-controls.tsx";
import { Links } from "./links.tsx";
import { FORMAT_NAMES, Options } from "./options.tsx";
import { Pairings } from "./pairings.tsx";
import { Results } from "./results.tsx";
import { RosterUpload } from "./roster.tsx";

const TABS = {
  entrants: Entrants,
  roster: RosterUpload,
  links: Links,
  pairings: Pairings,
  results: Results,
  options: Options,
};

type Tab = keyof typeof TABS;

const FIRST_TAB: Record<TournamentView["status"], Tab> = {
  registering: "entrants",
  running: "pairings",
  paused: "pairings",
  finished: "results",
  cancelled: "results",
};

function Champion({ event }: { event: TournamentView }) {
  const isDisqualified = (id: string) =>
    event.entrants.some(({ player, status }) => player.id === id && status === "disqualified");
  const names = event.standings
    .filter(({ rank, player }) => rank === 1 && !isDisqualified(player.id))
    .map(({ player }) => isolated(player.name));
  if (event.status !== "finished" || names.length === 0) return null;
  return (
    <p class="notice good champion">
      {names.length === 1 ? `${names[0]} is the champion.` : `First place is shared by ${names.join(", ")}.`}
    </p>
  );
}

function Summary({ event }: { event: TournamentView }) {
  const { id, status, format, bestOf, game, ruleset, startsAt, checkInOpensAt } = event;
  const isAhead = status === "registering";
  return (
    <Facts
      facts={{
        Status: <Status of={status} />,
        Format: `${FORMAT_NAMES[format]}, best of ${bestOf}`,
        Game: `${titled(game)}: ${ruleset}`,
        "Check-in from": isAhead && startsAt && checkInOpensAt && timeText(checkInOpensAt),
        Starts: isAhead && startsAt && timeText(startsAt),
        "For players": <PageLink path={`/tournaments/${id}`}>Public page</PageLink>,
      }}
    />
  );
}

export function EventScreen({ id, tab }: { id: string; tab?: string }): VNode {
  // The watch stops when the event is over. It starts again after each change, since a ruling can reopen an event.
  const live = useLoad<TournamentView>(async (signal, show) => {
    for await (const view of client().tournaments.watch(id, { signal })) show(view);
    return undefined;
  });
  return (
    <Loaded from={live}>
      {(event) => {
        const shown = tab && Object.hasOwn(TABS, tab) ? (tab as Tab) : FIRST_TAB[event.status];
        const Content = TABS[shown];
        const pathOf = (name: string) => `/events/${id}/${name}`;
        return (
          <>
            <Heading title={event.name}>
              <EventControls event={event} />
            </Heading>
            <Summary event={event} />
            <Champion event={event} />
            <Tabs current={pathOf(shown)} tabs={Object.keys(TABS).map((name) => [pathOf(name), titled(name)])} />
            <Content event={event} />
          </>
        );
      }}
    </Loaded>
  );
}
