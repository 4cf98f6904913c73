import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { MatchEvent } from "../../rules/referee/events.ts";
import { seatsOf } from "../../rules/referee/match.ts";
import { isKey, isPlayer, keyOwner, type Subscriber } from "../../store/webhooks.ts";
import type { Cursors, Destination } from "../base/outbox.ts";
import { findSubscribers } from "../indexer/client.ts";
import { sendToEndpoint } from "../webhook/client.ts";
import { listensFor, MESSAGES_PER_CALL, messageOf } from "../webhook/messages.ts";
import { ladderPlaceOf, type MatchSnapshot } from "./snapshot.ts";
import type { Notes } from "./storage.ts";

const LOOKUPS = "subscribers";

export function mayHaveSubscribers({ subscribers, lookups = [], cursors }: Notes): boolean {
  return subscribers.length > 0 || (cursors[LOOKUPS]?.sent ?? 0) < lookups.length;
}

/** While a lookup is unanswered, a key's endpoint waits for the external id of the player who has just joined. */
export function readySubscribers({ subscribers, lookups = [] }: Notes, cursors: Cursors): Subscriber[] {
  const isLookingUp = (cursors[LOOKUPS]?.sent ?? 0) < lookups.length;
  return subscribers.filter(({ owner }) => !(isLookingUp && isKey(owner)));
}

/** A match finds its webhooks after it has answered. They miss nothing, since its events are rebuilt from its log. */
export function subscriberLookups(
  env: Env,
  { match, fixture }: MatchSnapshot,
  { lookups = [] }: Notes,
  add: (found: Subscriber[]) => void,
): Destination {
  return {
    name: LOOKUPS,
    upTo: lookups.length,
    async send(after) {
      const mayListen = (owner: string) => !isPlayer(owner) || settingsOf(env).PLAYER_WEBHOOKS === "on";
      const due = lookups.slice(after).map(({ owners, at }) => ({ owners: owners.filter(mayListen), at }));
      const playerIds = seatsOf(match.setup).flatMap((seat) => match.seats[seat]?.player ?? []);
      add(await findSubscribers(env, fixture.region, due, playerIds));
    },
  };
}

/**
 * An endpoint's cursor is the sequence number of the last event that it was sent. It is saved at once. Left for the next
 * move, it would be lost whenever the match slept, and repeats would be common.
 */
export function endpointDestination(
  env: Env,
  { match, fixture }: MatchSnapshot,
  subscriber: Subscriber,
  events: MatchEvent[],
): Destination {
  const { id: matchId, game, ruleset, origin, rated, teams } = match.setup;
  const { leg, metadata } = fixture;
  const about = {
    game,
    ruleset: ruleset.id,
    origin,
    rated,
    teams,
    ...ladderPlaceOf(fixture),
    metadata,
    externalIds: subscriber.externalIds,
    tournamentId: leg?.tournamentId,
    refs: leg && subscriber.owner === keyOwner(leg.keyId) ? leg.refs : undefined,
  };
  return {
    name: `endpoint:${subscriber.id}`,
    upTo: events.findLast(({ type }) => listensFor(subscriber, type))?.sequence ?? 0,
    async send(after) {
      const batch = events.filter(({ sequence }) => sequence > after).slice(0, MESSAGES_PER_CALL);
      const messages = batch
        .map(({ sequence, type, at, players, data }) => ({
          type,
          timestamp: iso(at),
          data: { sequence, matchId, players, ...about, ...data },
        }))
        .filter(({ type }) => listensFor(subscriber, type))
        // An Idempotency-Key can make a new match with the same id once the first has been deleted.
        .map((event) => messageOf(`${matchId}:${match.setup.createdAt}`, event));
      await sendToEndpoint(env, subscriber.id, messages);
      return batch.at(-1)?.sequence;
    },
  };
}
