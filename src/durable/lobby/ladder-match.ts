import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { type BySeat, bySeat } from "../../rules/game/seats.ts";
import { DEFAULT_OPTIONS } from "../../rules/referee/options.ts";
import { startMatch } from "../match/start.ts";
import { withSubscribers } from "../webhook/messages.ts";
import type { QueueRequest } from "./tickets.ts";

const OPTIONS = { ...DEFAULT_OPTIONS, reserveSeconds: 60 };

/** Idempotent. */
export async function startLadderMatch(
  env: Env,
  id: string,
  bracket: string,
  pair: BySeat<QueueRequest>,
): Promise<void> {
  const { game = env.games.ladderGame.id, gameVersion, ruleset, entrant } = pair.a;
  const outcome = await startMatch(env, {
    id,
    origin: "ladder",
    terms: { game, gameVersion, ruleset, options: OPTIONS },
    seats: bySeat((seat) => pair[seat].entrant),
    subscribers: withSubscribers(entrant.subscribers, pair.b.entrant.subscribers),
    ladder: { bracket, ratedPerDay: entrant.rated ? settingsOf(env).RATED_PER_PAIR_PER_DAY : 0 },
  });
  if (!outcome.ok) throw new Error(outcome.refusal.detail);
}
