import type { Refusal } from "../../api/problems.ts";
import { NO_TICKET } from "../../durable/player/matchmaking.ts";
import type { Env } from "../../platform/env.ts";
import { derive } from "../../platform/secrets.ts";

// A ticket is stored only in its owner's Player object. To tell another player's ticket (403) from an unknown one
// (404), the id ends in two checksums: one proves that this server issued it, and the other identifies its owner.

function checksums(env: Env, playerId: string, random: string): [server: string, owner: string] {
  return [derive(env, "ticket", random).slice(0, 8), derive(env, "ticket", random, playerId).slice(0, 8)];
}

export function ticketIdOf(env: Env, playerId: string, bracket: string, hex: string): string {
  const random = hex.slice(0, 16);
  return `${bracket}-${random}${checksums(env, playerId, random).join("")}`;
}

/** The refusal for a ticket id that the caller's Player object does not have. */
export function refusalOfUnknownTicket(env: Env, playerId: string, id: string): Refusal {
  const [server, owner] = checksums(env, playerId, id.slice(-32, -16));
  const isAnothers = id.slice(-16, -8) === server && id.slice(-8) !== owner;
  return isAnothers ? { code: "forbidden", detail: "That ticket is another player's." } : NO_TICKET;
}
