import type { BracketOf } from "../api/brackets.ts";
import type { Page, Paging } from "../api/common.ts";
import type { Rank, RatingChange, Rung, TicketOf, TicketRequestOf } from "../api/ladder.ts";
import type { MeOf } from "../api/me.ts";
import type { Game } from "../rules/game/contract.ts";
import type { BuiltInGame } from "./built-in-types.ts";
import { hasCode } from "./errors.ts";
import { path } from "./http.ts";
import { Match, type Waiting } from "./match.ts";
import type { Session } from "./session.ts";

/** A lost reply is retried after 15 + 4 s, well before the ticket expires at 30 s. */
const LONG_POLL = { query: { wait: 15, include: "match" }, timeoutMs: 4000 };

/** `tiltyard.ladder`: matchmaking and ratings. */
export class Ladder<G extends Game = BuiltInGame> {
  constructor(private readonly session: Session) {}

  /**
   * Queues until there is an opponent. Aborting cancels the search and returns null. If a match was found first, it is
   * still returned, because it is rated and its clock is running.
   */
  async findMatch(request: TicketRequestOf<G>, { signal }: Waiting = {}): Promise<Match<G> | null> {
    let ticket = await this.queueReplacingTicket(request);
    while (ticket.status === "waiting" || (ticket.status === "expired" && !signal?.aborted)) {
      try {
        if (ticket.status === "expired") ticket = await this.queue(request);
        else ticket = await this.session.request("GET", path`/v1/tickets/${ticket.id}`, { ...LONG_POLL, signal });
      } catch (error) {
        if (!signal?.aborted) throw error;
        ticket = await this.cancel(ticket.id);
      }
    }
    if (ticket.matchId === null) return null;
    return Match.from(
      this.session,
      ticket.match ?? (await this.session.request("GET", path`/v1/matches/${ticket.matchId}`)),
    );
  }

  queue(request: TicketRequestOf<G>): Promise<TicketOf<G>> {
    return this.session.request("POST", "/v1/tickets", { query: { include: "match" }, body: request, creates: true });
  }

  ticket(id: string, wait?: number): Promise<TicketOf<G>> {
    return this.session.request("GET", path`/v1/tickets/${id}`, { query: { wait } });
  }

  cancel(id: string): Promise<TicketOf<G>> {
    return this.session.request("DELETE", path`/v1/tickets/${id}`);
  }

  page(bracket: BracketOf<G>, query: Paging & { provisional?: boolean } = {}): Promise<Page<Rung>> {
    return this.session.request("GET", path`/v1/ladders/${bracket}`, { query });
  }

  /** A player's rank, by default this player's. Rejects with `not_found` if they have no rated match in the bracket. */
  rank(
    bracket: BracketOf<G>,
    { player = "me", neighbours }: { player?: string; neighbours?: number } = {},
  ): Promise<Rank> {
    return this.session.request("GET", path`/v1/ladders/${bracket}/players/${player}`, { query: { neighbours } });
  }

  ratingHistory(playerId: string, bracket: BracketOf<G>, query: Paging = {}): Promise<Page<RatingChange>> {
    return this.session.request("GET", path`/v1/players/${playerId}/ratings/${bracket}`, { query });
  }

  /** Queues, replacing any ticket left by an app that crashed while searching. That ticket may have another loadout. */
  private async queueReplacingTicket(request: TicketRequestOf<G>): Promise<TicketOf<G>> {
    try {
      return await this.queue(request);
    } catch (error) {
      if (!hasCode(error, "already_queued")) throw error;
      const { ticket } = await this.session.request<MeOf<G>>("GET", "/v1/players/me");
      const ended = ticket && (await this.cancel(ticket.id));
      return ended?.status === "matched" ? ended : this.queue(request);
    }
  }
}
