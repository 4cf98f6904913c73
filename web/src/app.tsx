import type { VNode } from "preact";
import { Link, Route, Switch, useLocation } from "wouter-preact";
import { Title } from "./components/headings.tsx";
import { Loaded, useLoad } from "./components/loading.tsx";
import { Shield } from "./heraldry/shield.tsx";
import { MatchScreen } from "./match/match-screen.tsx";
import { ReplayScreen } from "./replay/replay-screen.tsx";
import { AccountScreen } from "./screens/account.tsx";
import { ArmouryScreen } from "./screens/armoury.tsx";
import { HabitsScreen } from "./screens/habits.tsx";
import { LadderScreen } from "./screens/ladder.tsx";
import { LobbyScreen } from "./screens/lobby.tsx";
import { NextMatchScreen } from "./screens/next-match.tsx";
import { ProfileScreen } from "./screens/profile.tsx";
import { SignInLinkScreen } from "./screens/sign-in-link.tsx";
import { announcement } from "./state/announcement.ts";
import { connected } from "./state/client.ts";
import { me, ownCard, refreshSession, signedOutByServer } from "./state/session.ts";
import { tapGuardClass } from "./state/tap-guard.ts";
import { TournamentScreen } from "./tournament/tournament-screen.tsx";

function Screens() {
  return (
    <Switch>
      <Route path="/" component={LobbyScreen} />
      <Route path="/account" component={AccountScreen} />
      <Route path="/armoury" component={ArmouryScreen} />
      <Route path="/enter" component={SignInLinkScreen} />
      <Route path="/habits" component={HabitsScreen} />
      <Route path="/next" component={NextMatchScreen} />
      <Route path="/ladders/:bracket?">{({ bracket }) => <LadderScreen bracket={bracket ?? "normalized"} />}</Route>
      <Route path="/matches/:id">{({ id }) => <MatchScreen id={id} />}</Route>
      <Route path="/matches/:id/replay">{({ id }) => <ReplayScreen id={id} />}</Route>
      <Route path="/players/:id">{({ id }) => <ProfileScreen id={id} />}</Route>
      <Route path="/tournaments/:id">{({ id }) => <TournamentScreen id={id} />}</Route>
      <Route>
        <Title>Nothing here</Title>
        <p>
          Check the address, or go <Link href="/">back to the lobby</Link>.
        </p>
      </Route>
    </Switch>
  );
}

export function App(): VNode {
  const [location] = useLocation();
  const session = useLoad(refreshSession);
  const tab = (href: string, name: string) => (
    <Link href={href} aria-current={location.startsWith(href) ? "page" : undefined}>
      {name}
    </Link>
  );
  return (
    <>
      <header class="site-header">
        <Link href="/" class="brand">
          Tiltyard
        </Link>
        <nav aria-label="Main">
          {tab("/armoury", "Armoury")}
          {tab("/ladders", "Ladders")}
          <Link href={me.value ? `/players/${me.value.id}` : "/account"} aria-label="Your profile">
            <Shield player={ownCard.value} />
          </Link>
        </nav>
      </header>
      <div role="status" class="offline">
        {!connected.value && <p>The connection is lost. Trying again…</p>}
      </div>
      {/* The key gives each address a fresh screen, so that nothing loaded for one shows at another. */}
      <main key={location} class={tapGuardClass}>
        {signedOutByServer.value && (
          <p class="notice">
            This device was signed out. <Link href="/account">Sign in again</Link>, or play on as someone new.
          </p>
        )}
        <Loaded from={session}>{() => <Screens />}</Loaded>
      </main>
      <footer>
        <a href="/docs">API reference</a>
        <Link href="/account">Account</Link>
      </footer>
      <div aria-live="polite" class="visually-hidden" id="announcement">
        {announcement}
      </div>
    </>
  );
}
