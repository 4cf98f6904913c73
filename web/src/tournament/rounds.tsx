import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card, PairingView } from "tiltyard/client";
import { Pairing } from "./pairing.tsx";

interface Props {
  pairings: PairingView[];
  players: Map<string, Card>;
}

function byRound(pairings: PairingView[]): PairingView[][] {
  const rounds = [...new Set(pairings.map(({ round }) => round))].sort((x, y) => x - y);
  return rounds.map((round) => pairings.filter((pairing) => pairing.round === round));
}

export function Round({ name, halving, pairings, players }: Props & { name: string; halving?: boolean }): VNode {
  return (
    <div class={halving ? "round halving" : "round"}>
      <h3>{name}</h3>
      <ul>
        {pairings.map((pairing) => (
          <li key={pairing.id}>
            <Pairing pairing={pairing} players={players} />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Rounds one under another. */
export function RoundList({ pairings, players, latestFirst }: Props & { latestFirst?: boolean }): VNode {
  const rounds = byRound(pairings).map((inRound) => (
    <Round key={inRound[0]?.round} name={`Round ${inRound[0]?.round}`} pairings={inRound} players={players} />
  ));
  return <div class="rounds">{latestFirst ? rounds.reverse() : rounds}</div>;
}

function roundName(side: PairingView["side"] | undefined, at: number, count: number): string {
  if (side === "final") return at === 0 ? "Final" : "Replay";
  return (side === "main" && ["Final", "Semi-finals", "Quarter-finals"][count - 1 - at]) || `Round ${at + 1}`;
}

/** The rounds of one side of an elimination, from left to right. */
export function Bracket({ name, pairings, players }: Props & { name: string }): VNode {
  const rounds = byRound(pairings);
  // A bracket is wider than a phone, so it opens at the round that is being played.
  const root = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const bracket = root.current;
    if (bracket) bracket.scrollLeft = bracket.querySelector<HTMLElement>(".round:has(.playing)")?.offsetLeft ?? 0;
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, and a keyboard must be able to scroll it
    <section ref={root} class="bracket" aria-label={`${name}, by round`} tabIndex={0}>
      {rounds.map((inRound, at) => (
        <Round
          key={inRound[0]?.round}
          name={roundName(inRound[0]?.side, at, rounds.length)}
          halving={rounds[at + 1]?.length === inRound.length / 2}
          pairings={inRound}
          players={players}
        />
      ))}
    </section>
  );
}
