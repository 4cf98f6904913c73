import type { VNode } from "preact";
import { Link, Route, Switch, useLocation } from "wouter-preact";
import { ConnectionBanner } from "./components/connection-banner.tsx";
import { banText } from "./components/error-text.ts";
import { Title } from "./components/headings.tsx";
import { Loaded, lazy, useLoad } from "./components/loading.tsx";
import { Reminder } from "./components/reminder.tsx";
import { Shield } from "./heraldry/shield.tsx";
import { MatchScreen } from "./match/match-screen.tsx";
import { ArmouryScreen } from "./screens/armoury.tsx";
import { LobbyScreen } from "./screens/lobby.tsx";
import { announcement } from "./state/announcement.ts";
import { loadInventory } from "./state/inventory.ts";
import { ban, me, ownCard, refreshSession, signedOutByServer } from "./state/session.ts";

const AccountScreen = lazy(async () => (await import("./screens/account.tsx")).AccountScreen);
const HabitsScreen = lazy(async () => (await import("./screens/habits.tsx")).HabitsScreen);
const LadderScreen = lazy(async () => (await import("./ladder/ladder-screen.tsx")).LadderScreen);
const NextMatchScreen = lazy(async () => (await import("./screens/next-match.tsx")).NextMatchScreen);
const ProfileScreen = lazy(async () => (await import("./screens/profile.tsx")).ProfileScreen);
const ReplayScreen = lazy(async () => (await import("./replay/replay-screen.tsx")).ReplayScreen);
const SignInLinkScreen = lazy(async () => (await import("./screens/sign-in-link.tsx")).SignInLinkScreen);
const TournamentListScreen = lazy(async () => (await import("./tournament/list-screen.tsx")).TournamentListScreen);
const TournamentScreen = lazy(async () => (await import("./tournament/tournament-screen.tsx")).TournamentScreen);

function NothingHere() {
  return (
    <section class="card narrow stack">
      <Title>Nothing here</Title>
      <p>There is nothing at this address. Check that the whole link was copied.</p>
      <Link href="/" class="button">
        Back to the lobby
      </Link>
    </section>
  );
}

function Screens() {
  return (
    <Switch>
      <Route path="/" component={LobbyScreen} />
      <Route path="/account" component={AccountScreen} />
      <Route path="/armoury" component={ArmouryScreen} />
      <Route path="/enter" component={SignInLinkScreen} />
      <Route path="/habits" component={HabitsScreen} />
      <Route path="/next" component={NextMatchScreen} />
      <Route path="/ladders/:id?">{({ id }) => <LadderScreen id={id} />}</Route>
      <Route path="/ladders/:id/seasons/:season">{({ id, season }) => <LadderScreen id={id} season={season} />}</Route>
      <Route path="/matches/:id">{({ id }) => <MatchScreen id={id} />}</Route>
      <Route path="/matches/:id/replay">{({ id }) => <ReplayScreen id={id} />}</Route>
      <Route path="/players/:id">{({ id }) => <ProfileScreen id={id} />}</Route>
      <Route path="/tournaments/:id">{({ id }) => <TournamentScreen id={id} />}</Route>
      <Route path="/tournaments" component={TournamentListScreen} />
      <Route component={NothingHere} />
    </Switch>
  );
}

export function App(): VNode {
  const [location] = useLocation();
  const session = useLoad(() => Promise.all([refreshSession(), loadInventory()]));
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
      <ConnectionBanner />
      <Reminder />
      {/* The key gives each address a fresh screen, so that nothing loaded for one shows at another. */}
      <main key={location}>
        {ban.value && <p class="notice bad">{banText(ban.value)}</p>}
        {signedOutByServer.value && (
          <p class="notice">
            This device was signed out. <Link href="/account">Sign in again</Link>, or play on as someone new.
          </p>
        )}
        <Loaded from={session}>{() => <Screens />}</Loaded>
      </main>
      <footer>
        <Link href="/tournaments">Tournaments</Link>
        <a href="/docs">API reference</a>
        <Link href="/account">Account</Link>
      </footer>
      <div aria-live="polite" class="visually-hidden" id="announcement">
        {announcement}
      </div>
    </>
  );
}
