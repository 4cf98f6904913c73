import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { bySeat } from "../../rules/game/seats.ts";
import type { Standing } from "../../rules/tournament/tournament.ts";
import { findCards } from "../../store/players.ts";
import { keyOwner, type Subscriber } from "../../store/webhooks.ts";
import type { Destination } from "../base/outbox.ts";
import { endpointActor, matchActor } from "../base/stubs.ts";
import { startMatch } from "../match/start.ts";
import { listensFor, MESSAGES_PER_CALL, messageOf } from "../webhook/messages.ts";
import { enteredLoadout } from "./entry-details.ts";
import type { MatchCommand, StoredTournament, TournamentEvent, TournamentStorage } from "./storage.ts";
import { playableTerms } from "./terms.ts";
import { standingView } from "./view.ts";

export const NOTICES = "notices";
/** A leg keeps to one lane, so that it is made before it is stopped. Stored cursors depend on this number. */
const LANES = 6;
const COMMANDS_PER_LANE = 16;

export interface OutboxContext {
  env: Env;
  records: TournamentStorage;
  stored: StoredTournament;
  matchIdOf(legKey: string): string;
  /** Hears that these legs' matches exist. */
  made(legKeys: string[]): void;
  /** Hears that a leg's match was called off before it started. */
  calledOff(legKey: string): Promise<void>;
  /** The journal positions carried out in a batch that has not finished, so that its retry makes progress. */
  done: Set<number>;
}

export function laneOf(legKey: string): string {
  return `lane:${[...legKey].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % LANES}`;
}

export function destinationsOf(context: OutboxContext): Destination[] {
  const { tops, subscribers, unmade } = context.stored.notes;
  const lanes = Object.entries(tops).filter(([lane]) => lane !== NOTICES);
  // A notice may name a match, so it waits for those ordered before it.
  const lastNotice = Math.min(tops[NOTICES] ?? 0, Math.min(...Object.values(unmade)) - 1);
  return [
    ...lanes.map(([name, upTo]) => ({ name, upTo, send: (after: number) => carryOut(context, name, after) })),
    ...subscribers
      .filter(({ from }) => from < lastNotice)
      .map((each) => ({
        name: `endpoint:${each.id}`,
        upTo: lastNotice,
        send: (after: number) => notify(context, each, Math.max(after, each.from), lastNotice),
      })),
  ];
}

function refsOf({ details }: StoredTournament, playerIds: string[]): Record<string, string> {
  return Object.fromEntries(
    playerIds.flatMap((id) => {
      const ref = details.get(id)?.ref;
      return ref ? [[id, ref]] : [];
    }),
  );
}

/** Carries out a batch of a lane's commands. Different legs go at the same time, and each leg's commands in order. */
async function carryOut(context: OutboxContext, lane: string, after: number): Promise<number | undefined> {
  const { records, done } = context;
  const lines = records.lines<MatchCommand>(lane, after, COMMANDS_PER_LANE);
  const byLeg = Map.groupBy(lines, ({ line }) => line.legKey);
  await Promise.all(
    [...byLeg.values()].map(async (commands, i) => {
      // The local runtime reads no request while it has work ready, so a large round must leave it gaps.
      await scheduler.wait(1 + i * 5);
      for (const { n, line } of commands) {
        if (!done.has(n)) await (line.type === "make" ? makeLeg(context, line) : stopLeg(context, line));
        done.add(n);
      }
    }),
  );
  context.made(lines.flatMap(({ line }) => (line.type === "make" ? [line.legKey] : [])));
  for (const { n } of lines) done.delete(n);
  return lines.at(-1)?.n;
}

async function stopLeg(
  context: OutboxContext,
  { legKey, winner, unlessStarted }: Extract<MatchCommand, { type: "stop" }>,
): Promise<void> {
  const stopped = await matchActor(context.env, context.matchIdOf(legKey)).rule(winner, {
    unlessStarted,
    quietly: true,
  });
  // Any other stop was recorded when it was ordered.
  if (stopped && unlessStarted) await context.calledOff(legKey);
}

async function makeLeg(
  { env, stored, matchIdOf }: OutboxContext,
  order: Extract<MatchCommand, { type: "make" }>,
): Promise<void> {
  const { id: tournamentId, keyId, terms, conditions } = stored.config;
  const players = bySeat((seat) => order[seat]);
  const leg = {
    tournamentId,
    key: order.legKey,
    keyId,
    refs: refsOf(stored, [players.a, players.b]),
    entered: bySeat((seat) => enteredLoadout(stored.details.get(players[seat]))),
    locked: conditions.loadouts === "locked",
    normalized: conditions.gear === "normalized",
  };
  await startMatch(env, {
    id: matchIdOf(order.legKey),
    origin: "tournament",
    terms: playableTerms(env.games, stored) ?? terms,
    seats: bySeat((seat) => ({ playerId: players[seat] })),
    maker: keyId,
    leg,
  });
}

async function notify(
  { env, records, stored }: OutboxContext,
  subscriber: Subscriber,
  after: number,
  upTo: number,
): Promise<number | undefined> {
  const { id: tournamentId, keyId } = stored.config;
  const isOrganizer = subscriber.owner === keyOwner(keyId);
  const lines = records.lines<TournamentEvent>(NOTICES, after, MESSAGES_PER_CALL).filter(({ n }) => n <= upTo);
  const messages = [];
  for (const { line } of lines.filter(({ line }) => listensFor(subscriber, line.type))) {
    const { type, at, sequence, about } = line;
    const data = { sequence, tournamentId, ...line.data, ...(isOrganizer && { refs: refsOf(stored, about) }) };
    if (line.data.standings) {
      const cards = new Map((await findCards(env.DB, about)).map((card) => [card.id, card]));
      const directory = { cards, details: isOrganizer ? stored.details : undefined };
      Object.assign(data, {
        standings: (line.data.standings as Standing[]).map((each) => standingView(each, directory)),
      });
    }
    messages.push(messageOf(tournamentId, { type, timestamp: iso(at), data }));
  }
  if (messages.length > 0) await endpointActor(env, subscriber.id).receive(messages);
  return lines.at(-1)?.n;
}
