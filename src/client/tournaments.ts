import type { Page, Paging } from "../api/common.ts";
import type { MatchViewOf } from "../api/matches.ts";
import type { Roster, RosterOptions } from "../api/rosters.ts";
import type { TournamentChange, TournamentRequestOf } from "../api/tournament-options.ts";
import type {
  EntrantRequestOf,
  EntrantView,
  OwnEntryOf,
  SignInLink,
  TournamentPreview,
  TournamentSummary,
  TournamentView,
} from "../api/tournaments.ts";
import type { Game } from "../rules/game/contract.ts";
import type { BuiltInGame } from "./built-in-types.ts";
import { path } from "./http.ts";
import type { Waiting } from "./match.ts";
import type { Session } from "./session.ts";

const WAIT_SECONDS = 20;

/** `tiltyard.tournaments`. Anyone may read, and a player may enter, check in and withdraw. The rest needs the organizer's key. */
export class Tournaments<G extends Game = BuiltInGame> {
  constructor(private readonly session: Session) {}

  create(tournament: TournamentRequestOf<G>): Promise<TournamentView> {
    return this.session.request("POST", "/v1/tournaments", { body: tournament, creates: true });
  }

  list(query: Paging = {}): Promise<Page<TournamentSummary>> {
    return this.session.request("GET", "/v1/tournaments", { query });
  }

  /** Every organizer's listed tournaments. */
  listPublic(query: Paging & { status?: TournamentView["status"] } = {}): Promise<Page<TournamentSummary>> {
    return this.session.request("GET", "/v1/tournaments", { query: { ...query, listed: "true" } });
  }

  change(id: string, change: TournamentChange): Promise<TournamentView> {
    return this.session.request("PATCH", path`/v1/tournaments/${id}`, { body: change });
  }

  async delete(id: string): Promise<void> {
    await this.session.request("DELETE", path`/v1/tournaments/${id}`);
  }

  /** With `checkedIn`, it leaves out those who have not checked in yet. */
  preview(id: string, { checkedIn = false }: { checkedIn?: boolean } = {}): Promise<TournamentPreview> {
    return this.session.request("GET", path`/v1/tournaments/${id}/preview`, {
      query: { checkedIn: String(checkedIn) },
    });
  }

  get(id: string): Promise<TournamentView> {
    return this.session.request("GET", path`/v1/tournaments/${id}`);
  }

  /**
   * Yields the tournament now and as it changes, until it is finished or cancelled. With `followRulings` it goes on
   * after the finish, which a ruling can change.
   */
  async *watch(
    id: string,
    { signal, followRulings }: Waiting & { followRulings?: boolean } = {},
  ): AsyncGenerator<TournamentView> {
    for (let after = 0; ; ) {
      const query = { after, wait: WAIT_SECONDS };
      const view = await this.session.request<TournamentView>("GET", path`/v1/tournaments/${id}`, { query, signal });
      if (view.version > after) yield view;
      if ((view.status === "finished" && !followRulings) || view.status === "cancelled") return;
      after = view.version;
    }
  }

  enter(id: string, entrant: EntrantRequestOf<G> = {}): Promise<EntrantView> {
    return this.session.request("POST", path`/v1/tournaments/${id}/entrants`, { body: entrant });
  }

  /** The signed-in player's entry, with its loadout. */
  ownEntry(id: string): Promise<OwnEntryOf<G>> {
    return this.session.request("GET", path`/v1/tournaments/${id}/entrants/me`);
  }

  /** An organizer names the `player`. */
  checkIn(id: string, request: { player?: string; checkedIn?: boolean } = {}): Promise<EntrantView> {
    return this.session.request("POST", path`/v1/tournaments/${id}/check-in`, { body: request });
  }

  /** Takes a CSV or .xlsx file. Pass its raw bytes, so that the server can tell its format and encoding. */
  uploadRoster(id: string, file: Uint8Array | string, options: RosterOptions = {}): Promise<Roster> {
    return this.session.request("POST", path`/v1/tournaments/${id}/roster`, { file, query: options });
  }

  /** Returns CSV text without a byte-order mark. To save it for Excel, put "\ufeff" in front. */
  export(id: string, sheet: "entrants" | "standings" | "pairings"): Promise<string> {
    return this.session.request("GET", path`/v1/tournaments/${id}/${sheet}.csv`);
  }

  start(id: string): Promise<TournamentView> {
    return this.session.request("POST", path`/v1/tournaments/${id}/start`);
  }

  pause(id: string): Promise<TournamentView> {
    return this.session.request("POST", path`/v1/tournaments/${id}/pause`);
  }

  resume(id: string): Promise<TournamentView> {
    return this.session.request("POST", path`/v1/tournaments/${id}/resume`);
  }

  cancel(id: string): Promise<TournamentView> {
    return this.session.request("POST", path`/v1/tournaments/${id}/cancel`);
  }

  withdraw(id: string, playerId = "me"): Promise<TournamentView> {
    return this.session.request("DELETE", path`/v1/tournaments/${id}/entrants/${playerId}`);
  }

  disqualify(id: string, playerId: string): Promise<TournamentView> {
    return this.session.request("POST", path`/v1/tournaments/${id}/entrants/${playerId}/disqualify`);
  }

  reinstate(id: string, playerId: string): Promise<TournamentView> {
    return this.session.request("POST", path`/v1/tournaments/${id}/entrants/${playerId}/reinstate`);
  }

  reissueLink(id: string, playerId: string): Promise<SignInLink> {
    return this.session.request("POST", path`/v1/tournaments/${id}/entrants/${playerId}/link`, { creates: true });
  }

  /** `winner` is a player id, or null for a draw. */
  rule(id: string, pairingId: string, winner: string | null): Promise<TournamentView> {
    return this.session.request("PUT", path`/v1/tournaments/${id}/pairings/${pairingId}/ruling`, { body: { winner } });
  }

  giveMoreTime(id: string, pairingId: string, seconds: number): Promise<MatchViewOf<G>> {
    return this.session.request("PUT", path`/v1/tournaments/${id}/pairings/${pairingId}/deadline`, {
      body: { seconds },
    });
  }
}
