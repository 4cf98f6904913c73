import { fromJson } from "../../api/json.ts";
import type { Ticket, TicketQuery, TicketRequestOf } from "../../api/ladder.ts";
import type { Outcome } from "../../api/problems.ts";
import { matchActor, playerActor } from "../../durable/base/stubs.ts";
import type { Paired } from "../../durable/lobby/actor.ts";
import { offerToLobby, withdrawFromLobby } from "../../durable/lobby/routing.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { withinQuota } from "../../durable/player/active-matches.ts";
import type { TicketState } from "../../durable/player/matchmaking.ts";
import { PRESENT_MS } from "../../durable/player/tickets.ts";
import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import type { Claims } from "../../platform/tokens.ts";
import { type Game, gameVersionOf } from "../../rules/game/contract.ts";
import { placeInBracket } from "../../rules/ladder/brackets.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { connect, firstMessage } from "../http/long-poll.ts";
import { requestRegion } from "../players/accounts.ts";
import { refusalOfUnknownTicket, ticketIdOf } from "./ticket-ids.ts";

/** How often a long poll offers its ticket again. This keeps the player present, and refills a restarted lobby. */
const OFFER_EVERY_MS = PRESENT_MS - 1000;

function unwrapTicket(env: Env, playerId: string, id: string, outcome: Outcome<TicketState>): TicketState {
  if (outcome.ok || outcome.refusal.code !== "not_found") return unwrap(outcome);
  throw new RefusalError(refusalOfUnknownTicket(env, playerId, id));
}

export async function createTicket(
  c: Ctx,
  { playerId, epoch }: Claims,
  body: TicketRequestOf<Game>,
  query: TicketQuery,
): Promise<Ticket> {
  const { env } = c;
  const game = env.games.ladderGame;
  const offered = unwrap(resolveLoadout(game, body.loadout));
  const { bracket, ...placed } = placeInBracket(game, settingsOf(env).LADDER_RULESET, body.ladder, offered);
  const { hex, requestHash } = idempotencyOf(c, playerId, body);
  const request = {
    id: ticketIdOf(env, playerId, bracket, hex("ticket")),
    requestHash,
    epoch,
    region: requestRegion(c, body.region),
    search: { game: game.id, gameVersion: gameVersionOf(game), ...placed },
  };
  const state = unwrap(
    await withinQuota(env, playerId, () => playerActor(env, playerId, request.region).takeTicket(request)),
  );
  return offerAndWait(c, playerId, state, query);
}

export async function readTicket(c: Ctx, playerId: string, id: string, query: TicketQuery): Promise<Ticket> {
  const outcome = await playerActor(c.env, playerId).askTicket(id);
  return offerAndWait(c, playerId, unwrapTicket(c.env, playerId, id, outcome), query);
}

export async function cancelTicket(env: Env, playerId: string, id: string): Promise<Ticket> {
  const { ticket, offer } = unwrapTicket(env, playerId, id, await playerActor(env, playerId).cancelTicket(id));
  if (offer) await withdrawFromLobby(env, offer);
  return ticket;
}

/** Offers a waiting ticket to its lobby, and long polls until the ticket ends or `wait` seconds have passed. */
async function offerAndWait(
  c: Ctx,
  playerId: string,
  first: TicketState,
  { wait = 0, include }: TicketQuery,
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
    const socket = await connect(playerActor(env, playerId), { ticketId: id });
    const ended = await firstMessage(socket, Math.min(leftMs, OFFER_EVERY_MS), signal);
    if (ended !== null) return reply(JSON.parse(ended) as Ticket);
    roundsLeft = signal.aborted || leftMs <= OFFER_EVERY_MS ? 0 : roundsLeft - 1;
    ({ ticket, offer, isNew } = unwrap(await playerActor(env, playerId).askTicket(id, roundsLeft === 0)));
    // The client has disconnected, so stop offering the ticket. It expires 30 s from now.
    if (signal.aborted) return ticket;
  }
}
