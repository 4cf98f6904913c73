import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import type { Match, MatchView, RulesetGuide } from "../api-types.ts";
import { ConfirmButton } from "../components/confirm-button.tsx";
import { CopyField } from "../components/copy-field.tsx";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, lazy, useLoad } from "../components/loading.tsx";
import type { GameScreens } from "../games/contract.ts";
import { dedicatedScreens, useScreens } from "../games/index.ts";
import { loadGuide, loadRulesets } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { Clock } from "./clock.tsx";
import { formatDuration } from "./clocks.ts";
import { isAboutToStart, useCountdown } from "./countdown.ts";
import { MatchLayout } from "./layout.tsx";
import { Result } from "./result.tsx";
import { resultText } from "./result-text.ts";
import { hasFreeSeat, hasLeft, matchTitle } from "./seats.ts";
import { Terms } from "./terms.tsx";
import { useDelayedView } from "./use-delayed-view.ts";
import { type MatchState, useMatch } from "./use-match.ts";
import { Waiting } from "./waiting.tsx";
import { WaitingRoom } from "./waiting-room.tsx";

const Room = lazy(async () => (await import("./room.tsx")).Room, true);

interface Props {
  match: Match;
  guide: RulesetGuide;
  game: GameScreens;
  onJoined(match: Match): void;
}

function MatchPanels({ match, guide, game, onJoined, view, state }: Props & { view: MatchView; state: MatchState }) {
  const { view: latest, chosen, isSending, error, play } = state;
  const { step } = view;
  const you = hasLeft(view) ? null : view.you;
  const result = <Result match={match} view={view} guide={guide} />;

  if (view.status === "open") {
    const BeforeStart = view.teams ? Room : WaitingRoom;
    return (
      <>
        <ErrorNotice error={error} />
        <BeforeStart match={match} view={view} guide={guide} game={game} onJoined={onJoined} />
      </>
    );
  }
  // The match never started, or it was retired and the game that could show it is gone.
  if (!step && view.state === null) return <section class="card narrow">{result}</section>;

  const animating = view !== latest;
  const moveDue = step?.todo && step.todo !== "reveal" && !animating;
  const canMove = moveDue && chosen === null;
  const keepsControls = game.longTurns && !step?.sealed;
  const showsControls = (keepsControls ? moveDue : canMove) || (you && isAboutToStart(view, game.countdownStep));
  const tick = () => match.tick;
  const footer = step && (
    <section class="card stack">
      <Terms guide={guide} options={view.options} origin={view.origin} rated={view.rated} />
      <details>
        <summary>How to play</summary>
        <game.HowToPlay guide={guide} />
      </details>
      <CopyField label="Anyone with this link can watch" text={`${location.origin}/matches/${view.id}`} />
      <div class="row">
        {view.tournamentId && (
          <Link href={`/tournaments/${view.tournamentId}`} class="button">
            See the tournament
          </Link>
        )}
        {you && (
          <ConfirmButton
            label="Resign"
            question="Resign this match?"
            warning={
              view.teams
                ? "You cannot come back. Any allies play on, and you share their result."
                : "It counts as a loss."
            }
            no="Play on"
            yes="Yes, resign"
            onConfirm={() => match.resign()}
          />
        )}
      </div>
    </section>
  );
  return (
    <MatchLayout
      game={game}
      view={view}
      latest={latest}
      guide={guide}
      play={canMove ? play : undefined}
      tick={tick}
      moved={chosen !== null}
      footer={footer}
    >
      {latest.step && !latest.step.live && (
        <Clock deadline={latest.step.deadline} now={latest.now} own={Boolean(latest.step.todo)} />
      )}
      {!step && result}
      {step && showsControls && (
        <game.Moves
          key={game.countdownStep ?? (keepsControls ? step.name : step.number)}
          view={view}
          guide={guide}
          step={step}
          play={play}
          sending={!canMove}
          tick={tick}
        />
      )}
      {step && !showsControls && (
        <Waiting
          view={view}
          guide={guide}
          chosen={game.realTime ? null : chosen}
          isSending={isSending}
          animating={animating}
        />
      )}
      {view.origin === "ladder" && step?.number === 1 && !step.live && (
        <p class={view.rated ? "muted" : "notice"}>
          {view.rated ? "This match is rated." : "This match is unrated: it changes nobody's rating."}
        </p>
      )}
      <ErrorNotice error={error} />
    </MatchLayout>
  );
}

function MatchContent(props: Props) {
  const { match, guide, game } = props;
  useCountdown(match, game);
  const state = useMatch(match);
  const view = useDelayedView(state.view, game);
  return (
    <>
      <Title visuallyHidden status={view.you ? resultText(view, guide)?.headline : undefined}>
        {hasFreeSeat(view) ? (view.teams ? "A room" : "A challenge") : matchTitle(view)}
      </Title>
      {view.delaySeconds && (
        <p class="notice">
          Spectators see this match {formatDuration(view.delaySeconds)} behind the players, until it is over.
        </p>
      )}
      <MatchPanels {...props} view={view} state={state} />
    </>
  );
}

function LoadedMatch({ match: found, guide }: Pick<Props, "match" | "guide">) {
  const [joined, setJoined] = useState<Match | null>(null);
  const match = joined ?? found;
  const game = useScreens(guide, match.view);
  // Joining returns a new Match object, which stores that seat's salts, so remount with it.
  return (
    <MatchContent key={joined ? "joined" : "found"} match={match} guide={guide} game={game} onJoined={setJoined} />
  );
}

export function MatchScreen({ id }: { id: string }): VNode {
  const load = useLoad(async () => {
    const [match] = await Promise.all([client.match(id), loadRulesets()]);
    const guide = await loadGuide(match.view);
    await dedicatedScreens(guide, match.view)?.load?.();
    return { match, guide };
  });
  return <Loaded from={load}>{(loaded) => <LoadedMatch {...loaded} />}</Loaded>;
}
