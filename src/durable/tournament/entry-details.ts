/** The private details of an entry. The organizer can see the ref, and loadouts are never shown. */
export interface EntryDetails {
  /** The loadout that the organizer chose, or else the game's example loadout without gear. */
  loadout: unknown;
  /**
   * The loadout that the player chose. It is separate so that the organizer can neither replace it nor test guesses.
   */
  ownLoadout?: unknown;
  ref: string | null;
  /** The requested seed. Starting renumbers `Entrant.seed`, so this is needed to tell a retry from a change. */
  seed: number | null;
}

/** A request to enter a player. An omitted field keeps its value from any earlier entry. */
export interface EntryRequest {
  playerId: string;
  rating: number;
  /** True if the request is from the player, not the organizer. */
  bySelf?: boolean;
  seed?: number;
  ref?: string;
  loadout?: unknown;
}

export function enteredLoadout(details: EntryDetails | undefined): unknown {
  return details?.ownLoadout ?? details?.loadout;
}

/** Returns the details with these entries applied, or the same map if nothing changes. */
export function withEntries(
  before: Map<string, EntryDetails>,
  requests: EntryRequest[],
  defaultLoadout: unknown,
): Map<string, EntryDetails> {
  const changed = requests.flatMap(({ playerId, bySelf, loadout, ref, seed }): [string, EntryDetails][] => {
    const old = before.get(playerId);
    const details = {
      loadout: (bySelf ? undefined : loadout) ?? old?.loadout ?? defaultLoadout,
      ownLoadout: (bySelf ? loadout : undefined) ?? old?.ownLoadout,
      ref: ref ?? old?.ref ?? null,
      seed: seed ?? old?.seed ?? null,
    };
    return JSON.stringify(details) === JSON.stringify(old) ? [] : [[playerId, details]];
  });
  return changed.length === 0 ? before : new Map([...before, ...changed]);
}
