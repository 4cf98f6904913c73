import type { Json } from "../../api/json.ts";
import type { MatchRequest, MatchView } from "../../api/matches.ts";
import { invalidField } from "../../api/problems.ts";
import { newId } from "../../durable/base/stubs.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { botParticipant, type MatchPlan, type Participant, startMatch } from "../../durable/match/start.ts";
import type { Env } from "../../platform/env.ts";
import type { Claims } from "../../platform/tokens.ts";
import type { Level } from "../../rules/game/bot-levels.ts";
import type { Game } from "../../rules/game/contract.ts";
import { type Account, cardOf, findAccount, findAccounts } from "../../store/players.ts";
import { findWebhooks, keyOwner, type Owner, ownersOf, playerOwner } from "../../store/webhooks.ts";
import { type Ctx, orNotFound, RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { admit, regionOf, unlessBanned } from "../players/accounts.ts";
import { termsOf } from "../rulesets/lookup.ts";
import { callAndWait } from "./long-poll.ts";

export function participantOf(account: Account, loadout?: unknown): Participant {
  return { card: cardOf(account), region: regionOf(account), loadout };
}

export function botFor({ id, bots: { levels } }: Game, level: Level, loadout: unknown): Participant {
  if (levels.includes(level)) return botParticipant(level, loadout);
  const choice = levels.length > 0 ? `Choose ${levels.join(" or ")}` : "Challenge a player";
  throw new RefusalError(invalidField("opponent.bot", `The game ${id} has no ${level} bot. ${choice}`));
}

export function startAndWait(
  env: Env,
  plan: MatchPlan,
  caller: string | null,
  wait?: number,
): Promise<Json<MatchView>> {
  return callAndWait(env, plan.id, caller, { wait }, (_, until) => startMatch(env, plan, caller, until));
}

function identify(c: Ctx, owner: Owner, request: object): Pick<MatchPlan, "id" | "mayExist" | "requestHash"> {
  const { name, requestHash } = idempotencyOf(c, owner, request);
  return { id: newId(c.env.MATCHES, name), mayExist: name !== undefined, requestHash };
}

function refuseFields(request: MatchRequest, caller: string, names: (keyof MatchRequest)[]): void {
  const field = names.find((name) => name in request);
  if (!field) return;
  throw new RefusalError(invalidField(field, `Not for a ${caller}: a player gives loadout, and a key gives players`));
}

/** A match between two players whom a key names. Both are invited. */
export async function planForKey(c: Ctx, keyId: string, request: MatchRequest): Promise<MatchPlan> {
  refuseFields(request, "key", ["loadout", "opponent", "region"]);
  const { terms } = await termsOf(c.env, request, keyId);
  const [first, second] = request.players ?? [];
  if (first === undefined || second === undefined || first === second) {
    throw new RefusalError(invalidField("players", "Name two different players"));
  }
  const accounts = await findAccounts(c.env.DB, [first, second]);
  const named = (id: string) => unlessBanned(orNotFound(accounts.get(id), "player"));
  const [a, b] = [named(first), named(second)];
  return {
    ...identify(c, keyOwner(keyId), request),
    origin: "challenge",
    terms,
    seats: { a: participantOf(a), b: participantOf(b) },
    subscribers: await findWebhooks(c.env.DB, ownersOf([a, b], keyId)),
  };
}

/** A player's challenge to anyone, to one other player, or to a bot. */
export async function planForPlayer(c: Ctx, claims: Claims, request: MatchRequest): Promise<MatchPlan> {
  refuseFields(request, "player", ["players"]);
  const { env } = c;
  const account = await admit(c, claims, request.region);
  const owner = playerOwner(account.id);
  const { game, terms } = await termsOf(env, request, account.keyId);
  const loadout = unwrap(resolveLoadout(game, request.loadout));
  const a = participantOf(account, loadout);
  const { player, bot: level, loadout: offered } = request.opponent ?? {};
  if (level) {
    const rules = { path: ["opponent", "loadout"], fallback: game.normalize(loadout) };
    const loadouts = { a: loadout, b: unwrap(resolveLoadout(game, offered, rules)) };
    return {
      ...identify(c, owner, { ...request, opponent: level, loadout: loadouts }),
      origin: "bot",
      terms,
      seats: { a, b: botFor(game, level, loadouts.b) },
      subscribers: account.subscribers,
    };
  }
  if (player === account.id) throw new RefusalError(invalidField("opponent.player", "You cannot challenge yourself"));
  const invited = player === undefined ? null : orNotFound(await findAccount(env.DB, player), "player");
  return {
    ...identify(c, owner, { ...request, loadout }),
    origin: "challenge",
    terms,
    seats: { a, b: invited && participantOf(invited) },
    subscribers: invited ? await findWebhooks(env.DB, ownersOf([account, invited])) : account.subscribers,
  };
}
