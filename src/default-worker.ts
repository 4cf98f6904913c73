// The Worker that this repository deploys: a server of the built-in games.
import { GAMES } from "./rules/games/index.ts";
import { createServer } from "./server.ts";

const server = createServer({ games: GAMES });

export const { MatchActor, PlayerActor, LobbyActor, EndpointActor, TournamentActor, IndexerActor, LadderActor } =
  server;
export default server.worker;
