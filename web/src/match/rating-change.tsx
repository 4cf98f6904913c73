import type { VNode } from "preact";
import type { MatchView } from "../api-types.ts";
import { useLoad } from "../components/loading.tsx";
import { signed } from "../format.ts";
import { client } from "../state/client.ts";
import { ratingChanges } from "../state/feed.ts";
import { playerId } from "../state/session.ts";

/** The history lags a result by seconds, so it is read again after a reload just then. */
const LOOKUP = { tries: 3, everyMs: 6000 };

async function findInHistory({ id, bracket, ladder }: MatchView, signal: AbortSignal) {
  for (let tries = 0; tries < LOOKUP.tries && !signal.aborted && !ratingChanges.value[id]; tries++) {
    const { items } = await client.ladder.ratingHistory(playerId.value ?? "", bracket ?? "", {
      limit: 100,
      season: ladder?.season,
    });
    const change = items.find(({ matchId }) => matchId === id);
    if (change) return { before: change.before, after: change.rating };
    await new Promise((resolve) => setTimeout(resolve, LOOKUP.everyMs));
  }
  return null;
}

/** What a rated match did to the player's rating. */
export function RatingChange({ view }: { view: MatchView }): VNode {
  const { value: recorded } = useLoad((signal) => findInHistory(view, signal));
  const change = ratingChanges.value[view.id] ?? recorded;
  if (!change) return <>Rated match.</>;
  const [before, after] = [Math.round(change.before), Math.round(change.after)];
  return (
    <>
      Your rating went from {before} to <strong>{after}</strong> ({signed(after - before)}).
    </>
  );
}
