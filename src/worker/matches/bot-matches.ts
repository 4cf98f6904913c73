import type { Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import { placeholderCard } from "../../api/players.ts";
import { invalidField } from "../../api/problems.ts";
import { matchActor, playerActor } from "../../durable/base/stubs.ts";
import type { NewMatch } from "../../durable/match/actor.ts";
import type { Env } from "../../platform/env.ts";
import { randomHex } from "../../platform/secrets.ts";
import { botId, type Level } from "../../rules/game/bot-levels.ts";
import type { BySeat } from "../../rules/game/seats.ts";
import { findGame } from "../../rules/games/index.ts";
import { cardOf } from "../../store/players.ts";
import type { AccountWithWebhooks } from "../../store/webhooks.ts";
import { orNotFound, RefusalError, unwrap } from "../http/context.ts";
import { callAndWait } from "../http/long-poll.ts";
import { regionOf } from "../players/accounts.ts";
import { withinQuota } from "../players/active-matches.ts";
import type { Challenge } from "./challenges.ts";

export interface Practice extends Pick<Challenge, "id" | "repeatable" | "requestHash" | "terms"> {
  account: AccountWithWebhooks;
  level: Level;
  loadouts: BySeat<unknown>;
}

/** Seats a player at a and a bot at b, and starts. Safe to repeat with the same id. */
export async function makeBotMatch(env: Env, practice: Practice, wait?: number): Promise<Json<MatchView>> {
  const { id, repeatable, requestHash, terms, account, level, loadouts } = practice;
  const { levels } = orNotFound(findGame(terms.game), "game").bots;
  if (!levels.includes(level)) {
    throw new RefusalError(
      invalidField("opponent.bot", `The game ${terms.game} has no ${level} bot. Choose ${levels.join(" or ")}`),
    );
  }
  const region = regionOf(account);

  // A repeat, or a reused key, must meet no quota and take no place.
  const isNew = !repeatable || !(await matchActor(env, id, region).exists());
  const enter = () => playerActor(env, account.id).practise({ matchId: id, region, role: "seated" }, terms.game);
  const memory = isNew ? unwrap(await withinQuota(env, account.id, enter)) : [];
  const plan: NewMatch = {
    setup: { id, ...terms, origin: "bot", rated: false, players: { a: account.id, b: botId(level) } },
    fixture: { region, bot: { seat: "b", level, seed: randomHex(16), memory: level === "boss" ? memory : [] } },
    requestHash,
    cards: [cardOf(account), placeholderCard(botId(level))],
    loadouts,
    subscribers: account.subscribers,
  };
  return callAndWait(env, id, account.id, { wait, region }, (match, until) => match.create(plan, account.id, until));
}
