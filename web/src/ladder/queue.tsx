import type { VNode } from "preact";
import type { LadderView } from "tiltyard/client";
import { Link } from "wouter-preact";
import type { Loadout } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { Select } from "../components/select.tsx";
import { useAction } from "../hooks/use-action.ts";
import { hasCode } from "../state/client.ts";
import { chooseLadder, chosenLadder, laddersOf, ladderWithBracket, loadLadders } from "../state/ladders.ts";
import { chooseGame } from "../state/preferences.ts";
import { search, searchBracket, searchError, startSearch, stopSearch } from "../state/search.ts";
import { gearLabel, LadderTerms } from "./terms.tsx";

async function queue(ladder: LadderView, loadout: Loadout): Promise<void> {
  chooseGame(ladder.game);
  chooseLadder(ladder);
  try {
    await startSearch({ ladder: ladder.id, loadout });
  } catch (error) {
    // It has closed since the list was loaded.
    if (hasCode(error, "wrong_status")) await loadLadders();
    throw error;
  }
}

/** Starts a search on an open ladder. A player has one search at a time, so it also stops one on any other ladder. */
export function QueueButton({ ladder, loadout }: { ladder: LadderView | undefined; loadout: Loadout }): VNode {
  const action = useAction();
  const searching = search.value !== null;
  const searched = ladderWithBracket(searchBracket.value);
  const work = searching ? stopSearch : ladder && !ladder.closed && (() => queue(ladder, loadout));
  return (
    <>
      {work && (
        <button type="button" aria-busy={action.busy} onClick={() => action.run(work)}>
          {searching ? "Stop looking" : "Find an opponent"}
        </button>
      )}
      {searching && (
        <p class="notice">
          Looking for an opponent on <bdi>{searched?.name ?? "the ladder"}</bdi>. The match opens by itself, on any
          screen.
        </p>
      )}
      <ErrorNotice error={action.error ?? searchError.value} />
    </>
  );
}

function LadderChoice({ game, loadout }: { game: string; loadout: Loadout }) {
  const open = laddersOf(game).filter(({ closed }) => !closed);
  const searched = search.value === null ? undefined : ladderWithBracket(searchBracket.value);
  const ladder = searched?.game === game ? searched : chosenLadder(game);
  return (
    <>
      {ladder && !ladder.closed ? (
        <>
          <p>
            A match against another player. It is rated, unless it says otherwise when it starts.{" "}
            <Link href={`/ladders/${ladder.id}`}>See the standings</Link>
          </p>
          {open.length > 1 && (
            <Select
              label="Ladder"
              value={ladder.id}
              disabled={search.value !== null}
              options={open.map((each) => [each.id, [each.name, gearLabel(each)].filter(Boolean).join(", ")])}
              onChange={(id) => chooseLadder(open.find((each) => each.id === id) ?? ladder)}
            />
          )}
          <LadderTerms ladder={ladder} />
        </>
      ) : (
        <p>This game has no open ladder. {ladder && <Link href={`/ladders/${ladder.id}`}>See the standings</Link>}</p>
      )}
      <QueueButton ladder={ladder} loadout={loadout} />
    </>
  );
}

/** The lobby's card. It loads by itself, so that the rest of the lobby does not wait for it. */
export function LadderQueue({ game, loadout }: { game: string; loadout: Loadout }): VNode {
  return (
    <section class="card stack">
      <h2>The ladder</h2>
      <Loaded from={useLoad(loadLadders)} inline>
        {() => <LadderChoice key={game} game={game} loadout={loadout} />}
      </Loaded>
    </section>
  );
}
