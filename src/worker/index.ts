export { EndpointActor } from "../durable/endpoint/actor.ts";
export { LobbyActor } from "../durable/lobby/actor.ts";
export { MatchActor } from "../durable/match/actor.ts";
export { PlayerActor } from "../durable/player/actor.ts";
export { TournamentActor } from "../durable/tournament/actor.ts";
export { app as default } from "./app.ts";
