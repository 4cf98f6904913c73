import type { Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import type { Destination } from "../base/outbox.ts";
import { matchActor } from "../base/stubs.ts";
import { ORPHAN_MS, type PlayerData } from "./storage.ts";

/** It does not say who blocked whom. */
export const BLOCKED: Refusal = {
  code: "forbidden",
  detail: "One of you has blocked the other, so you cannot play each other.",
};

export function blockedIds({ blocks }: PlayerData): string[] {
  return blocks.map(({ playerId }) => playerId);
}

/** Tells the player's matches of a change to their blocks, or of a ban, so that challenges which wait can be dropped. */
export function challengesDestination(env: Env, data: PlayerData): Destination {
  const { account, matches, challengesVersion } = data;
  return {
    name: "challenges",
    upTo: challengesVersion,
    async send() {
      if (!account) return;
      const standing = { blocks: blockedIds(data), banned: account.bannedBy !== null };
      await Promise.all(
        matches.map(async ({ matchId, region, at }) => {
          const exists = await matchActor(env, matchId, region).reviewChallenge(account.id, standing);
          if (!exists && Date.now() - at < ORPHAN_MS) throw new Error(`Match ${matchId} may still be made`);
        }),
      );
    },
  };
}
