import type { AuditEntry } from "../api/audit.ts";
import type { Page, Paging } from "../api/common.ts";
import type { LadderFigures } from "../api/ladder-figures.ts";
import type { LadderChange, LadderView, NewLadder, SeasonRequest, SeasonView } from "../api/ladder-settings.ts";
import type { MatchViewOf } from "../api/matches.ts";
import type { CloseReportRequest, RenameRequest, ReviewedReport } from "../api/moderation.ts";
import type { PlayerExport } from "../api/player-export.ts";
import type { FoundPlayer } from "../api/player-search.ts";
import type { Profile } from "../api/players.ts";
import type { VoidedMatch, VoidedMatches, VoidRecentRequest } from "../api/voids.ts";
import type { Game } from "../rules/game/contract.ts";
import type { BuiltInGames } from "./built-in-types.ts";
import { type HttpOptions, path } from "./http.ts";
import { Session } from "./session.ts";

/**
 * Moderation, ladders and the audit log, for the operator key. An API key may call `audit`, and for its own players
 * `rename` and `exportPlayer`. It is apart from `Tiltyard`, so that a player's app does not bundle it.
 */
export class Operator<Games extends readonly Game[] = BuiltInGames> {
  private readonly session: Session;

  constructor(options: HttpOptions & { key: string }) {
    this.session = new Session(options);
  }

  /** By id, or by the start of a name. */
  findPlayers(text: string, query: Paging = {}): Promise<Page<FoundPlayer>> {
    return this.session.request("GET", "/v1/players", { query: { ...query, q: text } });
  }

  /** All that is held about a player. For more of their history, pass its `next` as `cursor`. */
  exportPlayer(playerId: string, query: { cursor?: string } = {}): Promise<PlayerExport> {
    return this.session.request("GET", path`/v1/players/${playerId}/export`, { query });
  }

  rename(playerId: string, change: RenameRequest): Promise<Profile> {
    return this.session.request("PATCH", path`/v1/players/${playerId}`, { body: change });
  }

  /** By default the open ones, oldest first. */
  reports(query: Paging & { status?: ReviewedReport["status"]; player?: string } = {}): Promise<Page<ReviewedReport>> {
    return this.session.request("GET", "/v1/reports", { query });
  }

  closeReport(id: string, body: CloseReportRequest = {}): Promise<ReviewedReport> {
    return this.session.request("POST", path`/v1/reports/${id}/close`, { body });
  }

  abortMatch(id: string): Promise<MatchViewOf<Games[number]>> {
    return this.session.request("POST", path`/v1/matches/${id}/abort`);
  }

  voidMatch(id: string): Promise<VoidedMatch> {
    return this.session.request("POST", path`/v1/matches/${id}/void`);
  }

  /** Voids up to 50 of a player's recent rated matches. Repeat it while the reply has `more`. */
  voidRecent(playerId: string, body: Partial<VoidRecentRequest> = {}): Promise<VoidedMatches> {
    return this.session.request("POST", path`/v1/players/${playerId}/void`, { body });
  }

  createLadder(ladder: NewLadder): Promise<LadderView> {
    return this.session.request("POST", "/v1/ladders", { body: ladder });
  }

  changeLadder(id: string, change: LadderChange): Promise<LadderView> {
    return this.session.request("PATCH", path`/v1/ladders/${id}`, { body: change });
  }

  /** Starts the ladder's next season, now or at `startsAt`. */
  startSeason(ladder: string, season: SeasonRequest = {}): Promise<SeasonView> {
    return this.session.request("POST", path`/v1/ladders/${ladder}/seasons`, { body: season, creates: true });
  }

  /** Cancels the season that is scheduled. */
  cancelSeason(ladder: string): Promise<LadderView> {
    return this.session.request("DELETE", path`/v1/ladders/${ladder}/seasons/next`);
  }

  /** By default, those of the current season. */
  figures(ladder: string, query: { season?: number } = {}): Promise<LadderFigures> {
    return this.session.request("GET", path`/v1/ladders/${ladder}/figures`, { query });
  }

  /** Newest first. An API key gets only its own entries. */
  audit(query: Paging = {}): Promise<Page<AuditEntry>> {
    return this.session.request("GET", "/v1/audit", { query });
  }
}
