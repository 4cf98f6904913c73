import { placeholderCard } from "../../api/players.ts";
import type { Outcome, Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { randomHex } from "../../platform/secrets.ts";
import { type Bot, studiedSeat } from "../../rules/bots/context.ts";
import type { Habits } from "../../rules/bots/habits.ts";
import { botId, type Level } from "../../rules/game/bot-levels.ts";
import { type AnySeat, type ByAnySeat, bySeat, mapSeats, seatsIn } from "../../rules/game/seats.ts";
import type { RatingScope } from "../../rules/ladder/seasons.ts";
import { REFEREE_VERSION } from "../../rules/referee/limits.ts";
import type { Origin, Setup } from "../../rules/referee/match.ts";
import { DEFAULT_REGION, placeBetween } from "../../rules/regions.ts";
import { keyOwner, ownersOf, playerOwner } from "../../store/webhooks.ts";
import { matchActor, playerActor } from "../base/stubs.ts";
import { enterMatch } from "../player/active-matches.ts";
import { BLOCKED } from "../player/blocks.ts";
import type { Entered, EntryRequest } from "../player/entering.ts";
import { requiredItems } from "../player/ownership.ts";
import type { MatchReply, NewMatch } from "./actor.ts";
import type { WaitCondition } from "./snapshot.ts";
import { botFields, type MatchContext } from "./storage.ts";

export type Terms = Pick<Setup, "game" | "gameVersion" | "ruleset" | "options">;

/** A player whom a seat is kept for, with what their own object must check. */
export interface PlayerSeat
  extends Pick<EntryRequest, "epoch" | "unbanned" | "region" | "keyId" | "request" | "quota"> {
  playerId: string;
  /** With a loadout or a ticket, they are seated at once. Otherwise they must join. */
  loadout?: unknown;
  ticketId?: string;
}

export interface BotSeat {
  bot: Level;
  loadout: unknown;
}

export interface MatchPlan {
  id: string;
  origin: Origin;
  terms: Terms;
  /** Null leaves a seat for the first who joins. */
  seats: ByAnySeat<PlayerSeat | BotSeat | null>;
  /** The API key that makes the match. */
  maker?: string;
  /** Whether the id follows from the request, so that the match may exist already. */
  mayExist?: boolean;
  isRematch?: boolean;
  requestHash?: string;
  metadata?: MatchContext["metadata"];
  /** The match is rated only if the two have had fewer than `ratedPerDay` rated matches in the last day. */
  ladder?: Required<RatingScope> & { id: string; minOpponentMatches: number; ratedPerDay: number; notAfter: number };
  leg?: MatchContext["leg"];
  fixedLoadouts?: MatchContext["fixedLoadouts"];
}

/** A refusal lists the players whose objects gave one. */
export type Started = { ok: true; value: MatchReply } | { ok: false; refusal: Refusal; refusedBy: string[] };

type Entry = { seat: AnySeat; playerId: string; outcome: Outcome<Entered> };

/**
 * The one way to start a match, for challenges, bots, lobbies and tournaments. It takes two calls in a row: to all the
 * players at once, and then to the match. Idempotent. The reply is the view of `caller`.
 */
export async function startMatch(
  env: Env,
  plan: MatchPlan,
  caller: string | null = null,
  until?: WaitCondition,
): Promise<Started> {
  const entries = await enterPlayers(env, plan);
  const entered = new Map(entries.flatMap(({ seat, outcome }) => (outcome.ok ? [[seat, outcome.value]] : [])));
  const repeatOf = [...entered.values()].find((each) => each.repeatOf)?.repeatOf;
  const refusals = entries.flatMap(({ outcome }) => (outcome.ok ? [] : [outcome.refusal]));
  if (blocksAnInvitedPlayer(plan, entered)) refusals.push(BLOCKED);
  // A full quota is temporary, so any other refusal is the one to report.
  const refusal = refusals.find(({ code }) => code !== "quota_exceeded") ?? refusals[0];

  if (!repeatOf && !refusal) {
    const match = newMatchOf(env, plan, entered);
    const reply = await matchActor(env, plan.id, match.fixture.region).create(match, caller, until);
    // A late repeat has just put a match that is over back on its players' lists. A lobby never repeats.
    if (!reply.ok || (reply.value.isOver && !plan.ladder)) await undo(env, plan.id, entries);
    return reply.ok ? reply : { ...reply, refusedBy: [] };
  }

  await undo(env, plan.id, entries);
  // A repeat must not be refused for a quota that its own first attempt used up, or for an item revoked since.
  const mayHavePassed = refusal?.code === "quota_exceeded" || refusal?.code === "not_owned";
  const earlierId = repeatOf ?? (plan.mayExist && mayHavePassed ? plan.id : undefined);
  const earlier = earlierId && (await matchActor(env, earlierId).repeat(plan.requestHash ?? null, caller, until));
  if (earlier) return earlier.ok ? earlier : { ...earlier, refusedBy: [] };
  if (repeatOf) return startMatch(env, withId(plan, repeatOf), caller, until);
  const refusedBy = entries.filter(({ outcome }) => !outcome.ok).map(({ playerId }) => playerId);
  return { ok: false, refusal: refusal as Refusal, refusedBy };
}

/** A player's own object checks their blocks against one opponent, and a rematch with teams may invite three. */
function blocksAnInvitedPlayer(plan: MatchPlan, entered: Map<AnySeat, Entered>): boolean {
  const asker = seatsIn(plan.seats).find((seat) => playerAt(plan, seat)?.loadout !== undefined);
  const blocks = (asker && entered.get(asker)?.blocks) ?? [];
  return seatsIn(plan.seats).some((seat) => blocks.includes(playerAt(plan, seat)?.playerId ?? ""));
}

/** For an Idempotency-Key whose first request got as far as the player, but not as far as the match. */
function withId(plan: MatchPlan, id: string): MatchPlan {
  const seats = mapSeats(plan.seats, (place) => place && { ...place, request: undefined });
  return { ...plan, id, seats, mayExist: true };
}

function playerAt({ seats }: MatchPlan, seat: AnySeat): PlayerSeat | null {
  const place = seats[seat];
  return place && "playerId" in place ? place : null;
}

/** Those who are seated at once come first, so that a player's own refusal is reported before an invited player's. */
async function enterPlayers(env: Env, plan: MatchPlan): Promise<Entry[]> {
  const { id: matchId, origin, terms, ladder, maker, isRematch } = plan;
  const game = env.games.exact(terms.game, terms.gameVersion);
  const isInvited = (seat: AnySeat) => origin === "challenge" && plan.seats[seat]?.loadout === undefined;
  const seats = seatsIn(plan.seats);
  const calls = seats
    .toSorted((x, y) => Number(isInvited(x)) - Number(isInvited(y)))
    .flatMap((seat) => {
      const player = playerAt(plan, seat);
      if (!player) return [];
      const { playerId, ticketId = "", loadout, ...checks } = player;
      // Of several other players, the one who counts is the one who is asking.
      const others = seats.filter((each) => each !== seat && playerAt(plan, each));
      const otherSeat = others.find((each) => !isInvited(each)) ?? others[0];
      const opponent = (otherSeat && playerAt(plan, otherSeat)?.playerId) ?? "";
      const entry: EntryRequest = {
        ...checks,
        matchId,
        origin,
        game: terms.game,
        requiredItems: game && loadout !== undefined ? requiredItems(env, game, loadout) : undefined,
        role: isInvited(seat) ? "invited" : "seated",
        // Who meets in a key's match or a tournament is the organizer's choice, so blocks do not apply.
        opponent: maker ? undefined : opponent,
        ...(isInvited(seat) && { from: maker ? keyOwner(maker) : playerOwner(opponent), isRematch }),
        ladder: ladder && { ...ladder, ticketId, opponent },
      };
      return [enterMatch(env, playerId, entry).then((outcome) => ({ seat, playerId, outcome }))];
    });
  const settled = await Promise.allSettled(calls);
  const entries = settled.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  const failure = settled.find((each) => each.status === "rejected");
  if (!failure) return entries;
  await undo(env, matchId, entries);
  throw failure.reason;
}

async function undo(env: Env, matchId: string, entries: Entry[]): Promise<void> {
  await Promise.all(
    entries.map(
      ({ playerId, outcome }) =>
        outcome.ok && outcome.value.attempt && playerActor(env, playerId).undo(matchId, outcome.value.attempt),
    ),
  );
}

/** `habits` are those of the player whom the bot studies. Only a boss is told them. */
export function newBot(seat: AnySeat, level: Level, habits: Habits[] = []): Bot {
  return { seat, level, seed: randomHex(16), memory: level === "boss" ? habits : [] };
}

function newMatchOf(env: Env, plan: MatchPlan, entered: Map<AnySeat, Entered>): NewMatch {
  const { id, origin, terms, seats, maker, requestHash = null, ladder, leg, metadata } = plan;
  const players = [...entered.values()];
  const game = env.games.exact(terms.game, terms.gameVersion);
  const teams = game?.teams?.(terms.ruleset) ?? undefined;
  const inOrder = seatsIn(seats);
  // In a tournament, a player who has never signed in has no region yet, and the other's will do.
  const regions = inOrder
    .flatMap((seat) => entered.get(seat) ?? [])
    .flatMap(({ region }) => region ?? (leg ? [] : DEFAULT_REGION));
  const [near = DEFAULT_REGION, far = near] = regions;
  const bots = inOrder.flatMap((seat) => {
    const place = seats[seat];
    return place && "bot" in place ? [newBot(seat, place.bot, entered.get(studiedSeat(teams, seat))?.habits)] : [];
  });
  const cards = mapSeats(seats, (place, seat) =>
    place && "bot" in place ? placeholderCard(botId(place.bot)) : (entered.get(seat)?.card ?? null),
  );
  const loadouts = inOrder.map((seat) => [seat, entered.get(seat)?.ladder?.loadout ?? seats[seat]?.loadout]);
  const rated = ladder !== undefined && players.every((each) => each.ladder?.rated);
  return {
    setup: {
      id,
      ...terms,
      refereeVersion: REFEREE_VERSION,
      origin,
      rated,
      players: mapSeats(cards, (card) => card?.id ?? null),
      teams,
      diceSecret: game?.usesDice?.(terms.ruleset) ? randomHex(32) : undefined,
    },
    fixture: {
      region: placeBetween(near, far),
      bracket: ladder?.bracket,
      ladder: ladder && {
        id: ladder.id,
        season: ladder.season,
        carryOver: ladder.carryOver,
        queueing: bySeat((seat) => entered.get(seat)?.ladder?.queueing),
      },
      ...botFields(bots),
      leg,
      metadata,
      fixedLoadouts: plan.fixedLoadouts,
    },
    requestHash,
    cards: inOrder.flatMap((seat) => cards[seat] ?? []),
    loadouts: Object.fromEntries(loadouts.filter(([, loadout]) => loadout !== undefined)),
    owners: ownersOf(
      players.map(({ card, keyId }) => ({ id: card.id, keyId })),
      maker,
    ),
    ratings: rated ? Object.fromEntries([...entered].map(([seat, each]) => [seat, each.ladder?.rating])) : undefined,
    notAfter: ladder?.notAfter,
    blocks: inOrder.some((seat) => seats[seat] === null) ? players.flatMap(({ blocks = [] }) => blocks) : undefined,
  };
}
