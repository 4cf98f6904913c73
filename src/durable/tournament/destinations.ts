import { namelessCard } from "../../api/players.ts";
import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { bySeat, SEATS } from "../../rules/game/seats.ts";
import { DEFAULT_REGION, placeBetween } from "../../rules/regions.ts";
import type { Standing } from "../../rules/tournament/tournament.ts";
import { type Account, cardOf, findAccounts, findCards } from "../../store/players.ts";
import { findWebhooks, keyOwner, ownersOf, type Subscriber } from "../../store/webhooks.ts";
import type { Destination } from "../base/outbox.ts";
import { endpointActor, matchActor, playerActor } from "../base/stubs.ts";
import { LETTERS_AT_ONCE, letterOf, listensFor } from "../webhook/messages.ts";
import { enteredLoadout } from "./entry-details.ts";
import type { Notice, Order, Records, Stored } from "./storage.ts";
import { standingView } from "./view.ts";

export const NOTICES = "notices";
/** Matches are made in this many lanes at once. A leg keeps to one, so that it is made before it is stopped. */
const LANES = 6;
const ORDERS_AT_ONCE = 8;

export interface Desk {
  env: Env;
  records: Records;
  stored: Stored;
  matchIdOf(legKey: string): string;
  /** Hears that these legs' matches exist. */
  made(legKeys: string[]): void;
}

export function laneOf(legKey: string): string {
  return `lane:${[...legKey].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % LANES}`;
}

export function destinationsOf(desk: Desk): Destination[] {
  const { tops, subscribers, unmade } = desk.stored.notes;
  const lanes = Object.entries(tops).filter(([lane]) => lane !== NOTICES);
  // A notice may name a match, so it waits for those ordered before it.
  const lastNotice = Math.min(tops[NOTICES] ?? 0, Math.min(...Object.values(unmade)) - 1);
  return [
    ...lanes.map(([name, upTo]) => ({ name, upTo, send: (after: number) => carryOut(desk, name, after) })),
    ...subscribers
      .filter(({ from }) => from < lastNotice)
      .map((each) => ({
        name: `endpoint:${each.id}`,
        upTo: lastNotice,
        send: (after: number) => notify(desk, each, Math.max(after, each.from), lastNotice),
      })),
  ];
}

function refsOf({ papers }: Stored, playerIds: string[]): Record<string, string> {
  return Object.fromEntries(
    playerIds.flatMap((id) => {
      const ref = papers.get(id)?.ref;
      return ref ? [[id, ref]] : [];
    }),
  );
}

async function carryOut(desk: Desk, lane: string, after: number): Promise<number | undefined> {
  const { env, records, stored, matchIdOf } = desk;
  const lines = records.lines<Order>(lane, after, ORDERS_AT_ONCE);
  const accounts = await findAccounts(
    env.DB,
    lines.flatMap(({ line }) => (line.type === "make" ? [line.a, line.b] : [])),
  );
  const subscribers = await findWebhooks(env.DB, ownersOf([...accounts.values()], stored.charter.keyId));
  for (const { line } of lines) {
    // The local runtime reads no request while it has work ready, so a large round would hold up everyone until made.
    await scheduler.wait(1);
    if (line.type === "make") await makeLeg(desk, line, accounts, subscribers);
    else await matchActor(env, matchIdOf(line.legKey)).rule(line.winner, line.unlessStarted);
  }
  desk.made(lines.flatMap(({ line }) => (line.type === "make" ? [line.legKey] : [])));
  return lines.at(-1)?.n;
}

async function makeLeg(
  { env, stored, matchIdOf }: Desk,
  order: Extract<Order, { type: "make" }>,
  accounts: Map<string, Account>,
  everyone: Subscriber[],
): Promise<void> {
  const { id: tournamentId, keyId, terms, conditions } = stored.charter;
  const id = matchIdOf(order.legKey);
  const players = bySeat((seat) => order[seat]);
  const seated = SEATS.flatMap((seat) => accounts.get(players[seat]) ?? []);
  // A player who has never signed in has no region yet, and the other's will do.
  const [near = DEFAULT_REGION, far = near] = seated.flatMap(({ region }) => region ?? []);
  const region = placeBetween(near, far);
  const owners = ownersOf(seated, keyId);
  const leg = {
    tournamentId,
    key: order.legKey,
    keyId,
    refs: refsOf(stored, [players.a, players.b]),
    entered: bySeat((seat) => enteredLoadout(stored.papers.get(players[seat]))),
    locked: conditions.loadouts === "locked",
    normalized: conditions.gear === "normalized",
  };
  await Promise.all(
    seated.map((account) => playerActor(env, account.id).engage({ matchId: id, region, role: "seated" })),
  );
  await matchActor(env, id, region).create(
    {
      setup: { id, ...terms, origin: "tournament", rated: false, players },
      fixture: { region, leg },
      requestHash: null,
      cards: SEATS.map((seat) => cardOf(accounts.get(players[seat]) ?? namelessCard(players[seat]))),
      loadouts: {},
      subscribers: everyone.filter(({ owner }) => owners.includes(owner)),
    },
    null,
  );
}

async function notify(
  { env, records, stored }: Desk,
  subscriber: Subscriber,
  after: number,
  upTo: number,
): Promise<number | undefined> {
  const { id: tournamentId, keyId } = stored.charter;
  const isOrganizer = subscriber.owner === keyOwner(keyId);
  const lines = records.lines<Notice>(NOTICES, after, LETTERS_AT_ONCE).filter(({ n }) => n <= upTo);
  const letters = [];
  for (const { line } of lines.filter(({ line }) => listensFor(subscriber, line.type))) {
    const { type, at, sequence, about } = line;
    const data = { sequence, tournamentId, ...line.data, ...(isOrganizer && { refs: refsOf(stored, about) }) };
    if (line.data.standings) {
      const cards = new Map((await findCards(env.DB, about)).map((card) => [card.id, card]));
      const directory = { cards, papers: isOrganizer ? stored.papers : undefined };
      Object.assign(data, {
        standings: (line.data.standings as Standing[]).map((each) => standingView(each, directory)),
      });
    }
    letters.push(letterOf(tournamentId, { type, timestamp: iso(at), data }));
  }
  if (letters.length > 0) await endpointActor(env, subscriber.id).receive(letters);
  return lines.at(-1)?.n;
}
