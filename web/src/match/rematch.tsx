import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-browser-location";
import type { Loadout, Match, MatchView } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import type { MatchProps } from "../games/contract.ts";
import { loadoutText } from "../games/index.ts";
import { useAction } from "../hooks/use-action.ts";
import { client } from "../state/client.ts";
import { feedVersion } from "../state/feed.ts";
import { loadoutFor } from "../state/preferences.ts";
import { noteSentLoadout } from "../state/sent-loadouts.ts";
import { isInvited, type Unfinished, unfinished } from "../state/unfinished.ts";
import { challengersOf, playerAt, seatsOf } from "./seats.ts";
import { Terms } from "./terms.tsx";

/** The ids of everyone but the viewer, each once. */
function othersIn(view: Unfinished): string[] {
  const [, ...others] = seatsOf(view);
  return [...new Set(others.map((seat) => playerAt(view, seat).id))].sort();
}

/** The bot, if one level has every other seat. */
function onlyBot(view: MatchView): MatchView["bot"] {
  return othersIn(view).length === 1 ? view.bot : null;
}

/** A match has only one rematch. If that is over too, this asks for the rematch of the latest in the line. */
async function startRematch(match: Match, loadout: Loadout): Promise<Match> {
  const { game, ruleset, options } = match.view;
  const bot = onlyBot(match.view);
  // A bot's rematch would leave it with the player's old loadout.
  if (bot) return client.createMatch({ game, ruleset, ...options, loadout, opponent: { bot: bot.level, loadout } });
  await match.refresh();
  let last = match;
  while (last.view.rematchId) {
    const next = await client.match(last.view.rematchId);
    if (!next.over) break;
    last = next;
  }
  return last.rematch(loadout);
}

/** Offers a rematch on its terms, or leads to the one that is waiting or under way. */
export function Rematch({ match, view, guide }: MatchProps & { match: Match }): VNode {
  const action = useAction();
  const bot = onlyBot(view);
  // The match's own updates have ended. An offer arrives in the feed, as an invitation.
  useEffect(() => {
    if (!bot && !view.rematchId) match.refresh().catch(() => undefined);
  }, [feedVersion.value]);

  const next = unfinished.value.find(
    (each) =>
      view.rematchId !== null &&
      !bot &&
      each.tournamentId === null &&
      each.ruleset === view.ruleset &&
      othersIn(each).join() === othersIn(view).join(),
  );
  const isOffered = next && isInvited(next);
  const status = isOffered
    ? view.teams
      ? `A rematch is offered by ${challengersOf(next)}.`
      : `${challengersOf(next)} offers a rematch.`
    : next && (next.status === "open" ? "You have offered a rematch." : "Your rematch is under way.");
  // Any other offer may have other clocks, which its own screen shows.
  const canStart = !next || (isOffered && next.id === view.rematchId);
  const loadout = loadoutFor(guide);

  async function start() {
    const { id, view: started } = await startRematch(match, loadout);
    if (started.status === "open") noteSentLoadout({ id, kind: "match", game: view.game, loadout });
    navigate(`/matches/${id}`);
  }

  return (
    <>
      {canStart ? (
        <button type="button" class="primary" aria-busy={action.busy} onClick={() => action.run(start)}>
          {isOffered ? "Accept the rematch" : "Rematch"}
        </button>
      ) : (
        <Link href={`/matches/${next.id}`} class="button primary">
          Go to the rematch
        </Link>
      )}
      <p role="status">{status}</p>
      <ErrorNotice error={action.error} />
      {canStart && (
        <Terms guide={guide} options={view.options} origin={bot ? "bot" : "challenge"} rated={false}>
          {loadoutText(loadout, guide)}. <Link href={`/armoury?for=${view.id}`}>Change that</Link>
        </Terms>
      )}
    </>
  );
}
