import type { BackupHooks } from "../base/dump.ts";
import { derivedMatchId } from "./match-ids.ts";
import { TournamentStorage } from "./storage.ts";

export const TOURNAMENT_BACKUP: BackupHooks = {
  describe(storage, env) {
    const records = new TournamentStorage(storage);
    const stored = records.load();
    if (!stored) return { links: [] };
    const restored = new Map(records.restoredMatchIds());
    const matchIds = records
      .legKeys()
      .map((legKey) => [legKey, restored.get(legKey) ?? derivedMatchId(env, stored.config, legKey)]);
    return {
      links: [
        ...stored.tournament.entrants.map(({ playerId }) => `player:${playerId}`),
        ...matchIds.map(([, id]) => `match:${id}`),
      ],
      extra: matchIds,
    };
  },

  /** Another deployment derives other ids for the same legs, so those of the matches made so far are stored. */
  afterLoad(storage, _env, { extra = [] }) {
    new TournamentStorage(storage).saveRestoredMatchIds(extra as [string, string][]);
  },
};
