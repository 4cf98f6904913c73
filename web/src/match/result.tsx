import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-browser-location";
import type { Match } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Prompt } from "../components/headings.tsx";
import type { MatchProps } from "../games/contract.ts";
import { Shield } from "../heraldry/shield.tsx";
import { useAction } from "../hooks/use-action.ts";
import { hostedGame } from "../state/catalog.ts";
import { chooseGame } from "../state/preferences.ts";
import { resultText } from "./result-text.ts";
import { hasStarted, playerAt } from "./seats.ts";

export function Result({ match, view, guide }: MatchProps & { match: Match }): VNode {
  const action = useAction();
  const { headline = "", detail } = resultText(view, guide) ?? {};
  const { id, you, result, tournamentId, rematchId, bracket } = view;
  const hosted = hostedGame(view.game);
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
      {you && result && hosted && !tournamentId && (
        <button type="button" class="primary" aria-busy={action.busy} onClick={rematch}>
          {offered ? "Go to the rematch" : "Rematch"}
        </button>
      )}
      <div class="row">
        {hasStarted(view) && (
          <Link href={`/matches/${id}/replay`} class="button">
            Replay
          </Link>
        )}
        {you && result && guide.bots.length > 0 && (
          <Link href="/habits" class="button" onClick={() => chooseGame(view.game)}>
            Your habits
          </Link>
        )}
        {bracket && hosted?.ladderBrackets.includes(bracket) && (
          <Link href={`/ladders/${bracket}`} class="button">
            The ladder
          </Link>
        )}
      </div>
      <Link href="/">Back to the lobby</Link>
    </div>
  );
}
