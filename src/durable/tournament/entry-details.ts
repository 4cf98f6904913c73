/** What was asked for at entry, of which only the organizer, or nobody, may be told. */
export interface EntryDetails {
  /** The organizer's, or else the game's example, normalized. */
  loadout: unknown;
  /** Kept apart, so that the organizer can neither replace the player's own choice nor test a guess against it. */
  ownLoadout?: unknown;
  ref: string | null;
  /** As asked for. The start renumbers the entrant's, so only this can tell a repeat from a change. */
  seed: number | null;
}

/** What is left out keeps the value that an earlier entry gave it. */
export interface EntryRequest {
  playerId: string;
  rating: number;
  /** The player asks, and not the organizer. */
  bySelf?: boolean;
  seed?: number;
  ref?: string;
  loadout?: unknown;
}

export function enteredLoadout(details: EntryDetails | undefined): unknown {
  return details?.ownLoadout ?? details?.loadout;
}

/** The same map if nothing differs. */
export function withEntries(
  before: Map<string, EntryDetails>,
  enrolments: EntryRequest[],
  plainLoadout: unknown,
): Map<string, EntryDetails> {
  const changed = enrolments.flatMap(({ playerId, bySelf, loadout, ref, seed }): [string, EntryDetails][] => {
    const old = before.get(playerId);
    const details = {
      loadout: (bySelf ? undefined : loadout) ?? old?.loadout ?? plainLoadout,
      ownLoadout: (bySelf ? loadout : undefined) ?? old?.ownLoadout,
      ref: ref ?? old?.ref ?? null,
      seed: seed ?? old?.seed ?? null,
    };
    return JSON.stringify(details) === JSON.stringify(old) ? [] : [[playerId, details]];
  });
  return changed.length === 0 ? before : new Map([...before, ...changed]);
}
