import type { VNode } from "preact";
import type { TeamTranscript } from "tiltyard/client";
import { CopyField } from "../components/copy-field.tsx";
import { Title } from "../components/headings.tsx";
import { labelOf, type Named } from "../format.ts";
import type { MatchProps } from "../games/contract.ts";
import { JsonView } from "../games/generic/json-view.tsx";
import { type MoveRow, MoveTable } from "../games/generic/move-table.tsx";
import { resultText } from "../match/result-text.ts";
import { matchTitle } from "../match/seats.ts";
import { gameName } from "../state/catalog.ts";
import { ReplayLinks } from "./replay-links.tsx";

/** A row for each closed step, and for each input of a live step, even one that never closed. */
function rowsOf({ steps, timeline }: TeamTranscript, guide: Named): MoveRow[] {
  const names = new Map(steps.map(({ number, name }) => [number, name]));
  const inputs = timeline.flatMap((entry) =>
    entry.type === "input" ? [{ number: entry.step, moves: { [entry.seat]: { move: entry.move } } }] : [],
  );
  return [...steps.filter(({ moves }) => Object.keys(moves).length > 0), ...inputs]
    .sort((x, y) => x.number - y.number)
    .map(({ number, moves }) => ({ label: `${number}. ${labelOf(names.get(number) ?? "real time", guide)}`, moves }));
}

/** Stands in for the replay of a match whose rules the page does not have. */
export function RecordedMoves({ view, guide, transcript }: MatchProps & { transcript: TeamTranscript }): VNode {
  const { id, game, gameVersion = 1, seats, result, abortReason, signature, dice } = transcript;
  const signedView = { ...view, result, abortReason, status: result ? "finished" : "aborted" } as const;
  const rows = rowsOf(transcript, guide);
  const loadouts = Object.fromEntries(Object.entries(seats).map(([seat, record]) => [seat, record?.loadout]));
  return (
    <div class="narrow stack">
      <Title>Recorded moves</Title>
      <p>
        {gameName(game)}: {matchTitle(view)}. {resultText(signedView, guide)?.detail}
      </p>
      <section class="card stack">
        <p class="notice good">
          <strong>Checked in this browser:</strong> the record is signed by this server's key{" "}
          <code>{signature.keyId}</code>, and each loadout and secret move matches its commitment.
          {dice && " So does the secret of the dice."}
        </p>
        <p class="notice">
          <strong>Not checked:</strong> that the moves were legal and in time, and that they lead to this result. This
          page cannot replay version {gameVersion} of this game{dice && ", or work out its draws"}.
        </p>
        <CopyField
          label="To check everything, run this in a project that has that version"
          text={`npx tiltyard verify ${location.origin}/v1/matches/${id}`}
        />
        <ReplayLinks matchId={id} />
      </section>
      <section class="card stack tight">
        <h2>Moves</h2>
        {rows.length > 0 ? (
          <MoveTable view={view} guide={guide} rows={rows} />
        ) : (
          <p class="empty">No move was recorded.</p>
        )}
      </section>
      <section class="card stack tight">
        <h2>Loadouts</h2>
        <JsonView label="Loadouts" data={loadouts} guide={guide} view={view} />
      </section>
    </div>
  );
}
