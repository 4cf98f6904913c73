// The API's types for the built-in games. For other games, see the types whose names end in `Of`.
import type { BracketOf } from "../api/brackets.ts";
import type { ServerFrameOf } from "../api/frames.ts";
import type { GameStateOf, LoadoutInputOf, LoadoutOf, RulesetGuideOf } from "../api/games.ts";
import type { TicketOf, TicketRequestOf } from "../api/ladder.ts";
import type { CreateMatchOf, MatchViewOf, TeamMatchViewOf } from "../api/matches.ts";
import type { MeOf } from "../api/me.ts";
import type { SimulationOf, SimulationRequestOf } from "../api/simulations.ts";
import type { TournamentRequestOf } from "../api/tournament-options.ts";
import type { GAMES } from "../rules/games/index.ts";

export type BuiltInGames = typeof GAMES;
export type GameId = BuiltInGames[number]["id"];
export type BuiltInGame<Id extends GameId = GameId> = Extract<BuiltInGames[number], { id: Id }>;

export type Loadout<Id extends GameId = GameId> = LoadoutOf<BuiltInGame<Id>>;
export type LoadoutInput<Id extends GameId = GameId> = LoadoutInputOf<BuiltInGame<Id>>;
export type GameState<Id extends GameId = GameId> = GameStateOf<BuiltInGame<Id>>;
export type MatchView<Id extends GameId = GameId> = MatchViewOf<BuiltInGame<Id>, Bracket>;
/** A `MatchView` with all four seats in its type. */
export type TeamMatchView<Id extends GameId = GameId> = TeamMatchViewOf<BuiltInGame<Id>, Bracket>;
export type RulesetGuide<Id extends GameId = GameId> = RulesetGuideOf<BuiltInGame<Id>>;
export type Bracket = BracketOf<BuiltInGame>;
export type CreateMatch = CreateMatchOf<BuiltInGame>;
export type Me = MeOf<BuiltInGame>;
export type ServerFrame = ServerFrameOf<BuiltInGame>;
export type Simulation = SimulationOf<BuiltInGame>;
export type SimulationRequest = SimulationRequestOf<BuiltInGame>;
export type Ticket = TicketOf<BuiltInGame>;
export type TicketRequest = TicketRequestOf<BuiltInGame>;
export type TournamentRequest = TournamentRequestOf<BuiltInGame>;
