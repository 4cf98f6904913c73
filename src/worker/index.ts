export { LobbyActor } from "../durable/lobby/actor.ts";
export { MatchActor } from "../durable/match/actor.ts";
export { PlayerActor } from "../durable/player.ts";
export { app as default } from "./app.ts";
