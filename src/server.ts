// `tiltyard/server`: the one place where games, routes and actors are put together.

import { IndexerActor } from "./durable/indexer/actor.ts";
import { LadderActor } from "./durable/ladder/actor.ts";
import { LobbyActor } from "./durable/lobby/actor.ts";
import { MatchActor } from "./durable/match/actor.ts";
import { PlayerActor } from "./durable/player/actor.ts";
import { TournamentActor } from "./durable/tournament/actor.ts";
import { EndpointActor } from "./durable/webhook/actor.ts";
import type { Bindings, Env } from "./platform/env.ts";
import { inJurisdiction } from "./platform/jurisdiction.ts";
import { GameCatalog } from "./rules/game/catalog.ts";
import type { Game } from "./rules/game/contract.ts";
import { rebuildRoutes } from "./worker/backup/rebuild-routes.ts";
import { restoreRoutes } from "./worker/backup/restore-routes.ts";
import { backupRoutes } from "./worker/backup/routes.ts";
import { deviceRoutes } from "./worker/devices/routes.ts";
import { feedRoutes } from "./worker/feed/routes.ts";
import { createApp } from "./worker/http/app.ts";
import { serverRoutes } from "./worker/http/server-routes.ts";
import { identityRoutes } from "./worker/identities/routes.ts";
import { inventoryRoutes } from "./worker/inventory/routes.ts";
import { auditRoute } from "./worker/keys/audit-route.ts";
import { keyRoutes } from "./worker/keys/routes.ts";
import { ladderRoutes } from "./worker/ladders/routes.ts";
import { ladderSettingsRoutes } from "./worker/ladders/settings-routes.ts";
import { voidRoutes } from "./worker/ladders/void-routes.ts";
import { moveRoutes } from "./worker/matches/move-routes.ts";
import { matchRoutes } from "./worker/matches/routes.ts";
import { accountRoutes } from "./worker/players/account-routes.ts";
import { heraldryRoutes } from "./worker/players/heraldry-routes.ts";
import { moderationRoutes } from "./worker/players/moderation-routes.ts";
import { playerRoutes } from "./worker/players/routes.ts";
import { searchRoute } from "./worker/players/search-route.ts";
import { rulesetRoutes } from "./worker/rulesets/routes.ts";
import { simulationRoutes } from "./worker/rulesets/simulation-routes.ts";
import { entrantRoutes } from "./worker/tournaments/entrant-routes.ts";
import { exportRoutes } from "./worker/tournaments/export-routes.ts";
import { tournamentRoutes } from "./worker/tournaments/routes.ts";
import { webhookRoutes } from "./worker/webhooks/routes.ts";

export interface ServerOptions {
  /** The first is the default. List a game once for each of its versions that may still have unfinished matches. */
  games: readonly Game[];
}

/** A Durable Object class. It is loosely typed so that a project does not need Cloudflare's type definitions. */
export type ActorClass = new (state: never, env: never) => object;

/** Export `worker` as the module's default, and each class under its own name. */
export interface Server {
  worker: { fetch(request: Request, env: object, context?: object): Response | Promise<Response> };
  MatchActor: ActorClass;
  PlayerActor: ActorClass;
  LobbyActor: ActorClass;
  EndpointActor: ActorClass;
  TournamentActor: ActorClass;
  IndexerActor: ActorClass;
  LadderActor: ActorClass;
}

/** The routes, grouped by their heading in the API reference. */
const ROUTES = {
  Players: playerRoutes,
  Accounts: [...accountRoutes, ...identityRoutes],
  "Events and push": [...feedRoutes, ...deviceRoutes],
  Moderation: [searchRoute, ...moderationRoutes, ...voidRoutes],
  Matches: matchRoutes,
  Moves: moveRoutes,
  Ladder: [...ladderRoutes, ...ladderSettingsRoutes],
  Inventory: inventoryRoutes,
  Keys: [...keyRoutes, auditRoute],
  Webhooks: webhookRoutes,
  Tournaments: [...tournamentRoutes, ...entrantRoutes, ...exportRoutes],
  Rulesets: [...rulesetRoutes, ...simulationRoutes],
  Catalogue: heraldryRoutes,
  Backups: [...backupRoutes, ...restoreRoutes, ...rebuildRoutes],
  Server: serverRoutes,
};

/** Builds a server for these games. If they cannot be hosted together, it throws an error that lists the reasons. */
export function createServer(options: ServerOptions): Server {
  const games = new GameCatalog(options.games);
  const app = createApp(ROUTES);

  // Reuse one Env for the same bindings, because it is the cache key for parsed settings and the token key.
  const envs = new WeakMap<object, Env>();
  function envOf(bindings: object): Env {
    if (!envs.has(bindings)) envs.set(bindings, { ...inJurisdiction(bindings as Bindings), games });
    return envs.get(bindings) as Env;
  }

  function withGames(Actor: new (state: DurableObjectState, env: Env) => object): ActorClass {
    return class extends Actor {
      constructor(state: DurableObjectState, bindings: Bindings) {
        super(state, envOf(bindings));
      }
    };
  }

  return {
    worker: { fetch: (request, bindings, context) => app.fetch(request, envOf(bindings), context as ExecutionContext) },
    MatchActor: withGames(MatchActor),
    PlayerActor: withGames(PlayerActor),
    LobbyActor: withGames(LobbyActor),
    EndpointActor: withGames(EndpointActor),
    TournamentActor: withGames(TournamentActor),
    IndexerActor: withGames(IndexerActor),
    LadderActor: withGames(LadderActor),
  };
}
