import { type Context, createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Card } from "tiltyard/client";
import { PlayerLink } from "../components/player-link.tsx";
import { Shield } from "../heraldry/shield.tsx";

interface Who {
  playerId?: string;
  hasLinks: boolean;
}

/** Who is looking at a bracket or table. The default is that of an embedded one: nobody is signed in, and nothing links. */
export const Viewer: Context<Who> = createContext<Who>({ hasLinks: false });

export function PlayerName({ player }: { player: Card }): VNode {
  if (useContext(Viewer).hasLinks) return <PlayerLink player={player} />;
  return (
    <span class="player">
      <Shield player={player} />
      <bdi>{player.name}</bdi>
    </span>
  );
}
