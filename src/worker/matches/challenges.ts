import { fromJson, type Json } from "../../api/json.ts";
import type { MatchView } from "../../api/matches.ts";
import { matchActor, playerActor } from "../../durable/base/stubs.ts";
import type { NewMatch } from "../../durable/match/actor.ts";
import type { Env } from "../../platform/env.ts";
import { type BySeat, bySeat, SEATS } from "../../rules/game/seats.ts";
import { DEFAULT_REGION, placeBetween } from "../../rules/regions.ts";
import { type Account, cardOf } from "../../store/players.ts";
import { type AccountWithWebhooks, findWebhooks, ownersOf, type Subscriber } from "../../store/webhooks.ts";
import { unwrap } from "../http/context.ts";
import { callAndWait, matchAt } from "../http/long-poll.ts";
import { regionOf } from "../players/accounts.ts";
import { enter } from "../players/active-matches.ts";
import type { Terms } from "../rulesets/lookup.ts";

/** A match that players or a key ask for. Whoever has a loadout here sits down at once, and the others are invited. */
export interface Challenge extends Pick<NewMatch, "requestHash" | "loadouts"> {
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
  const plan: NewMatch = {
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
    unwrap(outcome);
    entered.push(player);
  }
  return callAndWait(env, id, caller, { wait, region }, (match, until) => match.create(plan, caller, until));
}

export async function joinMatch(
  env: Env,
  id: string,
  account: AccountWithWebhooks,
  loadout: unknown,
  wait?: number,
): Promise<Json<MatchView>> {
  const card = cardOf(account);
  const joiner = { card, subscribers: account.subscribers };
  const { you, seats, region } = fromJson(unwrap(await matchAt(env, id).join(joiner, loadout, { dryRun: true })).view);
  if (!you || !seats[you]?.joined) unwrap(await enter(env, card.id, { matchId: id, region, role: "seated" }));
  return callAndWait(env, id, card.id, { wait }, async (match, until) => {
    const outcome = await match.join(joiner, loadout, { until });
    // Somebody else took the seat since the dryRun.
    if (!outcome.ok) await playerActor(env, card.id).leave([id]);
    return outcome;
  });
}
