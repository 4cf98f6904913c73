import type { Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import type { Refusal } from "../../api/problems.ts";
import { matchActor, newId } from "../../durable/base/stubs.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { startMatch } from "../../durable/match/start.ts";
import { derive } from "../../platform/secrets.ts";
import type { Claims } from "../../platform/tokens.ts";
import { levelOf } from "../../rules/game/bot-levels.ts";
import { rulesetIn } from "../../rules/game/catalog.ts";
import { gameVersionOf } from "../../rules/game/contract.ts";
import { mapSeats } from "../../rules/game/seats.ts";
import { canonicalJson } from "../../rules/referee/commitment.ts";
import type { Region } from "../../rules/regions.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { withAccountErrorsFirst } from "../players/accounts.ts";
import { botSeat, callerSeat, startAndWait } from "./create.ts";
import { joinMatch } from "./join.ts";
import { matchAt } from "./long-poll.ts";

const NO_RULES: Refusal = {
  code: "wrong_status",
  detail: "The server no longer hosts that game or ruleset. Make a new challenge.",
};
const NO_OPPONENT: Refusal = { code: "wrong_status", detail: "There is no opponent to ask. Make a new challenge." };

/** Creates or joins the rematch of a match that is over. The rematch uses the newest version of the game. */
export async function rematch(
  c: Ctx,
  claims: Claims,
  lastId: string,
  request: { loadout?: unknown; region?: Region },
  wait?: number,
): Promise<Json<MatchView>> {
  const { env } = c;
  const { setup, seat, loadouts, rematchId } = unwrap(await matchAt(env, lastId).termsFor(claims.playerId));
  const { game, terms, loadout } = await withAccountErrorsFirst(env, claims, () => {
    const game = env.games.newest(setup.game);
    const ruleset = game && rulesetIn(game, setup.ruleset);
    const hasSameSeats = ruleset && canonicalJson(game.teams?.(ruleset) ?? null) === canonicalJson(setup.teams ?? null);
    if (!game || !ruleset || !hasSameSeats) throw new RefusalError(NO_RULES);
    const terms = { game: game.id, gameVersion: gameVersionOf(game), ruleset, options: setup.options };
    return { game, terms, loadout: unwrap(resolveLoadout(game, request.loadout ?? loadouts[seat])) };
  });
  const id = rematchId ?? newId(env.MATCHES, derive(env, "rematch", lastId));
  const plan = { id, mayExist: true, isRematch: true, terms };
  const others = Object.values(setup.players).filter((each) => each !== claims.playerId);
  const own = callerSeat(c, claims, loadout, others.some(levelOf), request.region);
  const seats = mapSeats(setup.players, (playerId, each) => {
    const level = levelOf(playerId);
    if (level)
      return botSeat(game, level, unwrap(resolveLoadout(game, loadouts[each], { path: ["opponent", "loadout"] })));
    return each === seat ? own : playerId === null ? null : { playerId };
  });

  if (others.every(levelOf)) {
    const view = await startAndWait(env, { ...plan, origin: "bot", seats }, own.playerId, wait);
    await matchActor(env, lastId).offerRematch(id);
    return view;
  }
  if (rematchId === null) {
    if (others.includes(null)) throw new RefusalError(NO_OPPONENT);
    const started = await startMatch(env, { ...plan, origin: "challenge", seats }, own.playerId);
    if (!started.ok) throw new RefusalError(started.refusal.code === "not_found" ? NO_OPPONENT : started.refusal);
    await matchActor(env, lastId).offerRematch(id);
  }
  // Joining changes nothing for the player who created the rematch. If both asked at once, it seats the second.
  return joinMatch(c, claims, id, { ...request, loadout }, wait);
}
