import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card, PairingView, TournamentView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { PlayerLink } from "../components/player-link.tsx";
import { titled } from "../format.ts";
import { me } from "../state/session.ts";

const SIDE_NAMES: Record<PairingView["side"], string> = {
  main: "Pairings",
  upper: "Upper bracket",
  lower: "Lower bracket",
  final: "Grand final",
  group: "Groups",
  "third-place": "Third place",
};

function statusText({ status, decision, winner }: PairingView): string {
  if (status !== "finished") return status === "playing" ? "Under way" : "To come";
  if (decision && decision !== "played") return titled(decision);
  return winner ? "Finished" : "Drawn";
}

function Pairing({ pairing, players }: { pairing: PairingView; players: Map<string, Card> }) {
  const { status, matchIds, winner, score } = pairing;
  const own = me.value && [pairing.a, pairing.b].includes(me.value.id);
  return (
    <div class={`pairing ${status} ${own ? "own" : ""}`}>
      {(["a", "b"] as const).map((seat) => {
        const player = players.get(pairing[seat] ?? "");
        const won = winner !== null && winner === player?.id;
        return (
          <p key={seat} class={won ? "spread winner" : "spread"}>
            {player ? (
              <PlayerLink player={player} />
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
        {matchIds.map((id, at) => (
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

/** The pairings by round: side by side as a bracket in an elimination, and otherwise one under another. */
export function Rounds({ tournament }: { tournament: TournamentView }): VNode {
  const { format, pairings, entrants } = tournament;
  const players = new Map(entrants.map(({ player }) => [player.id, player]));
  const knockout = format.endsWith("elimination");
  const sides = [...new Set(pairings.map(({ side }) => side))];
  // A bracket is wider than a phone, so it opens at the round that is being played.
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const bracket of root.current?.querySelectorAll(".bracket") ?? []) {
      bracket.scrollLeft = bracket.querySelector<HTMLElement>(".round:has(.playing)")?.offsetLeft ?? 0;
    }
  }, []);
  return (
    <div ref={root} class="stack">
      {sides.map((side) => {
        const own = pairings.filter((pairing) => pairing.side === side);
        const rounds = [...new Set(own.map(({ round }) => round))].sort((x, y) => (format === "swiss" ? y - x : x - y));
        const name = knockout && side === "main" ? "Bracket" : SIDE_NAMES[side];
        const roundName = (round: number) =>
          (side === "final" && ["Final", "Replay"][round - 1]) ||
          (format === "single-elimination" && ["Final", "Semi-finals", "Quarter-finals"][rounds.length - round]) ||
          `Round ${round}`;
        return (
          <section key={side} class="card stack">
            <h2>{name}</h2>
            <section
              class={knockout ? "bracket" : "rounds"}
              aria-label={`${name}, by round`}
              tabIndex={knockout ? 0 : undefined}
            >
              {rounds.map((round) => {
                const inRound = own.filter((pairing) => pairing.round === round);
                const halves = own.filter((pairing) => pairing.round === round + 1).length * 2 === inRound.length;
                return (
                  <div key={round} class={halves ? "round halving" : "round"}>
                    <h3>{roundName(round)}</h3>
                    <ul>
                      {inRound.map((pairing) => (
                        <li key={pairing.id}>
                          <Pairing pairing={pairing} players={players} />
                        </li>
                      ))}
                    </ul>
                  </div>
                );
              })}
            </section>
          </section>
        );
      })}
    </div>
  );
}
