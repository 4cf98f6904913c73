import type { Page, Paging } from "../api/common.ts";
import type { MatchViewOf } from "../api/matches.ts";
import type { Roster, RosterOptions } from "../api/rosters.ts";
import type {
  EntrantRequestOf,
  EntrantView,
  SignInLink,
  TournamentRequestOf,
  TournamentSummary,
  TournamentView,
} from "../api/tournaments.ts";
import type { Game } from "../rules/game/contract.ts";
import type { BuiltInGame } from "./built-in-types.ts";
import { path } from "./http.ts";
import type { Waiting } from "./match.ts";
import type { Session } from "./session.ts";

const WAIT_SECONDS = 20;

/** `tiltyard.tournaments`. Anyone may read, and a player may enter and withdraw. The rest needs the organizer's key. */
export class Tournaments<G extends Game = BuiltInGame> {
  constructor(private readonly session: Session) {}

  create(tournament: TournamentRequestOf<G>): Promise<TournamentView> {
    return this.session.request("POST", "/v1/tournaments", { body: tournament, creates: true });
  }

  list(query: Paging = {}): Promise<Page<TournamentSummary>> {
    return this.session.request("GET", "/v1/tournaments", { query });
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
