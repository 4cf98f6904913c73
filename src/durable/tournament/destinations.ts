// The destinations of a tournament's outbox: lanes of commands for its matches, D1's list of entries, and webhook endpoints.
import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { bySeat } from "../../rules/game/seats.ts";
import type { Standing } from "../../rules/tournament/tournament.ts";
import { findCards } from "../../store/players.ts";
import { keyOwner, type Subscriber } from "../../store/webhooks.ts";
import type { Destination } from "../base/outbox.ts";
import { matchActor } from "../base/stubs.ts";
import { startMatch } from "../match/start.ts";
import { sendToEndpoint } from "../webhook/client.ts";
import { listensFor, MESSAGES_PER_CALL, messageOf } from "../webhook/messages.ts";
import { enteredLoadout } from "./entry-details.ts";
import { nextMatchConfig } from "./next-match-config.ts";
import type { MatchCommand, StoredTournament, TournamentEvent, TournamentStorage } from "./storage.ts";
import { standingView } from "./view.ts";

export const EVENTS_LANE = "notices";
/** All of a leg's commands use one lane, so that they stay in order. Do not change: stored cursors depend on this. */
const LANES = 6;
const COMMANDS_PER_LANE = 16;

export interface OutboxContext {
  env: Env;
  storage: TournamentStorage;
  stored: StoredTournament;
  matchIdOf(legKey: string): string;
  /** Called once these legs' matches exist. */
  onMatchesCreated(legKeys: string[]): void;
  /** Called when a leg's match was called off before it started. */
  onCalledOff(legKey: string): Promise<void>;
  indexEntrants(): Promise<void>;
  /** The journal positions already completed in an unfinished batch, so that a retry can skip them. */
  done: Set<number>;
}

export function laneOf(legKey: string): string {
  return `lane:${[...legKey].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % LANES}`;
}

export function destinationsOf(context: OutboxContext): Destination[] {
  const { tops, subscribers, unmade, entriesVersion = 0 } = context.stored.notes;
  const lanes = Object.entries(tops).filter(([lane]) => lane !== EVENTS_LANE);
  // An event may name a match, so it is not sent until the matches before it in the journal exist.
  const lastEvent = Math.min(tops[EVENTS_LANE] ?? 0, Math.min(...Object.values(unmade)) - 1);
  return [
    ...lanes.map(([name, upTo]) => ({ name, upTo, send: (after: number) => runLaneCommands(context, name, after) })),
    { name: "entries", upTo: entriesVersion, send: () => context.indexEntrants() },
    ...subscribers
      .filter(({ from }) => from < lastEvent)
      .map((each) => ({
        name: `endpoint:${each.id}`,
        upTo: lastEvent,
        send: (after: number) => notify(context, each, Math.max(after, each.from), lastEvent),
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

/** Runs a batch of a lane's commands. Different legs run concurrently, and each leg's commands run in order. */
async function runLaneCommands(context: OutboxContext, lane: string, after: number): Promise<number | undefined> {
  const { storage, done } = context;
  const lines = storage.lines<MatchCommand>(lane, after, COMMANDS_PER_LANE);
  const byLeg = Map.groupBy(lines, ({ line }) => line.legKey);
  await Promise.all(
    [...byLeg.values()].map(async (commands, i) => {
      // Stagger the legs: the local runtime accepts no requests while it has work ready, so a large round would block
      // it.
      await scheduler.wait(1 + i * 5);
      for (const { n, line } of commands) {
        if (!done.has(n)) await runMatchCommand(context, line);
        done.add(n);
      }
    }),
  );
  context.onMatchesCreated(lines.flatMap(({ line }) => (line.type === "make" ? [line.legKey] : [])));
  for (const { n } of lines) done.delete(n);
  return lines.at(-1)?.n;
}

function runMatchCommand(context: OutboxContext, command: MatchCommand): Promise<void> {
  switch (command.type) {
    case "make":
      return makeLeg(context, command);
    case "stop":
      return stopLeg(context, command);
    case "eraseRef":
      return matchActor(context.env, context.matchIdOf(command.legKey)).eraseRef(command.playerId);
  }
}

async function stopLeg(
  context: OutboxContext,
  { legKey, winner, unlessStarted }: Extract<MatchCommand, { type: "stop" }>,
): Promise<void> {
  const stopped = await matchActor(context.env, context.matchIdOf(legKey)).rule(winner, {
    unlessStarted,
    quietly: true,
  });
  // Only a conditional stop needs reporting. The rules recorded any other when they issued it.
  if (stopped && unlessStarted) await context.onCalledOff(legKey);
}

async function makeLeg(
  { env, stored, matchIdOf }: OutboxContext,
  matchCommand: Extract<MatchCommand, { type: "make" }>,
): Promise<void> {
  const { id: tournamentId, keyId, terms, conditions } = stored.config;
  const players = bySeat((seat) => matchCommand[seat]);
  const leg = {
    tournamentId,
    key: matchCommand.legKey,
    keyId,
    refs: refsOf(stored, [players.a, players.b]),
    entered: bySeat((seat) => enteredLoadout(stored.details.get(players[seat]))),
    locked: conditions.loadouts === "locked",
    normalized: conditions.gear === "normalized",
  };
  await startMatch(env, {
    id: matchIdOf(matchCommand.legKey),
    origin: "tournament",
    terms: nextMatchConfig(env.games, stored) ?? terms,
    seats: bySeat((seat) => ({ playerId: players[seat] })),
    maker: keyId,
    fixedLoadouts:
      conditions.loadouts === "fixed" ? bySeat((seat) => stored.details.get(players[seat])?.loadout) : undefined,
    leg,
  });
}

async function notify(
  { env, storage, stored }: OutboxContext,
  subscriber: Subscriber,
  after: number,
  upTo: number,
): Promise<number | undefined> {
  const { id: tournamentId, keyId } = stored.config;
  const isOrganizer = subscriber.owner === keyOwner(keyId);
  const lines = storage.lines<TournamentEvent>(EVENTS_LANE, after, MESSAGES_PER_CALL).filter(({ n }) => n <= upTo);
  const messages = [];
  for (const { line } of lines.filter(({ line }) => listensFor(subscriber, line.type))) {
    const { type, at, sequence, about } = line;
    const data = { sequence, tournamentId, ...line.data, ...(isOrganizer && { refs: refsOf(stored, about) }) };
    if (line.data.standings) {
      const cards = new Map((await findCards(env.DB, about)).map((card) => [card.id, card]));
      const players = { cards, details: isOrganizer ? stored.details : undefined };
      Object.assign(data, {
        standings: (line.data.standings as Standing[]).map((each) => standingView(each, players)),
      });
    }
    messages.push(messageOf(tournamentId, { type, timestamp: iso(at), data }));
  }
  await sendToEndpoint(env, subscriber.id, messages);
  return lines.at(-1)?.n;
}
