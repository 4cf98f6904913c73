import type { Json } from "../../api/json.ts";
import type { MatchRequest, MatchView } from "../../api/matches.ts";
import { invalidField } from "../../api/problems.ts";
import { newId } from "../../durable/base/stubs.ts";
import { refusalOfLevel } from "../../durable/match/challenges.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { type BotSeat, type MatchPlan, type PlayerSeat, startMatch } from "../../durable/match/start.ts";
import type { Env } from "../../platform/env.ts";
import type { Claims } from "../../platform/tokens.ts";
import type { Level } from "../../rules/game/bot-levels.ts";
import type { Game } from "../../rules/game/contract.ts";
import { ALL_SEATS, type AnySeat, byAnySeat, mapSeats, opponentsOf, type Teams } from "../../rules/game/seats.ts";
import type { Region } from "../../rules/regions.ts";
import { keyOwner, playerOwner } from "../../store/webhooks.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { checkedPlayerId, requestRegion, withAccountErrorsFirst } from "../players/accounts.ts";
import { asHashed, matchConfigForKey, matchConfigOf, refuseOtherSeats } from "../rulesets/lookup.ts";
import { callAndWait } from "./long-poll.ts";

/** The seat of the player who is making the match, which counts against one of their daily quotas. */
export function callerSeat(
  c: Ctx,
  { playerId, epoch }: Claims,
  loadout: unknown,
  isAgainstBot: boolean,
  region?: Region,
): PlayerSeat {
  const quota = isAgainstBot ? "botMatches" : "challenges";
  return { playerId, epoch, unbanned: true, quota, loadout, region: requestRegion(c, region) };
}

export function botSeat(game: Game, bot: Level, loadout: unknown): BotSeat {
  const refusal = refusalOfLevel(game, bot, "opponent.bot");
  if (refusal) throw new RefusalError(refusal);
  return { bot, loadout };
}

export function startAndWait(
  env: Env,
  plan: MatchPlan,
  caller: string | null,
  wait?: number,
): Promise<Json<MatchView>> {
  return callAndWait(env, caller, { wait }, (until) => startMatch(env, plan, caller, until));
}

function refuseFields(request: MatchRequest, caller: string, names: (keyof MatchRequest)[]): void {
  const field = names.find((name) => name in request);
  if (!field) return;
  throw new RefusalError(
    invalidField(
      field,
      `Not for a ${caller}: a player gives loadout, and a key gives players, and may fix their loadouts`,
    ),
  );
}

/** Plans a match between the players that an API key names. All are invited. */
export async function planForKey(c: Ctx, keyId: string, request: MatchRequest): Promise<MatchPlan> {
  refuseFields(request, "key", ["loadout", "seat", "opponent", "region"]);
  const terms = await matchConfigForKey(c.env, request, keyId);
  const { players = [], loadouts } = request;
  const game = c.env.games.newest(terms.game) as Game;
  const teams = game.teams?.(terms.ruleset);
  const needed = teams?.flat().length ?? 2;
  if (players.length !== needed || new Set(players).size < needed) {
    throw new RefusalError(invalidField("players", `Name ${["two", "three", "four"][needed - 2]} different players`));
  }
  if (loadouts) refuseOtherSeats(game, terms.ruleset, loadouts, "loadouts");
  const fixedLoadouts =
    loadouts &&
    mapSeats(loadouts, (offered, seat) => unwrap(resolveLoadout(game, offered, { path: ["loadouts", seat] })));
  const { name, requestHash } = idempotencyOf(c, keyOwner(keyId), asHashed(request));
  return {
    // An API key has no Durable Object to remember its requests, so the match id is derived from the Idempotency-Key.
    id: newId(c.env.MATCHES, name),
    mayExist: name !== undefined,
    requestHash,
    origin: "challenge",
    terms,
    maker: keyId,
    fixedLoadouts,
    metadata: request.metadata,
    seats: byAnySeat(teams, (seat) => ({
      playerId: checkedPlayerId(players[ALL_SEATS.indexOf(seat)] ?? ""),
      unbanned: true,
    })),
  };
}

function ownSeat(teams: Teams | null | undefined, wanted: AnySeat | undefined): AnySeat {
  if (wanted === undefined) return "a";
  const seats = teams?.flat().sort();
  if (seats?.includes(wanted)) return wanted;
  const cause = seats ? `The ruleset has the seats ${seats.join(", ")}` : "Only a ruleset with teams lets you choose";
  throw new RefusalError(invalidField("seat", cause));
}

/** Plans a player's match: an open challenge, a challenge to one player, or a bot match. */
export function planForPlayer(c: Ctx, claims: Claims, request: MatchRequest): Promise<MatchPlan> {
  refuseFields(request, "player", ["players", "loadouts"]);
  const { env } = c;
  return withAccountErrorsFirst(env, claims, async () => {
    const { game, terms, keyId } = await matchConfigOf(env, request);
    const loadout = unwrap(resolveLoadout(game, request.loadout));
    const teams = game.teams?.(terms.ruleset);
    const seat = ownSeat(teams, request.seat);
    const { player, bot, loadout: offered } = request.opponent ?? {};
    if (player === claims.playerId)
      throw new RefusalError(invalidField("opponent.player", "You cannot challenge yourself"));
    const botRules = { path: ["opponent", "loadout"], fallback: game.normalize(loadout) };
    const eachBot = bot && botSeat(game, bot, unwrap(resolveLoadout(game, offered, botRules)));
    const hashed = {
      ...asHashed(request),
      ...(eachBot ? { opponent: bot, loadout: { a: loadout, b: eachBot.loadout } } : { loadout }),
    };
    const { name, requestHash } = idempotencyOf(c, playerOwner(claims.playerId), hashed);
    // The Player object remembers the Idempotency-Key, so the match can have a random id, which is faster on first use.
    const own = {
      ...callerSeat(c, claims, loadout, eachBot !== undefined, request.region),
      keyId,
      request: name && newId(env.MATCHES, name),
    };
    return {
      id: newId(env.MATCHES),
      requestHash,
      origin: eachBot ? "bot" : "challenge",
      metadata: request.metadata,
      terms,
      seats: byAnySeat(teams, (each) => {
        if (each === seat) return own;
        if (player !== undefined && each === opponentsOf(teams, seat)[0]) return { playerId: checkedPlayerId(player) };
        return eachBot ?? null;
      }),
    };
  });
}
