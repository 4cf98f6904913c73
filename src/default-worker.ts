export { LobbyActor } from "./durable/lobby/actor.ts";
export { MatchActor } from "./durable/match/actor.ts";
export { PlayerActor } from "./durable/player/actor.ts";
export { TournamentActor } from "./durable/tournament/actor.ts";
export { EndpointActor } from "./durable/webhook/actor.ts";
export { app as default } from "./worker/http/app.ts";
