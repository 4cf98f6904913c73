import type { VNode } from "preact";
import { Link, Redirect } from "wouter-preact";
import type { Me } from "../api-types.ts";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { client } from "../state/client.ts";
import { lastTournament } from "../state/last-tournament.ts";
import { me } from "../state/session.ts";
import { unfinished } from "../state/unfinished.ts";
import { isOver } from "../tournament/places.ts";
import { whyNoMoreMatches } from "../tournament/progress.ts";
import { useTournament } from "../tournament/use-tournament.ts";

const PROMISE = "Keep this site open, and it takes you there. A match that you do not join in time is forfeited.";

/** A tournament of the player's that is not over, or else their latest. The one that this device last saw comes first. */
async function findTournament({ id: player, tournaments }: Me): Promise<string | null> {
  const last = lastTournament.value?.player === player ? lastTournament.value.id : undefined;
  const current = tournaments.filter((each) => !isOver(each));
  const known = (current.find(({ id }) => id === last) ?? current[0])?.id ?? last ?? tournaments[0]?.id;
  if (known) return known;
  const played = (await client.history(player, { limit: 20 })).items.find(({ origin }) => origin === "tournament");
  return played ? (await client.match(played.id)).view.tournamentId : null;
}

function Outlook({ id, player }: { id: string; player: string }) {
  return (
    <Loaded from={useTournament(id)} inline>
      {({ tournament }) => (
        <>
          <p role="status">
            <bdi>{tournament.name}</bdi>:{" "}
            {whyNoMoreMatches(tournament, player) ?? `no match is ready for you yet. ${PROMISE}`}
          </p>
          <Link href={`/tournaments/${id}`} class="button">
            See the tournament
          </Link>
        </>
      )}
    </Loaded>
  );
}

function SignedIn({ player }: { player: Me }) {
  return (
    <>
      <PlayerLink player={player} />
      <Loaded from={useLoad(() => findTournament(player))} inline>
        {(id) =>
          id ? (
            <Outlook id={id} player={player.id} />
          ) : (
            <p>No tournament match is ready for you. If one is to come, keep this site open, and it takes you there.</p>
          )
        }
      </Loaded>
    </>
  );
}

/** Where an entrant waits until the tournament has a match for them. */
export function NextMatchScreen(): VNode {
  const next = unfinished.value.find(({ tournamentId }) => tournamentId !== null);
  if (next) return <Redirect to={`/matches/${next.id}`} replace />;
  return (
    <section class="card narrow stack">
      <Title>Your next match</Title>
      {me.value ? (
        <SignedIn player={me.value} />
      ) : (
        <p>Nobody is signed in on this device. Open the sign-in link that your organizer sent.</p>
      )}
    </section>
  );
}
