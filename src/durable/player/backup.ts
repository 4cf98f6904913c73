import { levelOf } from "../../rules/game/bot-levels.ts";
import type { BackupHooks } from "../base/dump.ts";
import { PlayerStorage } from "./storage.ts";

export const PLAYER_BACKUP: BackupHooks = {
  describe(storage) {
    const { account, matches } = new PlayerStorage(storage).data;
    // Only the ids are read, since a long history would not fit in memory.
    const ids = (query: string) => [...storage.sql.exec(query).raw<[string | null]>()].flatMap(([id]) => id ?? []);
    const past = ids("SELECT matchId FROM history UNION SELECT matchId FROM requests");
    const opponents = ids("SELECT DISTINCT body ->> '$.summary.opponentId' FROM history").filter((id) => !levelOf(id));
    return {
      region: account?.region,
      links: [
        ...[...matches.map(({ matchId }) => matchId), ...past].map((id) => `match:${id}`),
        ...opponents.map((id) => `player:${id}`),
      ],
    };
  },
};
