import type { VNode } from "preact";
import { Link } from "wouter-preact";
import type { Loadout, Match } from "../api-types.ts";
import { CopyField } from "../components/copy-field.tsx";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Prompt } from "../components/headings.tsx";
import { useLoad } from "../components/loading.tsx";
import { PushSwitch } from "../components/push-switch.tsx";
import { labelOf } from "../format.ts";
import type { GameScreens, MatchProps } from "../games/contract.ts";
import { liveryOf } from "../heraldry/livery.ts";
import { useAction } from "../hooks/use-action.ts";
import { gameName } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { chooseGame, loadoutFor } from "../state/preferences.ts";
import { ownCard, signUpIfNew } from "../state/session.ts";
import { Clock } from "./clock.tsx";
import { formatDuration, isLongMatch } from "./clocks.ts";
import { matchTitle, playerAt, seatName, sidesOf } from "./seats.ts";

interface Props extends MatchProps {
  match: Match;
  game: GameScreens;
  onJoined(match: Match): void;
}

/** A match that has not started: a challenge to send, or one to accept. */
export function WaitingRoom({ match, view, guide, game, onJoined }: Props): VNode {
  const action = useAction();
  const { you, seats, tournamentId } = view;
  const [near, far] = sidesOf(view);
  const waiting = you !== null && seats[you]?.joined;
  const mayJoin = you ? !waiting : seats.b === null;
  const host = you ? far : "a";

  const { outcome } = useLoad(async () => (tournamentId && mayJoin ? client.tournaments.get(tournamentId) : null));
  const mayChange = outcome && "value" in outcome && outcome.value?.loadouts === "per-match";

  /** Without a loadout, an entrant plays with the one that they were entered with. */
  const join = (loadout?: Loadout) =>
    action.run(async () => {
      await signUpIfNew();
      onJoined(await client.joinMatch(view.id, loadout));
    });

  function prompt() {
    if (waiting) return seats[far] ? `Waiting for ${seatName(view, far)}` : "Your challenge is ready";
    if (!mayJoin) return matchTitle(view);
    return tournamentId ? `Your match against ${seatName(view, host)}` : `${seatName(view, host)} challenges you`;
  }

  return (
    <div class="narrow stack">
      <div class="card flush">
        <game.Poster
          livery={liveryOf(mayJoin ? ownCard.value : playerAt(view, near))}
          rival={liveryOf(playerAt(view, mayJoin ? host : far))}
        />
      </div>
      <section class="card stack">
        <Prompt>{prompt()}</Prompt>
        <p class="muted">
          {gameName(view.game)}, {labelOf(guide.base ?? guide.id, guide)} rules,{" "}
          {game.realTime ? "in real time" : `with ${formatDuration(view.options.stepSeconds)} for each choice`}.{" "}
          {view.joinBy && (
            <>
              Time left to join: <Clock deadline={view.joinBy} now={view.now} own={mayJoin} />
            </>
          )}
        </p>
        {waiting && !seats[far] && (
          <CopyField
            label="Send this link. The first to accept is your opponent."
            text={`${location.origin}/matches/${view.id}`}
          />
        )}
        {!mayJoin && <p>The match starts here as soon as both have joined.</p>}
        {waiting && isLongMatch(view.options) && <PushSwitch />}
        {mayJoin && (!tournamentId || mayChange) && (
          <p>
            {mayChange ? "You may play this match" : "You play"} as <bdi>{ownCard.value.name}</bdi>:{" "}
            {game.describeLoadout(loadoutFor(guide), guide)}.{" "}
            <Link href={`/armoury?for=${view.id}`} onClick={() => chooseGame(view.game)}>
              Change that
            </Link>
          </p>
        )}
        <ErrorNotice error={action.error} />
        <div class="row">
          {mayJoin && (
            <button
              type="button"
              class="primary"
              aria-busy={action.busy}
              onClick={() => join(tournamentId ? undefined : loadoutFor(guide))}
            >
              {tournamentId ? "Join the match" : "Accept the challenge"}
            </button>
          )}
          {mayJoin && mayChange && (
            <button type="button" onClick={() => join(loadoutFor(guide))}>
              Join with that, not as entered
            </button>
          )}
          {you && !tournamentId && (
            <button type="button" onClick={() => action.run(() => match.resign())}>
              {waiting ? "Withdraw" : "Decline"}
            </button>
          )}
          {tournamentId && (
            <Link href={`/tournaments/${tournamentId}`} class="button">
              See the tournament
            </Link>
          )}
        </div>
      </section>
    </div>
  );
}
