import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Loadout } from "../api-types.ts";
import { loadoutText } from "../games/index.ts";
import { client } from "../state/client.ts";
import { playerId } from "../state/session.ts";
import { entrantOf } from "./places.ts";
import type { FollowedTournament } from "./use-tournament.ts";

/**
 * The loadout that the server holds for the player's entry, and a function that reads it again. The loadout is undefined
 * until it has been read, and if the player has not entered.
 */
export function useEnteredLoadout({
  tournament,
}: Pick<FollowedTournament, "tournament">): [Loadout, () => Promise<void>] {
  const entrant = entrantOf(tournament, playerId.value)?.player.id;
  const [loadout, setLoadout] = useState<Loadout>(undefined);
  const reload = async () => setLoadout((await client.tournaments.ownEntry(tournament.id)).loadout);
  useEffect(() => {
    if (entrant) reload().catch(() => undefined);
    else setLoadout(undefined);
  }, [entrant]);
  return [entrant && loadout, reload];
}

/** What an entrant plays with, once the tournament has started. */
export function OwnLoadout({ tournament, guide }: FollowedTournament): VNode | null {
  const [loadout] = useEnteredLoadout({ tournament });
  if (loadout === undefined) return null;
  return (
    <p class="muted">
      You entered with: {loadoutText(loadout, guide)}.{" "}
      {tournament.loadouts === "per-match" ? "You may change it for each match." : "It is locked for the tournament."}
    </p>
  );
}
