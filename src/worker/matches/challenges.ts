import { type Json, readBack } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import { matchActor, playerActor } from "../../durable/base/stubs.ts";
import type { Plan } from "../../durable/match/actor.ts";
import type { Env } from "../../platform/env.ts";
import { type BySeat, bySeat, SEATS } from "../../rules/game/seats.ts";
import { DEFAULT_REGION, placeBetween } from "../../rules/regions.ts";
import { type Account, cardOf } from "../../store/players.ts";
import { findWebhooks, type Listened, ownersOf, type Subscriber } from "../../store/webhooks.ts";
import { must } from "../http/context.ts";
import { hold, matchAt } from "../http/long-poll.ts";
import { regionOf } from "../players/accounts.ts";
import { enter } from "../players/active-matches.ts";
import type { Terms } from "../rulesets/lookup.ts";

/** A match that players or a key ask for. Whoever has a loadout here sits down at once, and the others are invited. */
export interface Challenge extends Pick<Plan, "requestHash" | "loadouts"> {
  id: string;
  /** Whether a match with this id may exist already. */
  repeatable: boolean;
  terms: Terms;
  accounts: BySeat<Account | null>;
  /** The key that made it. */
  maker?: string;
  /** The endpoints that hear of it, if they have been read already. */
  subscribers?: Subscriber[];
}

/** Enters a match's players and makes it. Safe to repeat with the same id. */
export async function makeMatch(
  env: Env,
  challenge: Challenge,
  caller: string | null,
  wait?: number,
): Promise<Json<MatchView>> {
  const { id, repeatable, terms, accounts, maker, requestHash, loadouts } = challenge;
  const players = bySeat((seat) => accounts[seat]?.id ?? null);
  const named = SEATS.flatMap((seat) => accounts[seat] ?? []);
  const [near = DEFAULT_REGION, far = near] = named.map(regionOf);
  const region = placeBetween(near, far);
  const plan: Plan = {
    setup: { id, ...terms, origin: "challenge", rated: false, players },
    fixture: { region },
    requestHash,
    cards: named.map(cardOf),
    loadouts,
    subscribers: challenge.subscribers ?? (await findWebhooks(env.DB, ownersOf(named, maker))),
  };
  // A repeat, or a reused key, must meet no quota and take no place.
  const isNew = !repeatable || !(await matchActor(env, id, region).exists());
  const entered: string[] = [];
  // Those who sit down go first: their own quota is the likelier to refuse.
  for (const seat of SEATS.toSorted((x, y) => Number(y in loadouts) - Number(x in loadouts))) {
    const player = players[seat];
    if (player === null || !isNew) continue;
    const outcome = await enter(env, player, {
      matchId: id,
      region,
      role: seat in loadouts ? "seated" : "invited",
    });
    if (!outcome.ok) await Promise.all(entered.map((each) => playerActor(env, each).leave([id])));
    must(outcome);
    entered.push(player);
  }
  return hold(env, id, caller, { wait, region }, (match, until) => match.create(plan, caller, until));
}

export async function joinMatch(
  env: Env,
  id: string,
  account: Listened,
  loadout: unknown,
  wait?: number,
): Promise<Json<MatchView>> {
  const card = cardOf(account);
  const newcomer = { card, subscribers: account.subscribers };
  const { you, seats, region } = readBack(
    must(await matchAt(env, id).join(newcomer, loadout, { rehearsal: true })).view,
  );
  if (!you || !seats[you]?.joined) must(await enter(env, card.id, { matchId: id, region, role: "seated" }));
  return hold(env, id, card.id, { wait }, async (match, until) => {
    const outcome = await match.join(newcomer, loadout, { until });
    // Somebody else took the seat since the rehearsal.
    if (!outcome.ok) await playerActor(env, card.id).leave([id]);
    return outcome;
  });
}
