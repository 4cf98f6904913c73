import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Card, PairingView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { titled } from "../format.ts";
import { PlayerName, Viewer } from "./viewer.tsx";

function statusText({ status, decision, winner }: PairingView): string {
  if (status !== "finished") return status === "playing" ? "Under way" : "To come";
  if (decision && decision !== "played") return titled(decision);
  return winner ? "Finished" : "Drawn";
}

export function Pairing({ pairing, players }: { pairing: PairingView; players: Map<string, Card> }): VNode {
  const { status, matchIds, winner, score } = pairing;
  const { playerId, hasLinks } = useContext(Viewer);
  const own = playerId !== undefined && [pairing.a, pairing.b].includes(playerId);
  return (
    <div class={`pairing ${status} ${own ? "own" : ""}`}>
      {(["a", "b"] as const).map((seat) => {
        const player = players.get(pairing[seat] ?? "");
        const won = winner !== null && winner === player?.id;
        return (
          <p key={seat} class={won ? "spread winner" : "spread"}>
            {player ? (
              <PlayerName player={player} />
            ) : (
              <small>{status === "finished" ? "Nobody" : "To be decided"}</small>
            )}
            <span>
              {won && (
                <span role="img" aria-label="Winner">
                  ✓{" "}
                </span>
              )}
              {player && matchIds.length > 0 && score[seat]}
            </span>
          </p>
        );
      })}
      <p class="pairing-matches">
        <small>{statusText(pairing)}</small>
        {hasLinks &&
          matchIds.map((id, at) => (
            <Link key={id} href={`/matches/${id}`}>
              {status === "playing" && at === matchIds.length - 1
                ? own
                  ? "Play your match"
                  : "Watch"
                : `Match ${at + 1}`}
            </Link>
          ))}
      </p>
    </div>
  );
}
