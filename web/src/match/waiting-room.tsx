import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-browser-location";
import type { Loadout, Match } from "../api-types.ts";
import { ConfirmButton } from "../components/confirm-button.tsx";
import { CopyField } from "../components/copy-field.tsx";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Prompt } from "../components/headings.tsx";
import { useLoad } from "../components/loading.tsx";
import { PushSwitch } from "../components/push-switch.tsx";
import type { GameScreens, MatchProps } from "../games/contract.ts";
import { playableLoadout } from "../games/index.ts";
import { liveryOf } from "../heraldry/livery.ts";
import { useAction } from "../hooks/use-action.ts";
import { client, hasCode } from "../state/client.ts";
import { loadoutFor } from "../state/preferences.ts";
import { isOutdated, noteSentLoadout, sentLoadout } from "../state/sent-loadouts.ts";
import { ownCard, signUpIfNew } from "../state/session.ts";
import { Clock } from "./clock.tsx";
import { isLongMatch } from "./clocks.ts";
import { matchTitle, playerAt, seatName, sidesOf } from "./seats.ts";
import { Terms } from "./terms.tsx";

interface Props extends MatchProps {
  match: Match;
  game: GameScreens;
  onJoined(match: Match): void;
}

/** A loadout is sealed when its player joins. So this withdraws the challenge, and makes another on the same terms. */
async function replaceChallenge(match: Match, loadout: Loadout): Promise<void> {
  const view = await match.refresh();
  if (view.status !== "open") return;
  const { game, ruleset, options } = view;
  const invited = view.seats[sidesOf(view)[1]]?.player.id;
  const opponent = invited ? { player: invited } : undefined;
  const { id } = await client.createMatch({ game, ruleset, ...options, loadout, opponent });
  noteSentLoadout({ id, kind: "match", game, loadout });
  await match.resign();
  navigate(`/matches/${id}`, { replace: true });
}

/** A match that has not started: a challenge to send, or one to accept. */
export function WaitingRoom({ match, view, guide, game, onJoined }: Props): VNode {
  const action = useAction();
  const { you, seats, tournamentId } = view;
  const [near, far] = sidesOf(view);
  const waiting = you !== null && seats[you]?.joined;
  const mayJoin = you ? !waiting : seats.b === null;
  const host = you ? far : "a";
  const chosen = loadoutFor(guide);

  // The entry may have been made by the organizer, or on another device.
  useLoad(async () => {
    if (!tournamentId || !mayJoin) return;
    const { loadout } = await client.tournaments.ownEntry(tournamentId);
    noteSentLoadout({ id: tournamentId, kind: "tournament", game: view.game, loadout });
  });
  const { value: tournament } = useLoad(async () =>
    tournamentId && mayJoin ? client.tournaments.get(tournamentId) : null,
  );
  // Even a locked loadout may be replaced by an entrant who has lost one of its items.
  const mayChange = tournament?.loadouts === "per-match" || (tournament && hasCode(action.error, "not_owned"));
  const entered = tournamentId ? sentLoadout(tournamentId)?.loadout : undefined;
  const stillOwned = entered === undefined || tournament?.gear !== "geared" ? entered : playableLoadout(entered, guide);
  const hasLostGear = JSON.stringify(stillOwned) !== JSON.stringify(entered);
  const ownChoice = tournamentId ? (hasLostGear ? stillOwned : undefined) : chosen;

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

  function brought() {
    const describe = (loadout: Loadout) => game.describeLoadout(loadout, guide);
    const change = <Link href={`/armoury?for=${view.id}`}>Change that</Link>;
    if (waiting) {
      return (
        <>
          {describe(view.loadout)}. {sentLoadout(view.id) && change}
        </>
      );
    }
    if (view.loadoutsFixed) return "The loadout that the organizer has chosen for you.";
    if (!tournamentId) {
      return (
        <>
          {describe(chosen)}, as <bdi>{ownCard.value.name}</bdi>. {change}
        </>
      );
    }
    return (
      <>
        {entered === undefined
          ? "The loadout that you were entered with."
          : `${describe(stillOwned)}, as entered${hasLostGear ? " but for what you no longer own" : ""}.`}
        {tournament?.gear === "normalized" && " Gear is left out."}
        {tournament && !mayChange && " It is locked for the tournament."}
        {mayChange && (
          <>
            {" "}
            Or, from the armoury: {describe(chosen)}. {change}
          </>
        )}
      </>
    );
  }

  return (
    <div class="narrow stack waiting-room">
      <div class="card flush">
        <game.Poster
          livery={liveryOf(mayJoin ? ownCard.value : playerAt(view, near))}
          rival={liveryOf(playerAt(view, mayJoin ? host : far))}
        />
      </div>
      <section class="card stack">
        <Prompt>{prompt()}</Prompt>
        {waiting && !seats[far] && (
          <CopyField
            label="Send this link. The first to accept is your opponent."
            text={`${location.origin}/matches/${view.id}`}
          />
        )}
        <Terms guide={guide} options={view.options} origin={view.origin} rated={view.rated}>
          {(waiting || mayJoin) && brought()}
        </Terms>
        {waiting && isOutdated(view.id, guide) && (
          <div class="notice stack tight">
            <p>
              This challenge keeps your earlier loadout. The armoury now has: {game.describeLoadout(chosen, guide)}.
            </p>
            <ConfirmButton
              label="Use the new loadout"
              question="Replace this challenge?"
              warning={
                seats[far] ? "Your opponent gets a new challenge." : "You get a new link, and the old one stops."
              }
              no="Keep it"
              yes="Yes, replace it"
              onConfirm={() => replaceChallenge(match, chosen)}
            />
          </div>
        )}
        {view.joinBy && (
          <p class="muted">
            {!mayJoin && "The match starts here as soon as both have joined. "}
            Time left to join: <Clock deadline={view.joinBy} now={view.now} own={mayJoin} />
          </p>
        )}
        {waiting && isLongMatch(view.options) && <PushSwitch />}
        <ErrorNotice error={action.error} />
        <div class="row">
          {mayJoin && (
            <button
              type="button"
              class="primary"
              aria-busy={action.busy}
              onClick={() => join(view.loadoutsFixed ? undefined : ownChoice)}
            >
              {tournamentId ? "Join the match" : "Accept the challenge"}
            </button>
          )}
          {mayJoin && mayChange && (
            <button type="button" onClick={() => join(chosen)}>
              Join with the armoury's
            </button>
          )}
          {you && !tournamentId && (
            <ConfirmButton
              label={waiting ? "Withdraw" : "Decline"}
              question={waiting ? "Withdraw this challenge?" : "Decline this challenge?"}
              warning="It is called off, and nobody wins or loses."
              no="Keep it"
              yes="Yes, call it off"
              onConfirm={() => match.resign()}
            />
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
