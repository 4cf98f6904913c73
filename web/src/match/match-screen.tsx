import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Match, MatchView, RulesetGuide } from "tiltyard/client";
import { Link } from "wouter-preact";
import { ConfirmButton } from "../components/confirm-button.tsx";
import { CopyField } from "../components/copy-field.tsx";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { displayName } from "../format.ts";
import { screensOf } from "../games/index.ts";
import { client } from "../state/client.ts";
import { loadGuide } from "../state/preferences.ts";
import { Clock } from "./clock.tsx";
import { MatchLayout } from "./layout.tsx";
import { Result } from "./result.tsx";
import { matchTitle, seatName, sidesOf } from "./seats.ts";
import { useDelayedView } from "./use-delayed-view.ts";
import { useMatch } from "./use-match.ts";
import { WaitingRoom } from "./waiting-room.tsx";

interface Props {
  match: Match;
  guide: RulesetGuide;
  onJoined(match: Match): void;
}

function waitingText(view: MatchView): string {
  const seats = sidesOf(view).filter((seat) => seat !== view.you && view.step?.deadlines[seat]);
  return seats.length > 0 ? `Waiting for ${seats.map((seat) => seatName(view, seat)).join(" and ")}…` : "Sending…";
}

function MatchContent({ match, guide, onJoined }: Props) {
  const { view: latest, chosen, error, play } = useMatch(match);
  const game = screensOf(latest.game);
  const view = useDelayedView(latest, game);
  const { step, you } = view;
  const result = <Result match={match} view={view} />;

  if (view.status === "open") {
    return (
      <>
        <ErrorNotice error={error} />
        <WaitingRoom match={match} view={view} guide={guide} onJoined={onJoined} />
      </>
    );
  }
  if (!view.state) return <section class="card narrow">{result}</section>;

  const animating = view !== latest;
  const moveDue = step?.todo && step.todo !== "reveal" && !animating;
  const canMove = moveDue && chosen === null;
  const keepsControls = game.longTurns && !step?.sealed;
  const showsControls = keepsControls ? moveDue : canMove;
  const tick = () => match.tick;
  const footer = step && (
    <section class="card stack">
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
            warning="It counts as a loss."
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
      view={view}
      latest={latest}
      guide={guide}
      play={canMove ? play : undefined}
      tick={tick}
      moved={chosen !== null}
      footer={footer}
    >
      {latest.step && !latest.step.live && (
        <Clock deadline={latest.step.deadline} now={latest.now} own={Boolean(canMove)} />
      )}
      {!step && result}
      {step && showsControls && (
        <game.Moves
          key={keepsControls ? step.name : step.number}
          view={view}
          guide={guide}
          step={step}
          play={play}
          sending={!canMove}
          tick={tick}
        />
      )}
      {step && !showsControls && (
        <div class="waiting">
          <h2>{animating ? "Playing out…" : you ? waitingText(view) : "Watching live"}</h2>
          {!you && !animating && !step.live && <p>{waitingText(view)}</p>}
          {chosen && !game.realTime && <p>You chose {displayName(chosen, guide)}.</p>}
          {!chosen && !animating && you && step.commitments[you] && <p>Your choice is sealed.</p>}
        </div>
      )}
      <ErrorNotice error={error} />
    </MatchLayout>
  );
}

export function MatchScreen({ id }: { id: string }): VNode {
  const [joined, setJoined] = useState<Match | null>(null);
  const load = useLoad(async () => {
    const match = await client.match(id);
    screensOf(match.view.game);
    return { match, guide: await loadGuide(match.view.ruleset) };
  });
  return (
    <Loaded from={load}>
      {({ match, guide }) => {
        const { view } = joined ?? match;
        return (
          <>
            <Title visuallyHidden>{view.seats.b ? matchTitle(view) : "A challenge"}</Title>
            {/* Joining returns a new Match object, which stores that seat's salts, so remount with it. */}
            <MatchContent
              key={joined ? "joined" : "found"}
              match={joined ?? match}
              guide={guide}
              onJoined={setJoined}
            />
          </>
        );
      }}
    </Loaded>
  );
}
