import type { BracketOf } from "../api/brackets.ts";
import type { Page, Paging } from "../api/common.ts";
import type { AnyTicketRequestOf, Rank, RatingChange, Rung, TicketOf, TicketRequestOf } from "../api/ladder.ts";
import type { LadderView, SeasonView } from "../api/ladder-settings.ts";
import type { MeOf } from "../api/me.ts";
import type { Game } from "../rules/game/contract.ts";
import type { BuiltInGame } from "./built-in-types.ts";
import { hasCode } from "./errors.ts";
import { path } from "./http.ts";
import { Match, type Waiting } from "./match.ts";
import type { Session } from "./session.ts";

/** A lost reply is retried after 15 + 4 s, well before the ticket expires at 30 s. */
const LONG_POLL = { query: { wait: 15, include: "match" }, timeoutMs: 4000 };

/** Any string, with the original brackets offered for completion. */
type AnyBracket<G extends Game> = BracketOf<G> | (string & {});
/** By default, the current season. */
type InSeason = { season?: number };

/** `tiltyard.ladder`: matchmaking and ratings. */
export class Ladder<G extends Game = BuiltInGame> {
  constructor(private readonly session: Session) {}

  /** The open ladders, or with `closed` all of them. */
  async list(query: { closed?: boolean } = {}): Promise<LadderView[]> {
    return (await this.session.request<Page<LadderView>>("GET", "/v1/ladders", { query })).items;
  }

  /** Newest first. The first may be one that is scheduled. */
  async seasons(ladder: string): Promise<SeasonView[]> {
    return (await this.session.request<Page<SeasonView>>("GET", path`/v1/ladders/${ladder}/seasons`)).items;
  }

  /**
   * Queues until there is an opponent. Aborting cancels the search and returns null. If a match was found first, it is
   * still returned, because it is rated and its clock is running.
   */
  async findMatch(request: AnyTicketRequestOf<G>, { signal }: Waiting = {}): Promise<Match<G> | null> {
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

  queue(request: TicketRequestOf<G>): Promise<TicketOf<G>>;
  queue(request: AnyTicketRequestOf<G>): Promise<TicketOf<G, string>>;
  queue(request: AnyTicketRequestOf<G>): Promise<TicketOf<G, string>> {
    return this.session.request("POST", "/v1/tickets", { query: { include: "match" }, body: request, creates: true });
  }

  ticket(id: string, wait?: number): Promise<TicketOf<G>> {
    return this.session.request("GET", path`/v1/tickets/${id}`, { query: { wait } });
  }

  cancel(id: string): Promise<TicketOf<G>> {
    return this.session.request("DELETE", path`/v1/tickets/${id}`);
  }

  page(bracket: AnyBracket<G>, query: Paging & InSeason & { provisional?: boolean } = {}): Promise<Page<Rung>> {
    return this.session.request("GET", path`/v1/ladders/${bracket}`, { query });
  }

  /** A player's rank, by default this player's. Rejects with `not_found` if they have no rated match in the bracket. */
  rank(
    bracket: AnyBracket<G>,
    { player = "me", ...query }: InSeason & { player?: string; neighbours?: number } = {},
  ): Promise<Rank> {
    return this.session.request("GET", path`/v1/ladders/${bracket}/players/${player}`, { query });
  }

  ratingHistory(playerId: string, bracket: AnyBracket<G>, query: Paging & InSeason = {}): Promise<Page<RatingChange>> {
    return this.session.request("GET", path`/v1/players/${playerId}/ratings/${bracket}`, { query });
  }

  /** Queues, replacing any ticket left by an app that crashed while searching. That ticket may have another loadout. */
  private async queueReplacingTicket(request: AnyTicketRequestOf<G>): Promise<TicketOf<G, string>> {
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
