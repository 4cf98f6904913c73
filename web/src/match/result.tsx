import type { VNode } from "preact";
import type { Match, MatchView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-browser-location";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Prompt } from "../components/headings.tsx";
import { Shield } from "../heraldry/shield.tsx";
import { useAction } from "../hooks/use-action.ts";
import { chooseGame } from "../state/preferences.ts";
import { resultText } from "./result-text.ts";
import { playerAt } from "./seats.ts";

export function Result({ match, view }: { match: Match; view: MatchView }): VNode {
  const action = useAction();
  const { headline = "", detail } = resultText(view) ?? {};
  const { id, you, result, tournamentId, rematchId, bracket } = view;
  const offered = rematchId !== null && !view.bot;
  const rematch = () => action.run(async () => navigate(`/matches/${(await match.rematch()).id}`));
  return (
    <div class="result stack">
      {result?.winner && <Shield player={playerAt(view, result.winner)} />}
      <Prompt>{headline}</Prompt>
      <p>{detail}</p>
      <p role="status">{you && offered && "A rematch has been offered."}</p>
      <ErrorNotice error={action.error} />
      {tournamentId && (
        <Link href={`/tournaments/${tournamentId}`} class="button primary">
          Back to the tournament
        </Link>
      )}
      {you && result && !tournamentId && (
        <button type="button" class="primary" aria-busy={action.busy} onClick={rematch}>
          {offered ? "Go to the rematch" : "Rematch"}
        </button>
      )}
      <div class="row">
        {result && view.state && (
          <Link href={`/matches/${id}/replay`} class="button">
            Replay
          </Link>
        )}
        {you && result && (
          <Link href="/habits" class="button" onClick={() => chooseGame(view.game)}>
            Your habits
          </Link>
        )}
        {bracket && (
          <Link href={`/ladders/${bracket}`} class="button">
            The ladder
          </Link>
        )}
      </div>
      <Link href="/">Back to the lists</Link>
    </div>
  );
}
