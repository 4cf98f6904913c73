import "./room.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { AnySeat, Level } from "tiltyard/client";
import { Link } from "wouter-preact";
import type { Match } from "../api-types.ts";
import { ConfirmButton } from "../components/confirm-button.tsx";
import { CopyField } from "../components/copy-field.tsx";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Prompt } from "../components/headings.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { PushSwitch } from "../components/push-switch.tsx";
import { Select } from "../components/select.tsx";
import { plural, titled } from "../format.ts";
import type { GameScreens, MatchProps } from "../games/contract.ts";
import { useAction } from "../hooks/use-action.ts";
import { client } from "../state/client.ts";
import { loadoutFor } from "../state/preferences.ts";
import { ownCard, signUpIfNew } from "../state/session.ts";
import { Clock } from "./clock.tsx";
import { isLongMatch } from "./clocks.ts";
import { challengersOf, hasFreeSeat, matchTitle, playerAt, seatsOf } from "./seats.ts";
import { Terms } from "./terms.tsx";

interface Props extends MatchProps {
  match: Match;
  game: GameScreens;
  onJoined(match: Match): void;
}

/** A match with teams that has not started. Its seats fill with friends and bots. */
export function Room({ match, view, guide, game, onJoined }: Props): VNode {
  const action = useAction();
  const [level, setLevel] = useState<Level | undefined>(guide.bots[0]);
  const { you, seats, teams = [] } = view;
  const hasJoined = Boolean(you && seats[you]?.joined);
  const isInvited = you !== null && !hasJoined;
  const isOpen = hasFreeSeat(view);
  const mayJoin = isInvited || (!you && isOpen);
  const seatsBots = you === view.host && isOpen && level !== undefined;
  const chosen = loadoutFor(guide);

  const join = (seat?: AnySeat) =>
    action.run(async () => {
      await signUpIfNew();
      onJoined(await client.joinMatch(view.id, view.loadoutsFixed ? undefined : chosen, seat));
    });

  function prompt() {
    const missing = seatsOf(view).filter((seat) => !seats[seat]?.joined).length;
    if (hasJoined) return `Waiting for ${plural(missing, "more player")}`;
    if (isInvited) return `A challenge from ${challengersOf(view)}`;
    return isOpen ? "Choose your seat" : matchTitle(view);
  }

  function offer(seat: AnySeat) {
    const name = `seat ${seat.toUpperCase()}`;
    if (seatsBots) {
      return (
        <button type="button" aria-busy={action.busy} onClick={() => action.run(() => match.seatBot(seat, level))}>
          Add a bot<span class="visually-hidden"> to {name}</span>
        </button>
      );
    }
    return (
      !you && (
        <button type="button" class="primary" aria-busy={action.busy} onClick={() => join(seat)}>
          Take {name}
        </button>
      )
    );
  }

  const seatItem = (seat: AnySeat) => (
    <li key={seat}>
      {seats[seat] ? (
        <>
          <PlayerLink player={playerAt(view, seat)} />
          <small>{seat === you ? "You" : !seats[seat].joined && "Invited"}</small>
        </>
      ) : (
        <>
          <span class="muted">Free</span>
          {offer(seat)}
        </>
      )}
    </li>
  );

  function brought() {
    if (hasJoined) return `${game.describeLoadout(view.loadout, guide)}.`;
    if (view.loadoutsFixed) return "The loadout that the organizer has chosen for you.";
    return (
      <>
        {game.describeLoadout(chosen, guide)}, as <bdi>{ownCard.value.name}</bdi>.{" "}
        <Link href={`/armoury?for=${view.id}`}>Change that</Link>
      </>
    );
  }

  return (
    <section class="card narrow stack room">
      <Prompt>{prompt()}</Prompt>
      <div class="teams">
        {teams.map((team, index) => (
          <div key={team.join()}>
            <h3>{game.teamName?.(guide, index) ?? `Team ${index + 1}`}</h3>
            <ul class="list">{team.map(seatItem)}</ul>
          </div>
        ))}
      </div>
      <ErrorNotice error={action.error} />
      {seatsBots && (
        <Select<Level>
          label="The next bot's level"
          value={level}
          options={guide.bots.map((each) => [each, titled(each)])}
          onChange={setLevel}
        />
      )}
      {hasJoined && isOpen && (
        <CopyField label="Send this link. Each friend chooses a seat." text={`${location.origin}/matches/${view.id}`} />
      )}
      <Terms guide={guide} options={view.options} origin={view.origin} rated={view.rated}>
        {(hasJoined || mayJoin) && brought()}
      </Terms>
      {view.joinBy && (
        <p class="muted">
          The match starts here as soon as every seat is filled. Time left to join:{" "}
          <Clock deadline={view.joinBy} now={view.now} own={isInvited} />
        </p>
      )}
      {hasJoined && isLongMatch(view.options) && <PushSwitch />}
      {you && (
        <div class="row">
          {isInvited && (
            <button type="button" class="primary" aria-busy={action.busy} onClick={() => join()}>
              Accept the challenge
            </button>
          )}
          <ConfirmButton
            label={isInvited ? "Decline" : "Call it off"}
            question="Call off this match?"
            warning="It is called off for everyone in the room, and nobody wins or loses."
            no="Keep it"
            yes="Yes, call it off"
            onConfirm={() => match.resign()}
          />
        </div>
      )}
    </section>
  );
}
