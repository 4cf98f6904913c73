import type { VNode } from "preact";
import { Link, Redirect } from "wouter-preact";
import { usePolling } from "../shell/action.ts";
import { Player } from "../shell/player.tsx";
import { me, resume } from "../shell/session.ts";
import { Title } from "../shell/title.tsx";

/** Where an entrant waits until the tournament has a match for them. */
export function NextMatchScreen(): VNode {
  usePolling(resume);
  const next = me.value?.matches.find(({ tournamentId }) => tournamentId !== null);
  if (next) return <Redirect to={`/matches/${next.id}`} replace />;
  return (
    <section class="card narrow stack">
      <Title>Your next match</Title>
      {me.value ? (
        <>
          <Player player={me.value} />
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
