import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { PlayerLink } from "../components/player-link.tsx";
import { playerAt, sidesOf } from "../match/seats.ts";
import { isInvited, type Unfinished, unfinished } from "../state/unfinished.ts";

function linkText(match: Unfinished): string {
  const { status, step } = match;
  if (isInvited(match)) return "Join";
  if (status === "open") return "Open";
  return step?.todo ? "Your move" : "Resume";
}

/** The player's matches and invitations, if they have any. */
export function UnfinishedMatches(): VNode | null {
  const matches = unfinished.value;
  if (matches.length === 0) return null;
  return (
    <section class="card stack tight">
      <h2>Your matches</h2>
      <ul class="list">
        {matches.map((match) => {
          const [, far] = sidesOf(match);
          return (
            <li key={match.id}>
              {match.seats[far] ? <PlayerLink player={playerAt(match, far)} /> : "A challenge, not yet taken up"}
              <Link href={`/matches/${match.id}`} class="button">
                {linkText(match)}
              </Link>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
