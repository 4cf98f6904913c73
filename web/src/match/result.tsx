import type { VNode } from "preact";
import { Link } from "wouter-preact";
import type { Match, MatchView } from "../api-types.ts";
import { Prompt } from "../components/headings.tsx";
import type { MatchProps } from "../games/contract.ts";
import { Shield } from "../heraldry/shield.tsx";
import { hostedGame } from "../state/catalog.ts";
import { voidedMatches } from "../state/feed.ts";
import { ladderAddress } from "../state/ladders.ts";
import { chooseGame } from "../state/preferences.ts";
import { unfinished } from "../state/unfinished.ts";
import { RatingChange } from "./rating-change.tsx";
import { Rematch } from "./rematch.tsx";
import { resultText, winnersOf } from "./result-text.ts";
import { hasStarted, playerAt } from "./seats.ts";

function ratingNote(view: MatchView) {
  if (view.voidedAt || voidedMatches.value.includes(view.id))
    return "The people who run this server have voided it, so it counts in no rating.";
  if (!view.rated) return "Unrated match.";
  return view.you ? <RatingChange view={view} /> : "Rated match.";
}

export function Result({ match, view, guide }: MatchProps & { match: Match }): VNode {
  const { headline = "", detail } = resultText(view, guide) ?? {};
  const { id, you, result, tournamentId, bracket } = view;
  const hosted = hostedGame(view.game);
  const next = tournamentId && unfinished.value.find((each) => each.tournamentId === tournamentId && each.id !== id);
  return (
    <div class="result stack">
      {result?.winner && (
        <div class="winners">
          {winnersOf(result).map((seat) => (
            <Shield key={seat} player={playerAt(view, seat)} />
          ))}
        </div>
      )}
      <Prompt>{headline}</Prompt>
      <p>{detail}</p>
      {result && <p class="muted">{ratingNote(view)}</p>}
      {next && (
        <Link href={`/matches/${next.id}`} class="button primary">
          Your next match is ready
        </Link>
      )}
      {tournamentId && (
        <Link href={`/tournaments/${tournamentId}`} class={next ? "button" : "button primary"}>
          Back to the tournament
        </Link>
      )}
      {you && result && hosted && !tournamentId && <Rematch match={match} view={view} guide={guide} />}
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
        {bracket && hosted && (
          <Link href={ladderAddress(bracket, view.ladder?.season ?? 1)} class="button">
            The ladder
          </Link>
        )}
      </div>
      <Link href="/">Back to the lobby</Link>
    </div>
  );
}
