import type { Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import type { Refusal } from "../../api/problems.ts";
import { matchActor, newId } from "../../durable/base/stubs.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { derive } from "../../platform/secrets.ts";
import type { Claims } from "../../platform/tokens.ts";
import { levelOf } from "../../rules/game/bot-levels.ts";
import { rulesetIn } from "../../rules/game/catalog.ts";
import { gameVersionOf } from "../../rules/game/contract.ts";
import { bySeat, other } from "../../rules/game/seats.ts";
import type { Region } from "../../rules/regions.ts";
import { findAccount } from "../../store/players.ts";
import { findWebhooks, ownersOf } from "../../store/webhooks.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { admit } from "../players/accounts.ts";
import { botFor, participantOf, startAndWait } from "./create.ts";
import { joinMatch } from "./join.ts";
import { matchAt } from "./long-poll.ts";

const NO_RULES: Refusal = {
  code: "wrong_status",
  detail: "The server no longer hosts that game or ruleset. Make a new challenge.",
};
const NO_OPPONENT: Refusal = { code: "wrong_status", detail: "There is no opponent to ask. Make a new challenge." };

/** Makes the rematch of a match that is over, or joins it. It is played under the newest version of the game. */
export async function rematch(
  c: Ctx,
  claims: Claims,
  lastId: string,
  request: { loadout?: unknown; region?: Region },
  wait?: number,
): Promise<Json<MatchView>> {
  const { env } = c;
  const { setup, seat, loadouts, rematchId } = unwrap(await matchAt(env, lastId).termsFor(claims.playerId));
  const account = await admit(c, claims, request.region);
  const game = env.games.newest(setup.game);
  const ruleset = game && rulesetIn(game, setup.ruleset);
  if (!game || !ruleset) throw new RefusalError(NO_RULES);
  const loadout = unwrap(resolveLoadout(game, request.loadout ?? loadouts[seat]));
  const id = rematchId ?? newId(env.MATCHES, derive(env, "rematch", lastId));
  const terms = { game: game.id, gameVersion: gameVersionOf(game), ruleset, options: setup.options };
  const plan = { id, mayExist: true, terms };

  const level = levelOf(setup.players.b);
  if (level) {
    const bot = botFor(game, level, unwrap(resolveLoadout(game, loadouts.b, { path: ["opponent", "loadout"] })));
    const seats = { a: participantOf(account, loadout), b: bot };
    const view = await startAndWait(
      env,
      { ...plan, origin: "bot", seats, subscribers: account.subscribers },
      account.id,
      wait,
    );
    await matchActor(env, lastId).offerRematch(id);
    return view;
  }
  if (rematchId === null) {
    const opponent = await findAccount(env.DB, setup.players[other(seat)] ?? "");
    if (!opponent) throw new RefusalError(NO_OPPONENT);
    const seats = bySeat((each) => (each === seat ? participantOf(account, loadout) : participantOf(opponent)));
    const subscribers = await findWebhooks(env.DB, ownersOf([account, opponent]));
    await startAndWait(env, { ...plan, origin: "challenge", seats, subscribers }, account.id);
    await matchActor(env, lastId).offerRematch(id);
  }
  // This is a repeat for whoever made the match. If both asked at once, it seats the one who came second.
  return joinMatch(env, id, account, loadout, wait);
}
