import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Match, MatchView, RulesetGuide } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Confirm } from "../components/confirm-button.tsx";
import { Copyable } from "../components/copy-field.tsx";
import { Trouble } from "../components/error-notice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { nameOf } from "../format.ts";
import { screensOf } from "../games/index.ts";
import { client } from "../state/client.ts";
import { guideTo } from "../state/preferences.ts";
import { Clock } from "./clock.tsx";
import { Frame } from "./layout.tsx";
import { Result } from "./result.tsx";
import { billing, called, sidesOf } from "./seats.ts";
import { useSuspense } from "./use-delayed-view.ts";
import { useMatch } from "./use-match.ts";
import { Gathering } from "./waiting-room.tsx";

interface Props {
  match: Match;
  guide: RulesetGuide;
  onJoined(match: Match): void;
}

function awaited(view: MatchView): string {
  const seats = sidesOf(view).filter((seat) => seat !== view.you && view.step?.deadlines[seat]);
  return seats.length > 0 ? `Waiting for ${seats.map((seat) => called(view, seat)).join(" and ")}…` : "Sending…";
}

function Live({ match, guide, onJoined }: Props) {
  const { view: latest, chosen, error, play } = useMatch(match);
  const game = screensOf(latest.game);
  const view = useSuspense(latest, game);
  const { step, you } = view;
  const result = <Result match={match} view={view} />;

  if (view.status === "open") {
    return (
      <>
        <Trouble error={error} />
        <Gathering match={match} view={view} guide={guide} onJoined={onJoined} />
      </>
    );
  }
  if (!view.state) return <section class="card narrow">{result}</section>;

  const acting = view !== latest;
  const due = step?.todo && step.todo !== "reveal" && !acting;
  const asked = due && chosen === null;
  const lasting = game.longTurns && !step?.sealed;
  const choosing = lasting ? due : asked;
  const tick = () => match.tick;
  const more = step && (
    <section class="card stack">
      <details>
        <summary>How to play</summary>
        <game.Primer guide={guide} />
      </details>
      <Copyable label="Anyone with this link can watch" text={`${location.origin}/matches/${view.id}`} />
      <div class="row">
        {view.tournamentId && (
          <Link href={`/tournaments/${view.tournamentId}`} class="button">
            See the tournament
          </Link>
        )}
        {you && (
          <Confirm
            label="Resign"
            question="Resign this match?"
            warning="It counts as a loss."
            no="Play on"
            yes="Yes, resign"
            act={() => match.resign()}
          />
        )}
      </div>
    </section>
  );
  return (
    <Frame
      view={view}
      latest={latest}
      guide={guide}
      play={asked ? play : undefined}
      tick={tick}
      moved={chosen !== null}
      more={more}
    >
      {latest.step && !latest.step.live && (
        <Clock deadline={latest.step.deadline} now={latest.now} own={Boolean(asked)} />
      )}
      {!step && result}
      {step && choosing && (
        <game.Moves
          key={lasting ? step.name : step.number}
          view={view}
          guide={guide}
          step={step}
          play={play}
          sending={!asked}
          tick={tick}
        />
      )}
      {step && !choosing && (
        <div class="waiting">
          <h2>{acting ? "Playing out…" : you ? awaited(view) : "Watching live"}</h2>
          {!you && !acting && !step.live && <p>{awaited(view)}</p>}
          {chosen && !game.realTime && <p>You chose {nameOf(chosen, guide)}.</p>}
          {!chosen && !acting && you && step.commitments[you] && <p>Your choice is sealed.</p>}
        </div>
      )}
      <Trouble error={error} />
    </Frame>
  );
}

export function MatchScreen({ id }: { id: string }): VNode {
  const [joined, setJoined] = useState<Match | null>(null);
  const load = useLoad(async () => {
    const match = await client.match(id);
    screensOf(match.view.game);
    return { match, guide: await guideTo(match.view.ruleset) };
  });
  return (
    <Loaded from={load}>
      {({ match, guide }) => {
        const { view } = joined ?? match;
        return (
          <>
            <Title unseen>{view.seats.b ? billing(view) : "A challenge"}</Title>
            {/* Joining gives a new Match, which keeps that seat's salts. */}
            <Live key={joined ? "joined" : "found"} match={joined ?? match} guide={guide} onJoined={setJoined} />
          </>
        );
      }}
    </Loaded>
  );
}
