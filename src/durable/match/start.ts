import { type Card, placeholderCard } from "../../api/players.ts";
import { accept, type Outcome } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { randomHex } from "../../platform/secrets.ts";
import { botId, type Level, levelOf } from "../../rules/game/bot-levels.ts";
import { type BySeat, bySeat, other, SEATS, type Seat } from "../../rules/game/seats.ts";
import { REFEREE_VERSION } from "../../rules/referee/limits.ts";
import type { Origin, Setup } from "../../rules/referee/match.ts";
import { DEFAULT_REGION, placeBetween, type Region } from "../../rules/regions.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import { matchActor, playerActor } from "../base/stubs.ts";
import { enterMatch } from "../player/active-matches.ts";
import type { Entered } from "../player/actor.ts";
import type { MatchReply } from "./actor.ts";
import type { WaitCondition } from "./snapshot.ts";
import type { MatchContext } from "./storage.ts";

export type Terms = Pick<Setup, "game" | "gameVersion" | "ruleset" | "options">;

/** Whoever a seat is kept for. */
export interface Participant {
  card: Card;
  region?: Region | null;
  /** With one, they are seated at once. Without, they must join. */
  loadout?: unknown;
  /** For a deleted account, about which nothing may be stored again. */
  deleted?: boolean;
}

export interface MatchPlan {
  id: string;
  origin: Origin;
  terms: Terms;
  /** Null leaves a seat for the first who joins. */
  seats: BySeat<Participant | null>;
  subscribers: Subscriber[];
  /** For a request with an Idempotency-Key, whose match may exist already. */
  mayExist?: boolean;
  requestHash?: string;
  /** The match is rated only if the two have had fewer than `ratedPerDay` rated matches in the last day. */
  ladder?: { bracket: string; ratedPerDay: number };
  leg?: MatchContext["leg"];
}

export function botParticipant(level: Level, loadout: unknown): Participant {
  return { card: placeholderCard(botId(level)), loadout };
}

export function regionFor({ seats }: MatchPlan): Region {
  const [near = DEFAULT_REGION, far = near] = SEATS.flatMap((seat) => seats[seat]?.region ?? []);
  return placeBetween(near, far);
}

/**
 * The one way to start a match, for challenges, bots, lobbies and tournaments. It tells the players first, so that no
 * match is ever missing from a player's list. Idempotent. The reply is the view of `caller`.
 */
export async function startMatch(
  env: Env,
  plan: MatchPlan,
  caller: string | null = null,
  until?: WaitCondition,
): Promise<Outcome<MatchReply>> {
  const { id, origin, terms, seats, subscribers, requestHash = null, ladder, leg } = plan;
  const region = regionFor(plan);
  // A repeat, or a reused key, must not count against any quota.
  const exists = plan.mayExist && (await matchActor(env, id, region).exists());
  const entered = exists ? accept([]) : await enterPlayers(env, plan, region);
  if (!entered.ok) return entered;

  const players = bySeat((seat) => seats[seat]?.card.id ?? null);
  const rated = ladder !== undefined && entered.value.every((each) => each.rated);
  const [bot] = SEATS.flatMap((seat) => {
    const level = levelOf(players[seat]);
    const memory = level === "boss" ? (entered.value[0]?.habits ?? []) : [];
    return level ? [{ seat, level, seed: randomHex(16), memory }] : [];
  });
  const seated = SEATS.filter((seat) => seats[seat]?.loadout !== undefined);
  return matchActor(env, id, region).create(
    {
      setup: { id, ...terms, refereeVersion: REFEREE_VERSION, origin, rated, players },
      fixture: { region, bracket: ladder?.bracket, bot, leg },
      requestHash,
      cards: SEATS.flatMap((seat) => seats[seat]?.card ?? []),
      loadouts: Object.fromEntries(seated.map((seat) => [seat, seats[seat]?.loadout])),
      subscribers,
    },
    caller,
    until,
  );
}

/** Adds the match to each player's list. If any refuses, it is taken off the others' again. */
async function enterPlayers(env: Env, plan: MatchPlan, region: Region): Promise<Outcome<Entered[]>> {
  const { id: matchId, origin, terms, seats, ladder } = plan;
  const isInvited = (seat: Seat) => origin === "challenge" && seats[seat]?.loadout === undefined;
  const humans = SEATS.flatMap((seat) => {
    const { card, deleted } = seats[seat] ?? {};
    return card && !deleted && !levelOf(card.id) ? [{ seat, playerId: card.id }] : [];
    // A player's own quota is reported before an invited player's.
  }).sort((x, y) => Number(isInvited(x.seat)) - Number(isInvited(y.seat)));
  const outcomes = await Promise.all(
    humans.map(({ seat, playerId }) =>
      enterMatch(env, playerId, {
        matchId,
        region,
        origin,
        game: terms.game,
        role: isInvited(seat) ? "invited" : "seated",
        ladder: ladder && { opponent: seats[other(seat)]?.card.id ?? "", ratedPerDay: ladder.ratedPerDay },
      }),
    ),
  );
  const refused = outcomes.find((outcome) => !outcome.ok);
  if (!refused) return accept(outcomes.flatMap((outcome) => (outcome.ok ? [outcome.value] : [])));
  await Promise.all(humans.map(({ playerId }) => playerActor(env, playerId).leave([matchId])));
  return refused;
}
