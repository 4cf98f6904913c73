import { fromJson, type Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { enterMatch } from "../../durable/player/active-matches.ts";
import type { Env } from "../../platform/env.ts";
import { cardOf } from "../../store/players.ts";
import type { AccountWithWebhooks } from "../../store/webhooks.ts";
import { unwrap } from "../http/context.ts";
import { callAndWait, matchAt } from "./long-poll.ts";

export async function joinMatch(
  env: Env,
  id: string,
  account: AccountWithWebhooks,
  loadout: unknown,
  wait?: number,
): Promise<Json<MatchView>> {
  const joiner = { card: cardOf(account), subscribers: account.subscribers };
  const { you, seats, region, game } = fromJson(
    unwrap(await matchAt(env, id).join(joiner, loadout, { dryRun: true })).view,
  );
  if (!you || !seats[you]?.joined) {
    unwrap(await enterMatch(env, account.id, { matchId: id, region, game, origin: "challenge", role: "seated" }));
  }
  return callAndWait(env, id, account.id, { wait }, async (match, until) => {
    const outcome = await match.join(joiner, loadout, { until });
    // Somebody else has taken the seat since the dry run.
    if (!outcome.ok) await playerActor(env, account.id).leave([id]);
    return outcome;
  });
}
