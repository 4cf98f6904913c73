import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { PlayerLink } from "../components/player-link.tsx";
import { hasFreeSeat, hasLeft, matchTitle, playerAt, sidesOf } from "../match/seats.ts";
import { isInvited, type Unfinished, unfinished } from "../state/unfinished.ts";

function linkText(match: Unfinished): string {
  const { status, step } = match;
  if (isInvited(match)) return "Join";
  if (status === "open") return "Open";
  if (hasLeft(match)) return "Watch";
  return step?.todo ? "Your move" : "Resume";
}

function Players({ match }: { match: Unfinished }) {
  if (hasFreeSeat(match)) return <>{match.teams ? "A room, with seats free" : "A challenge, not yet taken up"}</>;
  return match.teams ? <p>{matchTitle(match)}</p> : <PlayerLink player={playerAt(match, sidesOf(match)[1])} />;
}

/** The player's matches and invitations, if they have any. */
export function UnfinishedMatches(): VNode | null {
  const matches = unfinished.value;
  if (matches.length === 0) return null;
  return (
    <section class="card stack tight">
      <h2>Your matches</h2>
      <ul class="list">
        {matches.map((match) => (
          <li key={match.id}>
            <Players match={match} />
            <Link href={`/matches/${match.id}`} class="button">
              {linkText(match)}
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
