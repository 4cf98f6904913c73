import { fromJson } from "../../api/json.ts";
import type { AnyTicketRequestOf, Ticket, TicketQuery } from "../../api/ladder.ts";
import type { Outcome } from "../../api/problems.ts";
import { matchActor, playerActor } from "../../durable/base/stubs.ts";
import { currentLadders, knownLadders } from "../../durable/ladder/cache.ts";
import type { Paired } from "../../durable/lobby/actor.ts";
import { offerToLobby, withdrawFromLobby } from "../../durable/lobby/routing.ts";
import { withinQuota } from "../../durable/player/active-matches.ts";
import type { TicketRequest } from "../../durable/player/actor.ts";
import type { TicketState } from "../../durable/player/matchmaking.ts";
import { bracketIn, PRESENT_MS } from "../../durable/player/tickets.ts";
import type { Env } from "../../platform/env.ts";
import type { Claims } from "../../platform/tokens.ts";
import type { Game } from "../../rules/game/contract.ts";
import { isOpen, ladderWithBracket } from "../../rules/ladder/ladders.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { withHeartbeat } from "../http/heartbeat.ts";
import { connect, firstMessage } from "../http/long-poll.ts";
import { refusalOfUnknownTicket } from "./ticket-ids.ts";
import { ticketRequestOf } from "./ticket-request.ts";

/** How often a long poll offers its ticket again. This keeps the player present, and refills a restarted lobby. */
const OFFER_EVERY_MS = PRESENT_MS - 1000;

function unwrapTicket(env: Env, playerId: string, id: string, outcome: Outcome<TicketState>): TicketState {
  if (outcome.ok || outcome.refusal.code !== "not_found") return unwrap(outcome);
  throw new RefusalError(refusalOfUnknownTicket(env, playerId, id));
}

/** Two requests without an Idempotency-Key have different random ids, so only the bracket part is compared. */
function isSameSearch(x: TicketRequest, y: TicketRequest): boolean {
  return bracketIn(x.id) === bracketIn(y.id) && JSON.stringify(x.search) === JSON.stringify(y.search);
}

/**
 * The ticket is taken from this isolate's copy of the ladders while that copy is being renewed, which saves a call in a
 * row. It is taken again in the rare case that its ladder has changed.
 */
export async function createTicket(
  c: Ctx,
  caller: Claims,
  body: AnyTicketRequestOf<Game>,
  query: TicketQuery,
): Promise<Ticket | Response> {
  const { env } = c;
  const { playerId } = caller;
  const take = (request: TicketRequest) =>
    withinQuota(env, playerId, () => playerActor(env, playerId, request.region).takeTicket(request));
  const guess = ticketRequestOf(c, caller, body, knownLadders(env));
  const [ladders, taken] = await Promise.all([currentLadders(env), guess.ok ? take(guess.value) : null]);
  const request = ticketRequestOf(c, caller, body, ladders);
  const isRepeat = taken?.ok && !taken.value.isNew;
  if (guess.ok && taken && (isRepeat || (request.ok && isSameSearch(guess.value, request.value))))
    return offerAndWait(c, playerId, unwrap(taken), query);
  if (taken?.ok) await playerActor(env, playerId).discardTicket(taken.value.ticket.id);
  return offerAndWait(c, playerId, unwrap(await take(unwrap(request))), query);
}

export async function readTicket(c: Ctx, playerId: string, id: string, query: TicketQuery): Promise<Ticket | Response> {
  const outcome = await playerActor(c.env, playerId).askTicket(id);
  return offerAndWait(c, playerId, unwrapTicket(c.env, playerId, id, outcome), query);
}

export async function cancelTicket(env: Env, playerId: string, id: string): Promise<Ticket> {
  const { ticket, offer } = unwrapTicket(env, playerId, id, await playerActor(env, playerId).cancelTicket(id));
  if (offer) await withdrawFromLobby(env, offer);
  return ticket;
}

function offerAndWait(c: Ctx, playerId: string, first: TicketState, query: TicketQuery): Promise<Ticket | Response> {
  return withHeartbeat<Ticket>(c, (onWait) => pollTicket(c, playerId, first, query, onWait));
}

/** Offers a waiting ticket to its lobby, and long polls until the ticket ends or `wait` seconds have passed. */
async function pollTicket(
  c: Ctx,
  playerId: string,
  first: TicketState,
  { wait = 0, include }: TicketQuery,
  onWait: (soFar: Ticket) => void,
): Promise<Ticket> {
  const {
    env,
    req: {
      raw: { signal },
    },
  } = c;
  const { id } = first.ticket;
  const giveUpAt = Date.now() + wait * 1000;

  async function reply(ticket: Ticket, view?: Paired["view"]): Promise<Ticket> {
    if (include !== "match" || ticket.matchId === null) return ticket;
    return { ...ticket, match: fromJson(view ?? unwrap(await matchActor(env, ticket.matchId).view(playerId)).view) };
  }

  // The number of rounds is limited too, since sockets that close early would otherwise make this a busy loop.
  let roundsLeft = Math.ceil((wait * 1000) / OFFER_EVERY_MS);
  for (let { ticket, offer, isNew } = first; ; ) {
    if (offer && !isOpen(ladderWithBracket(await currentLadders(env), offer.bracket)))
      return reply(await cancelTicket(env, playerId, id));
    const offered = offer && (await offerToLobby(env, offer));
    // If the lobby is full, a new ticket is refused. An existing ticket keeps waiting, and is offered again.
    if (offered?.ok === false && isNew) {
      await playerActor(env, playerId).discardTicket(id);
      throw new RefusalError(offered.refusal);
    }
    const paired = offered?.ok && offered.value;
    if (paired) return reply({ ...ticket, status: "matched", matchId: paired.matchId }, paired.view);
    const leftMs = giveUpAt - Date.now();
    if (ticket.status !== "waiting" || leftMs <= 0 || roundsLeft === 0) return reply(ticket);
    onWait(ticket);
    const socket = await connect(playerActor(env, playerId), { ticketId: id });
    const ended = await firstMessage(socket, Math.min(leftMs, OFFER_EVERY_MS), signal);
    if (ended !== null) return reply(JSON.parse(ended) as Ticket);
    roundsLeft = signal.aborted || leftMs <= OFFER_EVERY_MS ? 0 : roundsLeft - 1;
    ({ ticket, offer, isNew } = unwrap(await playerActor(env, playerId).askTicket(id, roundsLeft === 0)));
    // The client has disconnected, so take the ticket out of its lobby until it is polled again. It expires in 30 s.
    if (signal.aborted) {
      if (offer) await withdrawFromLobby(env, offer);
      return ticket;
    }
  }
}
