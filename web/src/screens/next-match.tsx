import type { VNode } from "preact";
import { Link, Redirect } from "wouter-preact";
import { Title } from "../components/headings.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { usePolling } from "../hooks/use-polling.ts";
import { me, refreshSession } from "../state/session.ts";

/** Where an entrant waits until the tournament has a match for them. */
export function NextMatchScreen(): VNode {
  usePolling(refreshSession);
  const next = me.value?.matches.find(({ tournamentId }) => tournamentId !== null);
  if (next) return <Redirect to={`/matches/${next.id}`} replace />;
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
