import type { Route } from "../route.ts";
import { accountRoutes } from "./accounts.ts";
import { catalogueRoutes } from "./catalogue.ts";
import { entrantRoutes } from "./entrants.ts";
import { keyRoutes } from "./keys.ts";
import { ladderRoutes } from "./ladder.ts";
import { matchRoutes } from "./matches.ts";
import { moveRoutes } from "./moves.ts";
import { playerRoutes } from "./players.ts";
import { rulesetRoutes } from "./rulesets.ts";
import { serverRoutes } from "./server.ts";
import { sheetRoutes } from "./sheets.ts";
import { simulationRoutes } from "./simulations.ts";
import { tournamentRoutes } from "./tournaments.ts";
import { webhookRoutes } from "./webhooks.ts";

/** By the heading that each has in the reference. */
export const ROUTES: Record<string, Route[]> = {
  Players: playerRoutes,
  Accounts: accountRoutes,
  Matches: matchRoutes,
  Moves: moveRoutes,
  Ladder: ladderRoutes,
  Keys: keyRoutes,
  Webhooks: webhookRoutes,
  Tournaments: [...tournamentRoutes, ...entrantRoutes, ...sheetRoutes],
  Rulesets: [...rulesetRoutes, ...simulationRoutes],
  Catalogue: catalogueRoutes,
  Server: serverRoutes,
};
