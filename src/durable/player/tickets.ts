import type { Ticket } from "../../api/ladder.ts";
import type { Env } from "../../platform/env.ts";
import { gameVersionOf } from "../../rules/game/contract.ts";
import { originalBracketsOf } from "../../rules/ladder/brackets.ts";
import { UNRATED } from "../../rules/ladder/rating.ts";
import { type RatingScope, ratingIn } from "../../rules/ladder/seasons.ts";
import { DEFAULT_REGION } from "../../rules/regions.ts";
import type { Offer } from "../lobby/routing.ts";
import type { PlayerData } from "./storage.ts";

/** A ticket is paired only if its player has polled it this recently. */
export const PRESENT_MS = 5000;
export const TICKET_EXPIRES_MS = 30_000;
export const TICKET_KEPT_MS = 3_600_000;
export const TICKETS_KEPT = 50;
/** After this, meeting the last opponent again does not count as an instant rematch. */
const JUST_MET_MS = 30 * 60_000;

/** What a player brings to the queue. */
export interface Search extends Omit<RatingScope, "bracket"> {
  game: string;
  gameVersion: number;
  loadout: unknown;
  archetype?: string;
  /** The items that the player must go on owning while the ticket waits. */
  requiredItems?: string[];
  gearScore: number;
  rated: boolean;
}

export interface StoredTicket {
  id: string;
  /** `starting`: a lobby has paired it, and the match may not exist yet. */
  status: Ticket["status"] | "starting";
  matchId: string | null;
  requestHash: string;
  createdAt: number;
  /** When it ended, or else when a request on it last began or ended. */
  seenAt: number;
  /** Dropped when the ticket ends, so that no loadout is kept. */
  search?: Search;
  /** While it is starting: the time after which its match can no longer be made. */
  notAfter?: number;
  /** It was cancelled while starting, so it must not go back to waiting. */
  cancelling?: true;
}

/** A ticket's id is its bracket, a dash and 32 hex digits. */
export function bracketIn(ticketId: string): string {
  return ticketId.slice(0, -33);
}

/** Whether two ids come from one Idempotency-Key, whatever bracket each asked for. */
export function isSameRequest(x: string, y: string): boolean {
  return x.slice(-32) === y.slice(-32);
}

/** Nobody is told `matched` before the match exists. */
export function ticketView({ id, status, matchId }: StoredTicket): Ticket {
  const bracket = bracketIn(id);
  return status === "starting" ? { id, status: "waiting", bracket, matchId: null } : { id, status, bracket, matchId };
}

export function ended(ticket: StoredTicket, status: "matched" | "cancelled" | "expired"): StoredTicket {
  const { id, requestHash, createdAt, matchId } = ticket;
  return { id, status, matchId: status === "matched" ? matchId : null, requestHash, createdAt, seenAt: Date.now() };
}

/** False if the ladder has moved to another game or version, for which the loadout was not checked. */
export function fitsLadder({ games }: Env, { id, search }: StoredTicket): boolean {
  const isOriginal = originalBracketsOf(games.ladderGame).includes(bracketIn(id));
  const game = isOriginal ? games.ladderGame : games.newest(search?.game ?? "");
  return game !== undefined && search?.game === game.id && search.gameVersion === gameVersionOf(game);
}

/** Null unless the ticket is waiting. */
export function offerOf({ account, ratings, meetings, blocks }: PlayerData, ticket: StoredTicket): Offer | null {
  const { id, status, search, createdAt } = ticket;
  if (!account || !search || status !== "waiting") return null;
  const bracket = bracketIn(id);
  const [latest] = meetings;
  return {
    ticketId: id,
    bracket,
    playerId: account.id,
    gearScore: search.gearScore,
    rating: (ratingIn(ratings, { ...search, bracket }) ?? UNRATED).rating,
    region: account.region ?? DEFAULT_REGION,
    rated: search.rated,
    lastOpponent: latest && Date.now() - latest.at < JUST_MET_MS ? latest.opponent : null,
    blocks: blocks.map(({ playerId }) => playerId),
    createdAt,
  };
}
