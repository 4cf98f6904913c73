import { levelOf } from "../../rules/game/bot-levels.ts";
import type { BackupHooks } from "../base/dump.ts";
import { MatchStorage, type StoredMatch } from "./storage.ts";

/** Allows for a result that was held up on its way when the backup began. */
const LATE_RESULT_MS = 3_600_000;

function linksOf({ setup, fixture: { leg }, entries }: StoredMatch): string[] {
  const joined = entries.flatMap((entry) => (entry.type === "join" ? [entry.player] : []));
  const players = [...Object.values(setup.players), ...joined].filter((id) => id !== null && !levelOf(id));
  return [
    ...new Set(players.map((id) => `player:${id}`)),
    ...entries.flatMap((entry) => (entry.type === "rematch" ? [`match:${entry.matchId}`] : [])),
    ...(leg ? [`tournament:${leg.tournamentId}`] : []),
  ];
}

export const MATCH_BACKUP: BackupHooks = {
  describe(storage) {
    const stored = new MatchStorage(storage).load();
    return { region: stored?.fixture.region, links: stored ? linksOf(stored) : [] };
  },

  /**
   * Its players and its tournament were copied before it, so their copies may lack its result. A match that ended or was
   * voided at about that time drops those cursors, and so sends the result again. The receivers are idempotent.
   */
  afterLoad(storage, _env, { takenAt }) {
    const records = new MatchStorage(storage);
    const stored = records.load();
    const changedAt = Math.max(stored?.entries.at(-1)?.at ?? 0, stored?.notes.voided?.at ?? 0);
    if (!stored?.final || changedAt < takenAt - LATE_RESULT_MS) return;
    const { players, tournament, refunds, ...cursors } = stored.notes.cursors;
    records.save({ ...stored.notes, cursors });
  },
};
