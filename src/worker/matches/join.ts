import { fromJson, type Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { enterMatch } from "../../durable/player/active-matches.ts";
import { isOwnershipEnforced } from "../../platform/settings.ts";
import type { Claims } from "../../platform/tokens.ts";
import type { AnySeat } from "../../rules/game/seats.ts";
import type { Region } from "../../rules/regions.ts";
import { ownersOf } from "../../store/webhooks.ts";
import type { Ctx } from "../http/context.ts";
import { requestRegion, withAccountErrorsFirst } from "../players/accounts.ts";
import { callAndWait, matchAt } from "./long-poll.ts";

/** Records the match in the Player object first, and then takes the seat in the Match object. */
export async function joinMatch(
  c: Ctx,
  claims: Claims,
  matchId: string,
  { loadout, region, seat }: { loadout?: unknown; region?: Region; seat?: AnySeat },
  wait?: number,
): Promise<Json<MatchView>> {
  const { env } = c;
  const { playerId, epoch } = claims;
  await withAccountErrorsFirst(env, claims, () => void matchAt(env, matchId));
  return callAndWait(env, playerId, { wait }, async (until) => {
    const entry = {
      matchId,
      origin: "challenge",
      role: "seated",
      epoch,
      unbanned: true,
      region: requestRegion(c, region),
      withInventory: isOwnershipEnforced(env),
    } as const;
    const entered = await enterMatch(env, playerId, entry);
    if (!entered.ok) {
      if (entered.refusal.code !== "quota_exceeded") return entered;
      // Ask the match anyway: its refusals take priority over the quota, and a player who has joined may retry.
      const matchOutcome = await matchAt(env, matchId).join(playerId, null, loadout, undefined, seat);
      if (!matchOutcome.ok) return matchOutcome;
      const { you, seats } = fromJson(matchOutcome.value.view);
      return you && seats[you]?.joined ? matchOutcome : entered;
    }
    const { card, keyId, attempt, blocks, inventory } = entered.value;
    const joiner = { card, blocks, inventory, owners: ownersOf([{ id: playerId, keyId }]) };
    const joined = await matchAt(env, matchId).join(playerId, joiner, loadout, until, seat);
    if (attempt && (!joined.ok || joined.value.isOver)) await playerActor(env, playerId).undo(matchId, attempt);
    return joined;
  });
}
