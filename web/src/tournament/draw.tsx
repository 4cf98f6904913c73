import "./tournament.css";
import type { VNode } from "preact";
import type { Card, TournamentPreview, TournamentView } from "tiltyard/client";
import { Groups } from "./groups.tsx";
import { Bracket, Round, RoundList } from "./rounds.tsx";
import { Standings } from "./standings.tsx";

const BRACKET_NAMES = { main: "Bracket", upper: "Upper bracket", lower: "Lower bracket", final: "Grand final" };

function Brackets({ tournament, players }: { tournament: TournamentView; players: Map<string, Card> }) {
  const on = (side: string) => tournament.pairings.filter((pairing) => pairing.side === side);
  const names = tournament.format === "groups" ? { main: "Playoffs" } : BRACKET_NAMES;
  const thirdPlace = on("third-place");
  return (
    <>
      {Object.entries(names)
        .filter(([side]) => on(side).length > 0)
        .map(([side, name]) => (
          <section key={side} class="card stack">
            <h2>{name}</h2>
            <Bracket name={name} pairings={on(side)} players={players} />
            {thirdPlace.length > 0 && (
              <div class="third-place">
                <Round name="Third place" pairings={thirdPlace} players={players} />
              </div>
            )}
          </section>
        ))}
    </>
  );
}

/** A tournament's pairings and tables, laid out for its format. */
export function Draw({ tournament }: { tournament: TournamentView }): VNode | null {
  const { format, pairings, entrants, standings, status } = tournament;
  if (pairings.length === 0) return null;
  const players = new Map(entrants.map(({ player }) => [player.id, player]));
  const table = standings.length > 0 && <Standings tournament={tournament} />;
  if (format === "swiss" || format === "round-robin") {
    return (
      <div class={table ? "columns" : "stack"}>
        {table}
        <section class="card stack">
          <h2>Pairings</h2>
          <RoundList pairings={pairings} players={players} latestFirst={format === "swiss"} />
        </section>
      </div>
    );
  }
  return (
    <div class="stack">
      <Brackets tournament={tournament} players={players} />
      {(format !== "groups" || status === "finished") && table}
      {format === "groups" && <Groups tournament={tournament} players={players} />}
    </div>
  );
}

export function PreviewDraw({
  tournament,
  preview,
}: {
  tournament: TournamentView;
  preview: TournamentPreview;
}): VNode {
  return (
    <>
      <p class="muted">
        A preview: the pairings if it started now{tournament.checkInOpensAt && ", with everyone checked in"}. They
        change as players enter and leave.
      </p>
      <Draw tournament={{ ...tournament, ...preview, standings: [] }} />
    </>
  );
}
