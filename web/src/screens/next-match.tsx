import type { VNode } from "preact";
import { Link, Redirect } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { useLoad } from "../components/loading.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { me, refreshSession } from "../state/session.ts";

/** Where an entrant waits until the tournament has a match for them. */
export function NextMatchScreen(): VNode {
  // The player's own actions are not in the feed, so the list may hold a match that they have just finished.
  const { outcome } = useLoad(refreshSession);
  const next = me.value?.matches.find(({ tournamentId }) => tournamentId !== null);
  if (outcome && next) return <Redirect to={`/matches/${next.id}`} replace />;
  return (
    <section class="card narrow stack">
      <Title>Your next match</Title>
      {me.value ? (
        <>
          <PlayerLink player={me.value} />
          <p>
            You are signed in, and no tournament match is ready for you yet. Keep this page open, and it will take you
            there.
          </p>
          <p>
            If you leave, look for it on <Link href="/">the front page</Link>. A match that you do not join in time is
            forfeited.
          </p>
        </>
      ) : (
        <p>Nobody is signed in on this device. Open the sign-in link that your organizer sent.</p>
      )}
    </section>
  );
}
