import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { other, SEATS } from "../../rules/game/seats.ts";
import type { MatchEvent } from "../../rules/referee/events.ts";
import type { Ending } from "../../rules/referee/match.ts";
import type { Report } from "../../rules/tournament/tournament.ts";
import { recordMatch } from "../../store/history.ts";
import { rateMatch } from "../../store/ratings.ts";
import { keyOwner, type Subscriber } from "../../store/webhooks.ts";
import type { Destination } from "../base/outbox.ts";
import { endpointActor, playerActor, tournamentActor } from "../base/stubs.ts";
import { listensFor, MESSAGES_PER_CALL, messageOf } from "../webhook/messages.ts";
import type { FinalRecord } from "./final-record.ts";
import type { MatchSnapshot } from "./snapshot.ts";

/** A void match is played again. One that ran too long is a draw, since a second would probably do the same. */
const REPORTS_OF_ABORTS: Record<string, Report> = {
  ruling: { kind: "void" },
  retired: { kind: "void" },
  "too-long": { kind: "played", winner: null },
};

function reportOf(ending: Ending): Report {
  if ("abortReason" in ending) return REPORTS_OF_ABORTS[ending.abortReason] ?? { kind: "forfeit", absent: [...SEATS] };
  const { winner, reason } = ending.result;
  return reason === "forfeit" && winner ? { kind: "forfeit", absent: [other(winner)] } : { kind: "played", winner };
}

/** Who must hear that the match is over. Each has that one thing to hear. */
export function endingDestinations(env: Env, { match, fixture }: MatchSnapshot, final: FinalRecord): Destination[] {
  const { setup, seats, ending } = match;
  if (!ending) return [];
  const sends: Record<string, Destination["send"]> = {};
  for (const seat of SEATS) {
    const { player } = seats[seat];
    if (!player || seat === fixture.bot?.seat) continue;
    sends[`player:${seat}`] = () => playerActor(env, player).finish(setup.id, setup.game, final.habits[seat] ?? {});
  }
  if ("result" in ending && seats.a.player && seats.b.player) {
    const { id, game, ruleset, origin, rated } = setup;
    const players = { a: seats.a.player, b: seats.b.player };
    const record = { id, game, ruleset: ruleset.id, origin, rated, endedAt: ending.at, players, result: ending.result };
    sends.history = () =>
      rated && fixture.bracket ? rateMatch(env.DB, record, fixture.bracket) : recordMatch(env.DB, record);
  }
  const { leg } = fixture;
  if (leg) sends.tournament = () => tournamentActor(env, leg.tournamentId).report(leg.key, reportOf(ending));
  return Object.entries(sends).map(([name, send]) => ({ name, upTo: 1, send }));
}

/** A webhook endpoint's cursor is the sequence number of the last event that it was sent. */
export function endpointDestination(
  env: Env,
  { match, fixture: { leg } }: MatchSnapshot,
  subscriber: Subscriber,
  events: MatchEvent[],
): Destination {
  const matchId = match.setup.id;
  const about = leg && {
    tournamentId: leg.tournamentId,
    ...(subscriber.owner === keyOwner(leg.keyId) && { refs: leg.refs }),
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
        // An Idempotency-Key can make a match anew, under the same id, once the first has expired.
        .map((event) => messageOf(`${matchId}:${match.setup.createdAt}`, event));
      await endpointActor(env, subscriber.id).receive(messages);
      return batch.at(-1)?.sequence;
    },
  };
}
