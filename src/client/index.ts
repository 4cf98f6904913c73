// `tiltyard/client`, for browsers, React Native and Node. It needs only fetch and crypto.getRandomValues.

export type { AuditEntry } from "../api/audit.ts";
export type { Page, Paging } from "../api/common.ts";
export type { Device, DeviceRequest, PushConfig, PushPayload } from "../api/devices.ts";
export type { WebhookBatch, WebhookEvent } from "../api/events.ts";
export type { FeedEvent, FeedPage } from "../api/feed.ts";
export type { ClientFrame, SeenFrame, ServerFrameOf } from "../api/frames.ts";
export type {
  GameStateOf,
  GameSummary,
  LoadoutInputOf,
  LoadoutOf,
  RulesetGuideOf,
  RulesetPageOf,
  RulesetRequest,
} from "../api/games.ts";
export type { IdentitySignIn } from "../api/identities.ts";
export type { Grant, GrantRequest, InventoryPage, ItemPage } from "../api/inventory.ts";
export type { ApiKey, NewApiKey, Scope } from "../api/keys.ts";
export type { AnyTicketRequestOf, Rank, RatingChange, Rung, TicketOf, TicketRequestOf } from "../api/ladder.ts";
export type { LadderFigures } from "../api/ladder-figures.ts";
export type { LadderChange, LadderView, NewLadder, SeasonRequest, SeasonView } from "../api/ladder-settings.ts";
export type {
  CreateMatchOf,
  MatchSummary,
  MatchViewOf,
  PastMatch,
  TeamMatchSummary,
  TeamMatchViewOf,
  TeamPastMatch,
} from "../api/matches.ts";
export type { MeOf } from "../api/me.ts";
export type { Ban, BanRequest, Block, Report, ReportRequest, ReviewedReport } from "../api/moderation.ts";
export type { PlayerExport } from "../api/player-export.ts";
export type { FoundPlayer } from "../api/player-search.ts";
export type { Card, Cosmetics, Profile, SignIn } from "../api/players.ts";
export type { Problem } from "../api/problems.ts";
export type { Roster, RosterOptions } from "../api/rosters.ts";
export type { SimulationOf, SimulationRequestOf } from "../api/simulations.ts";
export type { TournamentChange, TournamentRequestOf } from "../api/tournament-options.ts";
export type {
  EntrantView,
  OwnEntryOf,
  OwnTournament,
  PairingView,
  StandingView,
  TournamentPreview,
  TournamentSummary,
  TournamentView,
} from "../api/tournaments.ts";
export type { Refund, VoidedMatch, VoidedMatches } from "../api/voids.ts";
export type { Delivery, NewWebhook, Webhook } from "../api/webhooks.ts";
export type { Predictability } from "../rules/bots/predictability.ts";
export type { Level } from "../rules/game/bot-levels.ts";
export type { AnySeat, ByAnySeat, Seat, Teams } from "../rules/game/seats.ts";
export { commitmentOf } from "../rules/referee/commitment.ts";
export type { TeamTranscript, Transcript } from "../rules/referee/transcript.ts";
export type { StepView, TeamStepView } from "../rules/referee/view.ts";
export type {
  Bracket,
  CreateMatch,
  GameId,
  GameState,
  Loadout,
  LoadoutInput,
  MatchView,
  Me,
  RulesetGuide,
  ServerFrame,
  Simulation,
  SimulationRequest,
  TeamMatchView,
  Ticket,
  TicketRequest,
  TournamentRequest,
} from "./built-in-types.ts";
export type { Devices } from "./devices.ts";
export { type ErrorCode, TiltyardError } from "./errors.ts";
export type { Feed, FeedOptions, FollowOptions, MissedEvents } from "./feed.ts";
export type { Inventory } from "./inventory.ts";
export type { Keys } from "./keys.ts";
export type { Ladder } from "./ladder.ts";
export { Match, type PlayOptions, type Waiting } from "./match.ts";
export { Operator } from "./operator.ts";
export type { ClientOptions } from "./session.ts";
export { memoryStore, type Store } from "./store.ts";
export { Tiltyard } from "./tiltyard.ts";
export type { Tournaments } from "./tournaments.ts";
export type { Webhooks } from "./webhooks.ts";
