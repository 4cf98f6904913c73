import type { VNode } from "preact";
import type { Card } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Shield } from "../heraldry/shield.tsx";

/** A player's shield and name, linked to their profile. A bot has no profile, so it gets no link. */
export function PlayerLink({ player }: { player: Card }): VNode {
  const content = (
    <>
      <Shield player={player} />
      <bdi>{player.name}</bdi>
    </>
  );
  if (player.id.startsWith("bot:")) return <span class="player">{content}</span>;
  return (
    <Link href={`/players/${player.id}`} class="player">
      {content}
    </Link>
  );
}
