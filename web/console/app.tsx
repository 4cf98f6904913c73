import type { VNode } from "preact";
import { Link, Redirect, Route, Router, Switch, useLocation } from "wouter-preact";
import { useHashLocation } from "wouter-preact/use-hash-location";
import { AuditLog } from "./audit-log.tsx";
import { EventList, NewEvent } from "./events/event-list.tsx";
import { EventScreen } from "./events/event-screen.tsx";
import { KeyEntry } from "./key-entry.tsx";
import { KeyList } from "./operator/keys.tsx";
import { LadderList, LadderScreen } from "./operator/ladders.tsx";
import { MatchScreen, MatchSearch } from "./operator/match.tsx";
import { PlayerScreen } from "./operator/player.tsx";
import { PlayerSearch } from "./operator/player-search.tsx";
import { ReportsScreen } from "./operator/reports.tsx";
import { Dialog } from "./parts/dialog.tsx";
import { Toast } from "./parts/toast.tsx";
import { forgetKey, type Role, session } from "./state/session.ts";
import { WebhookList, WebhookScreen } from "./webhooks.tsx";

type Section = [path: string, name: string];

const SHARED_SECTIONS: Section[] = [
  ["/webhooks", "Webhooks"],
  ["/audit", "Audit log"],
];

/** The first is where the console opens. */
const SECTIONS: Record<Role, [Section, ...Section[]]> = {
  organizer: [["/events", "Events"], ...SHARED_SECTIONS],
  operator: [
    ["/reports", "Reports"],
    ["/players", "Players"],
    ["/matches", "Matches"],
    ["/ladders", "Ladders"],
    ["/keys", "Keys"],
    ...SHARED_SECTIONS,
  ],
};

function Screens({ role }: { role: Role }) {
  const [location] = useLocation();
  const home = <Redirect to={SECTIONS[role][0][0]} replace />;
  if (!SECTIONS[role].some(([path]) => location.startsWith(path))) return home;
  return (
    <Switch>
      <Route path="/events" component={EventList} />
      <Route path="/events/new" component={NewEvent} />
      <Route path="/events/:id/:tab?">{({ id, tab }) => <EventScreen key={id} id={id} tab={tab} />}</Route>
      <Route path="/reports/:status?">{({ status }) => <ReportsScreen closed={status === "closed"} />}</Route>
      <Route path="/players" component={PlayerSearch} />
      <Route path="/players/:id">{({ id }) => <PlayerScreen key={id} id={id} />}</Route>
      <Route path="/matches" component={MatchSearch} />
      <Route path="/matches/:id">{({ id }) => <MatchScreen key={id} id={id} />}</Route>
      <Route path="/ladders" component={LadderList} />
      <Route path="/ladders/:id">{({ id }) => <LadderScreen key={id} id={id} />}</Route>
      <Route path="/keys" component={KeyList} />
      <Route path="/webhooks" component={WebhookList} />
      <Route path="/webhooks/:id">{({ id }) => <WebhookScreen key={id} id={id} />}</Route>
      <Route path="/audit" component={AuditLog} />
      <Route>{home}</Route>
    </Switch>
  );
}

function Header({ role }: { role: Role | undefined }) {
  const [location] = useLocation();
  return (
    <header class="console-header">
      <span class="brand">Tiltyard console</span>
      {role && (
        <>
          <nav aria-label="Sections">
            {SECTIONS[role].map(([path, name]) => (
              <Link key={path} href={path} aria-current={location.startsWith(path) ? "page" : undefined}>
                {name}
              </Link>
            ))}
          </nav>
          <button type="button" onClick={forgetKey}>
            Forget the key
          </button>
        </>
      )}
    </header>
  );
}

/** Addresses are in the hash, so that the console is one static file. */
export function App(): VNode {
  const role = session.value?.role;
  return (
    <Router hook={useHashLocation}>
      <Header role={role} />
      <main class="stack">{role ? <Screens role={role} /> : <KeyEntry />}</main>
      {role && <Dialog />}
      {role && <Toast />}
    </Router>
  );
}
